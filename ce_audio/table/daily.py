"""The daily deal. Its cards must never change: they follow from the date by SHA-256 alone."""

from collections.abc import Collection
from datetime import date, timedelta
from functools import lru_cache
from hashlib import sha256
from random import Random

from ce_audio.bots.levels import BOTS
from ce_audio.engine import Card, Match, Rules, Shuffle, View
from ce_audio.options.names import seat_names
from ce_audio.options.setup import Setup

ROUNDS = 5
SETUP = Setup(Rules(target=1), seat_names((), 1, 2), ("normal",))
"""Each round is a match of its own, so that none depends on how another went."""


def shuffle_for(day: date, number: int) -> Shuffle:
    def shuffle(cards: list[Card]) -> None:
        salt = f"{day} {number} {len(cards)}"
        cards.sort(key=lambda card: sha256(f"{salt} {card}".encode()).digest())

    return shuffle


def margin(view: View) -> int:
    """By how many points the person is ahead."""
    return view.scores[1] - view.scores[0]


@lru_cache(maxsize=4 * ROUNDS)
def par(day: date, number: int) -> int:
    """The margin that `hard` makes of the person's cards. Slow the first time, and the same for everyone."""
    match, dice = Match(SETUP.rules, SETUP.seats, shuffle_for(day, number)), Random(0)
    while not match.winners:
        match.apply(BOTS[SETUP.level_at(match.turn) or "hard"](match.view(match.turn), dice))
    return margin(match.view(0))


def streak(days: Collection[date], today: date) -> int:
    """Days in a row up to today, or up to yesterday while today's is still to be played."""
    day, count = today if today in days else today - timedelta(1), 0
    while day - timedelta(count) in days:
        count += 1
    return count
