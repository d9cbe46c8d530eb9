"""Finds the rounds of daily deals. Each is a practice match, whose settings hold its day and its number."""

from collections import Counter
from contextlib import suppress
from datetime import date

from .database import Database, surviving_damage

_OF_A_DAY = "practice AND settings LIKE '{\"daily\"%' AND json_valid(settings)"


@surviving_damage
def rounds_of(database: Database, day: date) -> dict[int, int]:
    """The match that is the first try at each round of that day."""
    query = f"""SELECT json_extract(settings, '$.round'), min(id) FROM matches
                WHERE {_OF_A_DAY} AND json_extract(settings, '$.daily') = ? GROUP BY 1"""
    with database.reading() as connection:
        return dict(connection.execute(query, (str(day),)))


@surviving_damage
def days_played(database: Database, rounds: int) -> set[date]:
    """Those whose deals were begun on the day itself, and finished."""
    query = f"""SELECT json_extract(settings, '$.daily') FROM matches WHERE {_OF_A_DAY} AND status = 'finished'
                AND json_extract(settings, '$.on-time') GROUP BY 1, json_extract(settings, '$.round')"""
    with database.reading() as connection:
        finished = Counter(day for (day,) in connection.execute(query))
    days = set()
    for day, count in finished.items():
        with suppress(TypeError, ValueError):
            days |= {date.fromisoformat(day)} if count == rounds else set()
    return days
