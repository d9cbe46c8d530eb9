"""The database's format, as the steps from an empty file to the latest version.

A released step is never edited. A new format adds one, and its own files in `tests/storage/released`.
"""

import json
import sqlite3
from contextlib import suppress

from .errors import Cause, Unavailable
from .record import UNREADABLE


def _create(connection: sqlite3.Connection) -> None:
    connection.execute(
        """CREATE TABLE matches (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        started REAL NOT NULL,
        updated REAL NOT NULL,
        status TEXT NOT NULL,           -- open, finished, or left for a new match
        practice INTEGER NOT NULL,      -- seeded or fixed, so never resumed unasked
        counted INTEGER NOT NULL,       -- in the statistics
        setup TEXT NOT NULL,            -- JSON: the rules, the players and any fixed deal
        intent TEXT NOT NULL,           -- JSON: a wild awaiting its suit, and a call of last card
        rules TEXT NOT NULL,
        scoring TEXT NOT NULL,
        seats INTEGER NOT NULL,
        level TEXT NOT NULL,
        rounds INTEGER NOT NULL DEFAULT 0,
        rounds_won INTEGER NOT NULL DEFAULT 0,
        won INTEGER NOT NULL DEFAULT 0,
        score INTEGER NOT NULL DEFAULT 0
        )"""
    )
    connection.execute(
        "CREATE INDEX open_matches ON matches (updated) WHERE status = 'open' AND NOT practice"
    )
    connection.execute(
        """CREATE TABLE moves (
        match INTEGER NOT NULL REFERENCES matches (id),
        number INTEGER NOT NULL,        -- 0 is the first deal
        action TEXT NOT NULL,
        shuffles TEXT NOT NULL,         -- the outcome of each shuffle that the move caused
        PRIMARY KEY (match, number)
        ) WITHOUT ROWID"""
    )


def _give_each_computer_a_level(connection: sqlite3.Connection) -> None:
    # JSON: the saved table settings when the match was dealt.
    connection.execute("ALTER TABLE matches ADD COLUMN settings TEXT NOT NULL DEFAULT '{}'")
    # Played with other computers. A guest's moves have the action `seen`, and what it was told as `shuffles`.
    connection.execute("ALTER TABLE matches ADD COLUMN friends INTEGER NOT NULL DEFAULT 0")
    for number, text in connection.execute("SELECT id, setup FROM matches").fetchall():
        # A damaged match stays as it is.
        with suppress(*UNREADABLE):
            setup = json.loads(text)
            setup["levels"] = [setup.pop("level")] * (len(setup["names"]) - setup.pop("people"))
            connection.execute("UPDATE matches SET setup = ? WHERE id = ?", (json.dumps(setup), number))


def _know_saved_rules_by_name(connection: sqlite3.Connection) -> None:
    # From here on a setup may also name its first leader, which an earlier release would replay wrongly.
    for number, text in connection.execute(
        'SELECT id, setup FROM matches WHERE setup NOT LIKE \'%"title": ""%\''
    ).fetchall():
        with suppress(*UNREADABLE):
            if title := str(json.loads(text)["title"]):
                connection.execute("UPDATE matches SET rules = ? WHERE id = ?", (title, number))


STEPS = (_create, _give_each_computer_a_level, _know_saved_rules_by_name)
VERSION = len(STEPS)


def migrate(connection: sqlite3.Connection) -> None:
    """Take every step that is due, or none if one fails."""
    if _version(connection) == VERSION:
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        # Read again, since another game may have got there first.
        for step in STEPS[_version(connection) :]:
            step(connection)
        connection.execute(f"PRAGMA user_version = {VERSION}")


def _version(connection: sqlite3.Connection) -> int:
    version = int(connection.execute("PRAGMA user_version").fetchone()[0])
    if version > VERSION:
        raise Unavailable(Cause.NEWER)
    return version
