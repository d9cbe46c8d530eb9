"""Hints and the coach's remarks: `hard` picks the move, and the position supplies the reason."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ce_audio.engine import Action, Card, Draw, NameSuit, Play, Rank, Suit, View, pack_for

from .hard import weigh
from .memory import gaps
from .moves import Move, about_to_go_out, kept_in, moves, next_seat, suit_after, values_count
from .reasons import (
    CoversSuits,
    EmptySuit,
    FewFollow,
    GoesOut,
    HeldWild,
    Hinders,
    HitsGap,
    HoldsMore,
    IgnoredGap,
    KeepsWild,
    KeptCostly,
    Mistake,
    NothingFits,
    OnlyCard,
    OnlyWildsLeft,
    Reason,
    ShedsPoints,
    ShedsWild,
    WastedWild,
)

__all__ = ["Hint", "Mistake", "hint", "review"]

CLEARLY_WORSE = 3.0
"""In log odds: `hard` would pick its own move twenty times for each time that it picked the player's."""
COSTLY_MARGIN = 3
"""The points by which a kept card must outweigh the one played before it is worth a remark."""
FEW_CARDS = 2


@dataclass(frozen=True)
class Hint:
    action: Play | Draw | NameSuit
    reason: Reason
    wild: Rank
    """The player's wild rank, for naming the card."""


def hint(view: View, wild: Card | None = None) -> Hint:
    """A strong move for the seat whose turn it is. Given a `wild` already picked, only the suit for it."""
    options = moves(view)
    if not options:
        return Hint(Draw(), NothingFits(view.penalty), view.wild)
    if len(options) > 1:
        options = list(weigh(view))
    if wild is not None:
        options = [move for move in options if _card(move) in (wild, None)]
    best = options[0]
    reason = next(_reasons(view, best, options[1:]))
    return Hint(best if wild is None else NameSuit(suit_after(best)), reason, view.wild)


def review(view: View, action: Action) -> Mistake | None:
    """What was wrong with `action`, if it was clearly worse than the hint in a way that can be taught."""
    if isinstance(action, Play):
        action = replace(action, last=view.call_needed)
    options = moves(view)
    if len(options) < 2 or not isinstance(action, Play | NameSuit) or action not in options:
        return None
    shortfall = weigh(view)
    best = next(iter(shortfall))
    # A wild is two choices, the card and the suit, and either may be the one at fault.
    best_suited = next(move for move in shortfall if _card(move) == _card(action))
    if shortfall[best_suited] >= CLEARLY_WORSE and (mistake := _wrong_card(view, action, best)):
        return mistake
    if shortfall[action] - shortfall[best_suited] >= CLEARLY_WORSE:
        return _wrong_suit(view, action, best_suited)
    return None


def _wrong_card(view: View, move: Move, best: Move) -> Mistake | None:
    if not isinstance(move, Play) or not isinstance(best, Play):
        return None
    threats = about_to_go_out(view) if values_count(view) else []
    if view.is_wild(move.card):
        # Letting a wild go under threat is the advice given elsewhere, so it is never scolded.
        return None if threats else WastedWild(best.card)
    if view.is_wild(best.card):
        return HeldWild(threats[0], best.card.value) if threats else None
    if _misses_gap(view, move, best):
        return IgnoredGap(next_seat(view, best), suit_after(best))
    if values_count(view) and best.card.value - move.card.value >= COSTLY_MARGIN:
        return KeptCostly(best.card)
    return None


def _wrong_suit(view: View, move: Move, best: Move) -> Mistake | None:
    named, better = suit_after(move), suit_after(best)
    # Counting other wilds too, since one of that suit would make "you have none" untrue.
    held = [card for card in view.hand if card.suit == named]
    if held in ([], [_card(move)]) and kept_in(view, best, better):
        return EmptySuit(named, better)
    if _misses_gap(view, move, best):
        return IgnoredGap(next_seat(view, best), better)
    return None


def _reasons(view: View, move: Move, others: list[Move]) -> Iterator[Reason]:
    """What is true of the move and sets it apart from the others, the most telling first."""
    card, suit = _card(move), suit_after(move)
    spends_wild = card is not None and view.is_wild(card)
    if card and len(view.hand) == 1:
        yield GoesOut()
    if card and len(view.playable) == 1 and not spends_wild:
        yield OnlyCard()
    if spends_wild and values_count(view) and any(not view.is_wild(c) for c in _cards(others)):
        cards, seat = min((count, seat) for seat, count in enumerate(view.counts) if seat != view.seat)
        if cards <= FEW_CARDS:
            yield ShedsWild(seat, cards)
    if card and view.rules.powers and card.rank in (Rank.TWO, Rank.QUEEN):
        yield Hinders((view.seat + (1 if view.clockwise else -1)) % len(view.counts), card.rank)
    if _hits_gap(view, move) and not all(_hits_gap(view, other) for other in others):
        yield HitsGap(next_seat(view, move), suit)

    # The wild that was kept back is no rival to an ordinary card on points or on suit length.
    rivals = [other for other in others if _names_suit(other) == _names_suit(move)]
    if card and not spends_wild:
        values = [rival.value for rival in _cards(rivals)]
        if not rivals:
            yield KeepsWild()
        elif values_count(view) and card.value >= max(values) and card.value > min(values):
            yield ShedsPoints(card.value)
    held = len(kept_in(view, move, suit))
    if held > min((len(kept_in(view, rival, suit_after(rival))) for rival in rivals), default=held):
        yield HoldsMore(suit, held)
    covered = _suits_covered(view, move)
    if not covered:
        yield OnlyWildsLeft()
    if any(covered > _suits_covered(view, rival) for rival in rivals):
        yield CoversSuits(covered)
    if any(_unseen_matches(view, move) < _unseen_matches(view, rival) for rival in rivals):
        yield FewFollow(_unseen_matches(view, move))
    yield HoldsMore(suit, held) if held else CoversSuits(covered)


def _card(move: Move) -> Card | None:
    return move.card if isinstance(move, Play) else None


def _cards(options: list[Move]) -> list[Card]:
    return [move.card for move in options if isinstance(move, Play)]


def _names_suit(move: Move) -> bool:
    return move.suit is not None


def _hits_gap(view: View, move: Move) -> bool:
    seat = next_seat(view, move)
    return seat != view.seat and suit_after(move) in gaps(view)[seat]


def _misses_gap(view: View, move: Move, best: Move) -> bool:
    return suit_after(move) != suit_after(best) and _hits_gap(view, best) and not _hits_gap(view, move)


def _suits_covered(view: View, move: Move) -> int:
    return sum(bool(kept_in(view, move, suit)) for suit in Suit)


def _unseen_matches(view: View, move: Move) -> int:
    """The cards in other hands or the stock that match the move by suit or rank, wilds apart."""
    suit, rank = suit_after(move), (_card(move) or view.top).rank
    their_wild = view.wilds[next_seat(view, move)]

    def matches(cards: tuple[Card, ...]) -> int:
        return sum(card.rank != their_wild and (card.suit == suit or card.rank == rank) for card in cards)

    return matches(pack_for(len(view.counts))) - matches(view.hand + view.discards)
