"""The ladder's opponents. Each is one of the levels, held to a habit, and slipping now and then."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import NamedTuple

from ce_audio.engine import Action, Play, Suit, View

from .casual import easy, normal
from .hard import hard, weigh
from .memory import gaps
from .moves import FEW_CARDS, Move, fits_anything, kept_in, moves, suit_after

Habit = Callable[[View, Move], float]
"""Only the moves that it rates highest are considered."""


def _is_wild(view: View, move: Move) -> bool:
    return not isinstance(move, Play) or fits_anything(view, move.card)


def spends_wilds(view: View, move: Move) -> float:
    return _is_wild(view, move)


def changes_suit(view: View, move: Move) -> float:
    return suit_after(move) != view.suit


def follows_suit(view: View, move: Move) -> float:
    return suit_after(move) == view.suit and not _is_wild(view, move)


def hoards_wilds(view: View, move: Move) -> float:
    return not _is_wild(view, move)


def sheds_high_cards(view: View, move: Move) -> float:
    return view.value(move.card) if isinstance(move, Play) and not _is_wild(view, move) else -1


def hunts_gaps(view: View, move: Move) -> float:
    following = (view.seat + (1 if view.clockwise else -1)) % len(view.counts)
    return suit_after(move) in gaps(view)[following]


def names_longest_suit(view: View, move: Move) -> float:
    if isinstance(move, Play) and move.suit is None:
        return True
    return len(kept_in(view, move, suit_after(move))) == max(len(kept_in(view, move, suit)) for suit in Suit)


def dumps_wilds_when_threatened(view: View, move: Move) -> float:
    return min(view.counts[seat] for seat in view.order[1:]) <= FEW_CARDS and _is_wild(view, move)


class Opponent(NamedTuple):
    level: Callable[[View, Random], Action]
    habit: Habit
    slips: float = 0.0
    """The share of its choices that it makes as `easy` does."""

    def choose(self, view: View, rng: Random) -> Action:
        if len(options := moves(view)) < 2:
            return self.level(view, rng)
        liked = max(ratings := [self.habit(view, move) for move in options])
        kept = [move for move, rating in zip(options, ratings, strict=True) if rating == liked]
        level = easy if self.slips and rng.random() < self.slips else self.level
        if len(kept) == len(options):
            return level(view, rng)
        if level is hard:
            return next((plan.action for plan in weigh(view) if plan.action in kept), kept[0])
        cards = tuple(dict.fromkeys(move.card for move in kept if isinstance(move, Play)))
        return level(replace(view, legal_actions=tuple(kept), playable=cards), rng)


OPPONENTS = {
    "mouse": Opponent(easy, spends_wilds),
    "frog": Opponent(normal, changes_suit),
    "duck": Opponent(easy, follows_suit),
    "squirrel": Opponent(normal, hoards_wilds, 0.5),
    "bear": Opponent(normal, sheds_high_cards),
    "fox": Opponent(hard, hunts_gaps, 0.06),
    "wolf": Opponent(hard, names_longest_suit, 0.06),
    "owl": Opponent(hard, dumps_wilds_when_threatened),
}
