"""Finds what speaks for one plan against others, and what was wrong with one."""

from collections.abc import Iterator, Sequence

from ce_audio.engine import Card, Demand, Keep, OthersDraw, Skipped, SkipRaised, Suit, View

from . import reasons
from .memory import gaps
from .moves import FEW_CARDS, about_to_go_out, fits_anything, strands, values_count
from .plans import Plan

COSTLY_MARGIN = 3
"""The points by which a kept card must outweigh the one played before it is worth a remark."""


def reasons_for(view: View, plan: Plan, others: Sequence[Plan]) -> Iterator[reasons.Reason]:
    """What is true of the plan and sets it apart from the others, the most telling first."""
    if plan.goes_out:
        yield reasons.GoesOut()
        return
    if plan.cards and not others and not view.is_wild(plan.cards[0]):
        yield reasons.OnlyCard()
    if not strands(view, plan.left) and any(strands(view, other.left) for other in others):
        yield reasons.KeepsFinisher()
    if any(len(plan.spent) > len(other.spent) for other in others):
        yield reasons.ShedsMore(len(plan.spent))
    wilds = _wilds_spent(view, plan)
    if values_count(view) and any(len(wilds) > len(_wilds_spent(view, other)) for other in others):
        cards, seat = min((count, seat) for seat, count in enumerate(view.counts) if seat in view.order[1:])
        if cards <= FEW_CARDS:
            yield reasons.ShedsWild(seat, cards)
    effect = _effect(view, plan)
    if effect and not (others and all(_effect(view, other) == effect for other in others)):
        yield effect
    if _hits_gap(view, plan) and not all(_hits_gap(view, other) for other in others):
        yield reasons.HitsGap(plan.follower, plan.suit)
    yield from _hand_left(view, plan, others)


def plain_fact(view: View, plan: Plan) -> reasons.Reason:
    """Something true of the hand that the plan leaves, for when nothing sets it apart."""
    if demanded := _demanded(plan):
        return demanded
    if held := _held_in(view, plan, plan.suit):
        return reasons.HoldsMore(plan.suit, held)
    if covered := _suits_covered(view, plan):
        return reasons.CoversSuits(covered)
    if not plan.left:
        return reasons.ShedsMore(len(plan.spent))
    return reasons.OnlyWildsLeft() if all(map(view.is_wild, plan.left)) else reasons.KeepsJoker()


def wrong_card(view: View, made: Plan, best: Plan) -> reasons.Mistake | None:
    if not made.cards or not best.cards:
        return None
    played, better = made.cards[0], best.cards[0]
    threats = about_to_go_out(view) if values_count(view) else []
    if view.is_wild(played):
        # Letting a wild go under threat is the advice given elsewhere, so it is never scolded.
        return None if threats or _wilds_spent(view, best) else reasons.WastedWild(better)
    if view.is_wild(better):
        held = threats and not _wilds_spent(view, made)
        return reasons.HeldWild(threats[0], view.value(better)) if held else None
    if _misses_gap(view, made, best):
        return reasons.IgnoredGap(best.follower, best.suit)
    costlier = view.value(better) - view.value(played) >= COSTLY_MARGIN
    if values_count(view) and costlier and better not in made.cards:
        return reasons.KeptCostly(better, view.value(better))
    return None


def wrong_suit(view: View, made: Plan, best: Plan) -> reasons.Mistake | None:
    if not made.wild or not best.wild or made.cards != best.cards or len(made.cards) > 1:
        return None
    # Counting other wilds too, since one of that suit would make "you have none" untrue.
    if all(card.suit != made.suit for card in made.left) and _held_in(view, best, best.suit):
        return reasons.EmptySuit(made.suit, best.suit)
    if _misses_gap(view, made, best):
        return reasons.IgnoredGap(best.follower, best.suit)
    return None


def _hand_left(view: View, plan: Plan, others: Sequence[Plan]) -> Iterator[reasons.Reason]:
    # A wild or a joker that was kept back is no rival to an ordinary card on points or on suit length.
    saving = not _spends_a_free_card(view, plan)
    rivals = [other for other in others if _spends_a_free_card(view, other) != saving]
    if saving and others and not rivals:
        wild = any(_wilds_spent(view, other) for other in others)
        yield reasons.KeepsWild() if wild else reasons.KeepsJoker()
    if saving and rivals and values_count(view):
        shed, theirs = _points(view, plan), [_points(view, rival) for rival in rivals]
        if shed >= max(theirs) and shed > min(theirs):
            yield reasons.ShedsPoints(shed)
    held = _held_in(view, plan, plan.suit)
    if any(held > _held_in(view, rival, rival.suit) for rival in rivals):
        yield reasons.HoldsMore(plan.suit, held)
    if plan.left and all(map(view.is_wild, plan.left)) and not strands(view, plan.left):
        yield reasons.OnlyWildsLeft()
    covered = _suits_covered(view, plan)
    if any(covered > _suits_covered(view, rival) for rival in rivals):
        yield reasons.CoversSuits(covered)
    if (
        plan.follower != view.seat
        and not (plan.penalty or plan.after.skips)
        and not isinstance(plan.action, Keep)
    ):
        matches = _unseen_matches(view, plan)
        if any(matches < _unseen_matches(view, rival) for rival in rivals):
            yield reasons.FewFollow(matches)


def _effect(view: View, plan: Plan) -> reasons.Reason | None:
    if plan.penalty:
        return reasons.Penalises(plan.follower, plan.penalty)
    if view.penalty:
        return reasons.Cancels(view.penalty)
    for event in plan.events:
        match event:
            case SkipRaised(seat):
                return reasons.PassesSkip(seat)
            case Skipped(seat) if seat not in view.waits:
                return reasons.Skips(seat)
            case OthersDraw(_, total):
                return reasons.AllDraw(total)
    return _demanded(plan)


def _demanded(plan: Plan) -> reasons.Reason | None:
    rank = plan.after.demand if isinstance(plan.steps[-1], Demand) else None
    return reasons.HoldsDemanded(rank) if rank and any(card.rank == rank for card in plan.left) else None


def _wilds_spent(view: View, plan: Plan) -> list[Card]:
    return [card for card in plan.cards if view.is_wild(card)]


def _spends_a_free_card(view: View, plan: Plan) -> bool:
    return any(fits_anything(view, card) for card in plan.cards)


def _points(view: View, plan: Plan) -> int:
    return sum(map(view.value, plan.spent))


def _leaves_a_suit(plan: Plan) -> bool:
    return (plan.wild or not plan.top.is_joker) and not plan.after.demand


def _held_in(view: View, plan: Plan, suit: Suit) -> int:
    """The ordinary cards of `suit` that the plan leaves to follow it with."""
    if not _leaves_a_suit(plan):
        return 0
    return sum(card.suit == suit and not view.is_wild(card) for card in plan.left)


def _suits_covered(view: View, plan: Plan) -> int:
    return len({card.suit for card in plan.left if not fits_anything(view, card)})


def _hits_gap(view: View, plan: Plan) -> bool:
    return plan.follower != view.seat and _leaves_a_suit(plan) and plan.suit in gaps(view)[plan.follower]


def _misses_gap(view: View, made: Plan, best: Plan) -> bool:
    return made.suit != best.suit and _hits_gap(view, best) and not _hits_gap(view, made)


def _unseen_matches(view: View, plan: Plan) -> int:
    """The cards in other hands or the stock that can follow the plan, wilds apart."""
    fitting = plan.after.fits(plan.follower) - view.rules.book.wilds[view.wilds[plan.follower]]
    seen = view.hand + view.discards
    return sum(card in fitting for card in view.pack) - sum(card in fitting for card in seen)
