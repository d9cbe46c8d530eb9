"""The rating and the rung, worked out from the stored matches so that nothing can be counted twice."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import log, sqrt
from typing import NamedTuple

from ce_audio.options.levels import LADDER

from .database import Database, surviving_damage
from .record import UNREADABLE, decode_setup

RATINGS = {
    "easy": 1274,
    "normal": 1500,
    "hard": 1662,
    **dict(zip(LADDER, (1227, 1300, 1364, 1427, 1497, 1555, 1581, 1654), strict=True)),
}
"""From two-seat classic matches against normal, by `benchmarks.ladder`."""
FIRST_RATING, FIRST_DOUBT = 1400, 120
DRIFT = 4
"""How far a player's skill may move from one match to the next."""
_SCALE = 400 / log(10)
"""A lead of 400 wins ten matches to one."""


class Result(NamedTuple):
    levels: Sequence[str]
    won: bool


@surviving_damage
def results(database: Database) -> list[Result]:
    """Of each finished match of one person against computers alone, oldest first."""
    query = """SELECT level, seats, won != 0, CASE level WHEN 'mixed' THEN setup END FROM matches
               WHERE counted AND status = 'finished' AND NOT friends ORDER BY updated, id"""
    found = []
    with database.reading() as connection:
        for level, seats, won, setup in connection.execute(query):
            with suppress(*UNREADABLE):
                levels = decode_setup(setup).levels if setup else (level,) * (seats - 1)
                found += [Result(levels, bool(won))] * (bool(levels) and set(levels) <= RATINGS.keys())
    return found


def rating_after(played: Iterable[Result]) -> list[int]:
    """The first rating, and then that after each match.

    A match is a duel with the whole table, since old matches kept only who won. More seats are harder to beat,
    and leave more to luck.
    """
    from openskill.models import BradleyTerryFull  # Only the end of a match needs it.

    skill, doubt, ratings = float(FIRST_RATING), float(FIRST_DOUBT), [FIRST_RATING]
    for levels, won in played:
        scale = _SCALE * (len(levels) + 1) / 2
        model = BradleyTerryFull(beta=scale / sqrt(2), tau=DRIFT)
        table = model.rating(
            sum(RATINGS[level] for level in levels) / len(levels) + scale * log(len(levels)), 1
        )
        (you,), _ = model.rate([[model.rating(skill, doubt)], [table]], ranks=[1, 2] if won else [2, 1])
        skill, doubt = you.mu, you.sigma
        ratings.append(round(skill))
    return ratings


def rungs_climbed(played: Iterable[Result]) -> int:
    """Each opponent counts only once those below it have been beaten."""
    climbed = 0
    for levels, won in played:
        climbed += won and not {*LADDER[climbed : climbed + 1]}.isdisjoint(levels)
    return climbed
