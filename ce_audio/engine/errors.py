"""Why the engine refuses. A refusal changes nothing, and carries data rather than wording."""

from enum import Enum, auto

from .cards import Card


class RulesProblem(Enum):
    BAD_VALUE = auto()
    UNKNOWN_RULE = auto()
    UNKNOWN_CARDS = auto()
    UNKNOWN_EFFECT = auto()
    COUNTDOWN_NEEDS_RESHUFFLE = auto()
    COUNTDOWN_TOO_LONG = auto()
    """The first number is past the `limit`, so it would be no rank."""
    TOO_FEW_CARDS = auto()
    """The hands and the starter need `given` cards, and the pack has `limit`."""
    NO_STARTER = auto()
    """Every card is a wild or a joker."""
    NO_FINISH = auto()
    """Every card is special, and none may be the last."""
    NO_POINTS = auto()
    """No card costs anything, so nobody could reach the target."""
    ALL_COVER = auto()
    """Every card must be covered, so none can be the last."""
    TWO_NEXT_TURNS = auto()
    """Like the next three, it has two effects of one card as `given`."""
    TWO_ANSWERS = auto()
    TWO_NAMINGS = auto()
    CONTRADICTION = auto()


class InvalidRules(ValueError):
    """`field` names the house rule, or `seats`, that cannot have the value `given`."""

    def __init__(
        self,
        field: str,
        problem: RulesProblem = RulesProblem.BAD_VALUE,
        *,
        given: object = None,
        limit: int = 0,
    ) -> None:
        super().__init__(field)
        self.field = field
        self.problem = problem
        self.given = given
        self.limit = limit


class InvalidDeal(ValueError):
    """`problem` is `seats`, `empty_hand`, `starter`, `repeated` or `not_in_pack`, with the `card` at fault."""

    def __init__(self, problem: str, card: Card | None = None) -> None:
        super().__init__(problem, card)
        self.problem = problem
        self.card = card


class IllegalAction(Exception):
    """Base of every refused action."""


class WrongPhase(IllegalAction):
    """The action belongs to another phase, such as a play while a suit is awaited."""


class NothingToKeep(IllegalAction):
    """No drawn card is waiting to be played or kept."""


class NothingToEnd(IllegalAction):
    """No play of several cards is open."""


class PlayOrKeep(IllegalAction):
    """A second draw, while the card just drawn is waiting."""


class AddOrEnd(IllegalAction):
    """A draw, while a play of several cards is open."""


class DemandFirst(IllegalAction):
    """Any other move, while a rank is awaited."""


class NothingToDemand(IllegalAction):
    """No `demand` card is waiting for its rank."""


class CannotDemand(IllegalAction):
    """The rank has an effect, or is not in the pack."""


class IllegalPlay(IllegalAction):
    """Base of the refusals that concern one `card`."""

    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self.card = card


class NotHeld(IllegalPlay):
    """The card is not in the hand."""


class DoesNotFit(IllegalPlay):
    """The card matches neither suit nor rank, or does not answer a pending penalty."""


class NotTheDrawnCard(DoesNotFit):
    """After a draw, only the card drawn may be played."""


class CannotAdd(DoesNotFit):
    """The card does not continue the open play."""


class WildOnWild(DoesNotFit):
    """The rules allow no wild on a wild."""


class SpecialFinish(DoesNotFit):
    """The rules allow no special card as the last."""


class SuitNeeded(IllegalPlay):
    """A wild that is not the hand's last card was played without a suit."""


class NotWild(IllegalPlay):
    """A suit was named with an ordinary card."""


class MustPlay(IllegalAction):
    """A card fits, and there is no free draw."""


class DrawLimitReached(MustPlay):
    """A card fits, and this turn's free draws are used up."""


class NothingToDraw(MustPlay):
    """A card fits, and no card is left for a free draw."""
