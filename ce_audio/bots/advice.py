"""Hints, their reasons, and the judging of moves made. `hard` picks the move; the position gives the reason.

Each answer depends on the views given and on nothing else, so it is the same every time and on any thread.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from ce_audio.engine import Action, Card, Demand, Done, Draw, NameSuit, Play, Suit, View
from ce_audio.engine.round import Round

from .grounds import plain_fact, reasons_for, wrong_card, wrong_suit
from .hard import weigh
from .moves import strands, values_count
from .plans import Choice, Plan
from .playouts import MOST_MOVES, Trial, trial
from .reasons import AvoidsDraw, CallsLast, Mistake, NothingFits, PlayedOut, Reason

ABOUT_EQUAL = 1.0
"""A shortfall, in log odds, below which two moves are not told apart."""
CLEARLY_WORSE = 3.0
"""In log odds: `hard` would pick its own move twenty times for each time that it picked the player's."""
A_CARD_DRAWN = 3.0
"""The shortfall put on each card drawn needlessly, which `hard` never does and so cannot weigh."""
MOST_REASONS = 3
MOST_TRIALS = 12
"""A review plays out this many of the decisions that `hard` likes least."""

Decision = tuple[View, Action]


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
    BETTER = auto()
    ABOUT_EQUAL = auto()
    WORSE = auto()
    CLEARLY_WORSE = auto()


@dataclass(frozen=True)
class Comparison:
    card: Card
    verdict: Verdict
    hint: Hint
    """Where one of the two is better, that move and what sets it apart."""


@dataclass(frozen=True)
class Misstep:
    view: View
    action: Action
    better: Hint
    """Its reason is what sets it apart from the move made."""
    cost: float
    """What playing both moves out made of the difference, in the unit of a `Trial`."""


@dataclass(frozen=True)
class Review:
    costliest: list[Misstep]
    """Worst first. There may be none."""
    cost: float
    """Of all the decisions that were played out."""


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
    if reason := next(reasons_for(view, best, [played]), None):
        verdict = Verdict.WORSE if shortfall[played] < CLEARLY_WORSE else Verdict.CLEARLY_WORSE
        return Comparison(card, verdict, _hint(best, reason))
    tried = trial(view, best.steps, played.steps)
    if abs(tried.gain) <= tried.noise:
        return Comparison(card, Verdict.ABOUT_EQUAL, hint(view))
    verdict, winner = (Verdict.WORSE, best) if tried.gain > 0 else (Verdict.BETTER, played)
    return Comparison(card, verdict, _hint(winner, _played_out(view, tried)))


def mistake_in(view: View, action: Action) -> Mistake | None:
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


def recurring_mistake(matches: Sequence[Sequence[Decision]]) -> tuple[type[Mistake], int] | None:
    """The kind that turns up in most of the matches, if in more than one, and in how many."""
    kinds: Counter[type[Mistake]] = Counter()
    for decisions in matches:
        kinds.update({type(found): 1 for each in decisions if (found := mistake_in(*each))})
    return next(((kind, count) for kind, count in kinds.most_common(1) if count > 1), None)


def review(decisions: Sequence[Decision], most: int = 3) -> Review:
    """Each decision is judged by its own view. `hard` picks those to doubt, and they are played out."""
    doubts = [doubt for view, action in decisions if (doubt := _doubt(view, action))]
    doubts = sorted(doubts, key=lambda doubt: -doubt.shortfall)[:MOST_TRIALS]
    missteps, cost = [], 0.0
    for view, made, better, reason, shortfall in doubts:
        tried = trial(view, better.steps, made, MOST_MOVES * 2 // max(len(doubts), 4))
        cost += tried.gain
        if tried.gain > tried.noise or (reason and shortfall >= CLEARLY_WORSE and tried.gain > -tried.noise):
            missteps.append(
                Misstep(view, made[0], _hint(better, reason or _played_out(view, tried)), tried.gain)
            )
    return Review(sorted(missteps, key=lambda misstep: -misstep.cost)[:most], max(cost, 0))


class _Doubt(NamedTuple):
    view: View
    made: tuple[Action, ...]
    better: Plan
    reason: Reason | None
    shortfall: float


def _doubt(view: View, action: Action) -> _Doubt | None:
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
        return _Doubt(view, (action,), best, AvoidsDraw(), A_CARD_DRAWN * max(view.penalty, 1))
    made = _plan_of(action, shortfall)
    if made is None:
        return None
    forgotten = A_CARD_DRAWN * view.rules.forgot if _forgets_the_call(view, action, made) else 0
    if forgotten > shortfall[made]:
        return _Doubt(view, (action,), made, CallsLast(view.rules.forgot), forgotten)
    if shortfall[made] < ABOUT_EQUAL:
        return None
    return _Doubt(
        view, (action, *made.steps[1:]), best, next(reasons_for(view, best, [made]), None), shortfall[made]
    )


def _forgets_the_call(view: View, action: Action, made: Plan) -> bool:
    if not isinstance(action, Play | Done) or action.last or not getattr(made.action, "last", False):
        return False
    # While the play is open, there is still time.
    return (
        isinstance(action, Done)
        or action.suit is not None
        or not Round.seen_from(view).can_add_after(action.card)
    )


def _played_out(view: View, tried: Trial) -> PlayedOut:
    return PlayedOut(abs(tried.gain), values_count(view))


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
