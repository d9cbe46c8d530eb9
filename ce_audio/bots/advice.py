"""Hints, their reasons, and the judging of moves made. `hard` picks the move; the position gives the reason.

Each answer depends on the views given and on nothing else, so it is the same every time and on any thread.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from ce_audio.engine import Action, Card, Demand, Done, Draw, NameSuit, Play, Suit, View
from ce_audio.engine.round import Round

from .grounds import plain_fact, reasons_for, wrong_card, wrong_suit
from .hard import weigh
from .moves import strands
from .plans import Choice, Plan
from .reasons import AvoidsDraw, CallsLast, Mistake, NothingFits, OnBalance, Reason

__all__ = [
    "Comparison",
    "Explanation",
    "Hint",
    "Misstep",
    "Mistake",
    "Verdict",
    "compare",
    "costliest",
    "explain",
    "hint",
    "review",
]

ABOUT_EQUAL = 1.0
"""A shortfall, in log odds, below which two moves are not told apart."""
CLEARLY_WORSE = 3.0
"""In log odds: `hard` would pick its own move twenty times for each time that it picked the player's."""
A_CARD_DRAWN = 3.0
"""The shortfall put on each card drawn needlessly, which `hard` never does and so cannot weigh."""
MOST_REASONS = 3


@dataclass(frozen=True)
class Hint:
    action: Choice | Draw
    reason: Reason
    then: tuple[Card, ...] = ()
    """The cards to play after it in the same turn. The reason counts on them."""
    demand: Demand | None = None
    """What to demand after those."""


@dataclass(frozen=True)
class Explanation:
    hint: Hint
    further: tuple[Reason, ...]
    """The reasons after the hint's own."""


class Verdict(Enum):
    UNPLAYABLE = auto()
    THE_HINT = auto()
    ABOUT_EQUAL = auto()
    WORSE = auto()
    CLEARLY_WORSE = auto()


@dataclass(frozen=True)
class Comparison:
    card: Card
    verdict: Verdict
    hint: Hint
    """Where the card is worse, its reason is what sets the hint apart from that card."""


@dataclass(frozen=True)
class Misstep:
    view: View
    action: Action
    better: Hint
    """Its reason is what sets it apart from the move made."""
    shortfall: float


def hint(view: View, wild: Card | None = None) -> Hint:
    """A strong move for the seat whose turn it is. Given a `wild` already picked, only the suit for it."""
    return explain(view, wild).hint


def explain(view: View, wild: Card | None = None) -> Explanation:
    """The hint, with more of its reasons."""
    options = list(weigh(view))
    if not options:
        return Explanation(Hint(Draw(), NothingFits(view.penalty)), ())
    naming = [plan for plan in options if wild and _card(plan.action) == wild and _suit(plan) is not None]
    options = naming or options
    best, *others = options
    first, *further = [*reasons_for(view, best, others)] or [plain_fact(view, best)]
    suit = _suit(best)
    action = NameSuit(suit) if naming and suit is not None else best.action
    return Explanation(_hint(best, first, action), tuple(further[: MOST_REASONS - 1]))


def compare(view: View, card: Card) -> Comparison:
    """How the best way of playing `card` stands against the hint."""
    shortfall = weigh(view)
    played = next((plan for plan in shortfall if _card(plan.action) == card), None)
    if played is None:
        return Comparison(card, Verdict.UNPLAYABLE, hint(view))
    best = next(iter(shortfall))
    if played == best:
        return Comparison(card, Verdict.THE_HINT, hint(view))
    if shortfall[played] < ABOUT_EQUAL:
        return Comparison(card, Verdict.ABOUT_EQUAL, hint(view))
    verdict = Verdict.WORSE if shortfall[played] < CLEARLY_WORSE else Verdict.CLEARLY_WORSE
    return Comparison(card, verdict, _instead(view, best, played))


def review(view: View, action: Action) -> Mistake | None:
    """For the coach: what was wrong with `action`, if it was clearly worse in a way that can be taught."""
    shortfall = weigh(view)
    made = _plan_of(action, shortfall)
    if made is None:
        return None
    best = next(iter(shortfall))
    # A wild is two choices, the card and the suit, and either may be the one at fault.
    best_suited = next(plan for plan in shortfall if _card(plan.action) == _card(action))
    if shortfall[best_suited] >= CLEARLY_WORSE and (mistake := wrong_card(view, made, best)):
        return mistake
    if shortfall[made] - shortfall[best_suited] >= CLEARLY_WORSE:
        return wrong_suit(view, made, best_suited)
    return None


def costliest(decisions: Sequence[tuple[View, Action]], most: int = 3) -> list[Misstep]:
    """The worst of a seat's decisions, worst first, each judged by its own view. There may be none."""
    missteps = [misstep for view, action in decisions if (misstep := _misstep(view, action))]
    return sorted(missteps, key=lambda misstep: -misstep.shortfall)[:most]


def _misstep(view: View, action: Action) -> Misstep | None:
    shortfall = weigh(view)
    if not shortfall:
        return None
    best = next(iter(shortfall))
    if isinstance(action, Draw):
        # Drawing to save a wild, or a card to go out on, may be sound.
        if not view.penalty and (best.wild or best.top.is_joker or strands(view, best.left)) and best.left:
            return None
        if view.skips:
            return None
        better = _hint(best, AvoidsDraw())
        return Misstep(view, action, better, A_CARD_DRAWN * max(view.penalty, 1))
    made = _plan_of(action, shortfall)
    if made is None:
        return None
    forgotten = A_CARD_DRAWN * view.rules.forgot if _forgets_the_call(view, action, made) else 0
    if forgotten > shortfall[made]:
        return Misstep(view, action, Hint(made.action, CallsLast(view.rules.forgot)), forgotten)
    if shortfall[made] < CLEARLY_WORSE:
        return None
    return Misstep(view, action, _instead(view, best, made), shortfall[made])


def _forgets_the_call(view: View, action: Action, made: Plan) -> bool:
    if not isinstance(action, Play | Done) or action.last or not getattr(made.action, "last", False):
        return False
    # While the play is open, there is still time.
    return (
        isinstance(action, Done)
        or action.suit is not None
        or not Round.seen_from(view).can_add_after(action.card)
    )


def _instead(view: View, best: Plan, other: Plan) -> Hint:
    return _hint(best, next(reasons_for(view, best, [other]), OnBalance()))


def _plan_of(action: Action, options: dict[Plan, float]) -> Plan | None:
    """The call makes no difference here."""
    uncalled = _uncalled(action)
    return next((plan for plan in options if _uncalled(plan.action) == uncalled), None)


def _uncalled(action: Action) -> Action:
    return replace(action, last=False) if isinstance(action, Play | Done) else action


def _suit(plan: Plan) -> Suit | None:
    return plan.action.suit if isinstance(plan.action, Play) else None


def _card(action: Action) -> Card | None:
    return action.card if isinstance(action, Play) else None


def _hint(plan: Plan, reason: Reason, action: Choice | None = None) -> Hint:
    then = plan.cards[1:] if isinstance(plan.action, Play) else plan.cards
    demands = [step for step in plan.steps[1:] if isinstance(step, Demand)]
    return Hint(action or plan.action, reason, then, demands[0] if demands else None)
