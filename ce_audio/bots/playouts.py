"""Plays moves out, to the end of the round, over hands that the opponents could hold."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from ce_audio.engine import Action, Card, NameSuit, Play, View
from ce_audio.engine.round import Round
from ce_audio.engine.scoring import round_points

from .memory import ruled_out
from .moves import values_count
from .tournament import Z_95

MOST_DEALS, FEWEST_DEALS = 1000, 20
MOST_MOVES = 40_000
"""The budget of one trial. It is in moves and not in seconds, so that the answer is the same every time."""
_LONGEST_PLAYOUT = 400


class Trial(NamedTuple):
    """What one move gained over another, on the same deals."""

    gain: float
    """In points of lead where points count, and otherwise in rounds won out of 100."""
    noise: float
    """Half of the 95% interval."""


def trial(
    view: View, steps: Sequence[Action], other_steps: Sequence[Action], budget: int = MOST_MOVES
) -> Trial:
    gains: list[float] = []
    for at in possible_rounds(view, Random(0)):
        (worth, moves), (other_worth, other_moves) = (
            play_out(view, at, each) for each in (steps, other_steps)
        )
        gains.append(worth - other_worth)
        budget -= moves + other_moves
        if len(gains) == MOST_DEALS or (budget < 0 and len(gains) >= FEWEST_DEALS):
            break
    return Trial(fmean(gains), Z_95 * stdev(gains) / len(gains) ** 0.5)


def possible_rounds(view: View, rng: Random) -> Iterator[Round]:
    """Endless, with the unseen cards dealt afresh each time. Nobody gets a card that they are known to lack."""
    known = Round.seen_from(view)
    unseen = [*(Counter(view.pack) - Counter(view.hand + view.discards)).elements()]
    places = [
        (seat, lacks) for seat, hand in enumerate(ruled_out(view)) if seat != view.seat for lacks in hand
    ]
    places.sort(key=lambda place: -len(place[1]))
    while True:
        at = known.copy()
        at.hands = [hand if seat == view.seat else [] for seat, hand in enumerate(at.hands)]
        rng.shuffle(unseen)
        stock = unseen[:]
        for seat, lacks in places:
            at.hands[seat].append(
                stock.pop(next((n for n, card in enumerate(stock) if card not in lacks), 0))
            )
        # Those passed over for the hands would otherwise lie together.
        rng.shuffle(stock)
        at.piles.stock, at.piles.shuffle = stock, rng.shuffle
        yield at


def play_out(view: View, start: Round, steps: Sequence[Action]) -> tuple[float, int]:
    """What the steps come to for the view's seat, and in how many moves. It stops when anyone runs out."""
    at, mover, moves = start.copy(), view.seat, 0
    while not at.finishers and (at.out, at.wilds) == (start.out, start.wilds):
        if moves == _LONGEST_PLAYOUT:
            return 0, moves
        mover = at.turn
        at.apply(steps[moves] if moves < len(steps) else _usual_move(at))
        moves += 1
    if not values_count(view):
        first = (
            at.finishers[len(start.out)] if at.finishers[1:] else at.finishers[0] if at.finishers else mover
        )
        return 100 * (first == view.seat), moves
    points = round_points(view.rules, at.hands, at.finishers, at.top)
    lead = points[view.seat] - (sum(points) - points[view.seat]) / (len(view.order) - 1)
    return -lead if view.rules.scoring.counts_against else lead, moves


def _usual_move(at: Round) -> Action:
    """The costliest card that fits, in the longest suit, and a wild last unless someone has one card."""
    legal = at.legal_actions()
    if len(legal) == 1:
        return legal[0]
    wilds, values = at.book.wilds[at.wilds[at.turn]], at.book.values
    suits = [card.suit for card in at.hands[at.turn] if card not in wilds]
    threatened = any(len(hand) == 1 for hand in at.hands)

    def saved(card: Card) -> bool:
        return (card in wilds or card.is_joker) and not threatened

    def liking(action: Action) -> float:
        if isinstance(action, Play):
            card, suit = action.card, action.card.suit if action.suit is None else action.suit
            return 2 * suits.count(suit) + (-500 if saved(card) else values[card])
        return suits.count(action.suit) if isinstance(action, NameSuit) else -1000

    return max(legal, key=liking)
