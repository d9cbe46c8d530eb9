"""Why the engine refuses. A refusal changes nothing, and carries data rather than wording."""

from .cards import Card


class InvalidRules(ValueError):
    """`field` names the house rule, or `seats`, that cannot have the value given."""

    def __init__(self, field: str) -> None:
        super().__init__(field)
        self.field = field


class InvalidDeal(ValueError):
    """`problem` is `seats`, `empty_hand`, `starter` (an 8) or `repeated`, with the `card` at fault."""

    def __init__(self, problem: str, card: Card | None = None) -> None:
        super().__init__(problem, card)
        self.problem = problem
        self.card = card


class IllegalAction(Exception):
    """Base of every refused action."""


class WrongPhase(IllegalAction):
    """The action belongs to another phase, such as a play while a suit is awaited."""


class IllegalPlay(IllegalAction):
    """Base of the refusals that concern one `card`."""

    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self.card = card


class NotHeld(IllegalPlay):
    """The card is not in the hand."""


class DoesNotFit(IllegalPlay):
    """The card matches neither suit nor rank, or does not answer a pending penalty."""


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
