"""Statistics, worked out from the stored matches so that nothing can be counted twice."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .database import Database, surviving_damage


@dataclass
class Tally:
    matches_played: int = 0
    matches_won: int = 0
    rounds_played: int = 0
    rounds_won: int = 0
    current_streak: int = 0
    best_streak: int = 0
    best_penalty_score: int | None = None
    best_winner_score: int | None = None


@dataclass(frozen=True)
class Statistics:
    overall: Tally
    by_rules: dict[str, Tally]
    by_seats: dict[int, Tally]
    by_level: dict[str, Tally]


@surviving_damage
def statistics(database: Database, *, without: int | None = None) -> Statistics:
    with database.reading() as connection:
        rows = connection.execute(
            """SELECT rules, seats, level, status = 'finished', won != 0, CAST(rounds AS INT), CAST(rounds_won AS INT),
               scoring, CAST(score AS INT) FROM matches
               WHERE counted AND (rounds OR status = 'finished') AND id IS NOT ? ORDER BY updated, id""",
            (without,),
        ).fetchall()

    def by(column: int) -> dict[Any, Tally]:
        groups = defaultdict(list)
        for row in rows:
            groups[row[column]].append(row)
        return {key: _tally(groups[key]) for key in sorted(groups, key=lambda key: (len(str(key)), str(key)))}

    return Statistics(_tally(rows), by(0), by(1), by(2))


def _tally(rows: Sequence[tuple[Any, ...]]) -> Tally:
    finished = [row for row in rows if row[3]]
    streak = best = 0
    for row in finished:
        streak = streak + 1 if row[4] else 0
        best = streak if streak > best else best
    return Tally(
        matches_played=len(finished),
        matches_won=sum(row[4] for row in finished),
        rounds_played=sum(row[5] for row in rows),
        rounds_won=sum(row[6] for row in rows),
        current_streak=streak,
        best_streak=best,
        best_penalty_score=min((row[8] for row in finished if row[7] == "penalty"), default=None),
        best_winner_score=max((row[8] for row in finished if row[7] in ("winner", "single")), default=None),
    )


@surviving_damage
def reset(database: Database) -> None:
    """Past matches stay for `replay`, and a match under way counts from here."""
    with database.writing() as connection:
        # At a club, `matches` is a view of this player's alone.
        update = "UPDATE main.matches SET {} WHERE id IN (SELECT id FROM matches WHERE {})"
        connection.execute(update.format("counted = 0", "counted AND status != 'open'"))
        connection.execute(update.format("rounds = 0, rounds_won = 0", "status = 'open'"))
