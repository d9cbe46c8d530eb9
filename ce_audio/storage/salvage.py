"""Carries the matches that can still be read out of a damaged database, which is never changed."""

import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import migrations
from .record import UNREADABLE, decode_setup

MOST_MATCHES = 1_000_000
"""A higher number can only be damage."""
_DAMAGE = (sqlite3.Error, ValueError, MemoryError)
_OF_THE_DISK = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
_HIGHEST_NUMBER = (
    "SELECT seq FROM sqlite_sequence WHERE name = 'matches'",
    "SELECT max(id) FROM matches",
    "SELECT max(match) FROM moves",
)
_PAGE_COUNT = slice(28, 32)  # In SQLite's header.
_Row = tuple[Any, ...]


@dataclass(frozen=True)
class Salvaged:
    kept: int
    lost: int
    joined: bool
    """The database already had matches."""


def salvage(damaged: Path, connection: sqlite3.Connection) -> Salvaged:
    """Doing it again adds nothing. Raises `OSError` or `sqlite3.Error`, but not for the damage."""
    with tempfile.TemporaryDirectory() as folder:
        copy, sound = Path(folder, "copy"), Path(folder, "sound")
        shutil.copyfile(damaged, copy)
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{damaged}-wal", f"{copy}-wal")
        with closing(_opened(copy)) as source:
            highest = _highest_number(source)
            kept, lost = _copy_readable(source, sound, highest)
        connection.execute("ATTACH ? AS sound", (str(sound),))
        try:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                return Salvaged(kept, lost, _merge(connection, highest))
        finally:
            connection.execute("DETACH sound")


def _opened(copy: Path) -> sqlite3.Connection:
    source = _tolerant(copy)
    if _finds(source, "SELECT count(*) FROM (SELECT * FROM matches, moves LIMIT 0)"):
        return source
    for vacuumed in (True, False):
        source.close()
        _replace_first_page(copy, vacuumed=vacuumed)
        source = _tolerant(copy)
        if _finds(source, "SELECT 1 FROM moves WHERE number = 0 AND action IN ('deal', 'seen')"):
            break
    return source


def _finds(source: sqlite3.Connection, query: str) -> bool:
    with suppress(*_DAMAGE):
        return source.execute(query).fetchone() is not None
    return False


def _tolerant(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path)
    connection.text_factory = lambda data: data.decode(errors="replace")
    # Otherwise SQLite refuses the whole of a file that is cut short.
    connection.execute("PRAGMA writable_schema = ON")
    return connection


def _replace_first_page(copy: Path, *, vacuumed: bool) -> None:
    """It only says where the tables begin, which is the same in every database until it is vacuumed."""
    blank = copy.with_name("vacuumed" if vacuumed else "blank")
    with closing(sqlite3.connect(blank)) as connection:
        migrations.migrate(connection)
        if vacuumed:
            connection.execute("VACUUM")
        (size,) = connection.execute("PRAGMA page_size").fetchone()
    page = bytearray(blank.read_bytes()[:size])
    page[_PAGE_COUNT] = bytes(4)
    with copy.open("r+b") as file:
        file.write(page)


def _highest_number(source: sqlite3.Connection) -> int:
    found = [0]
    for query in _HIGHEST_NUMBER:
        with suppress(*_DAMAGE):
            found += [number for (number,) in source.execute(query) if isinstance(number, int)]
    return max(number for number in found if number <= MOST_MATCHES)


def _copy_readable(source: sqlite3.Connection, sound: Path, highest: int) -> tuple[int, int]:
    """Into a new database, which ends in the latest format. Gives how many were kept, and lost."""
    rows, lost = [], 0
    for number in range(1, highest + 1):
        try:
            rows += source.execute("SELECT * FROM matches WHERE id = ?", (number,)).fetchall()
        except _DAMAGE:
            lost += 1
    with closing(sqlite3.connect(sound)) as target:
        target.execute("PRAGMA synchronous = OFF")
        version = _version(source, rows)
        for step in migrations.STEPS[:version]:
            step(target)
        target.execute(f"PRAGMA user_version = {version}")
        width, kept = len(_columns(target)), 0
        if rows:
            source.execute("ATTACH ? AS sound", (str(sound),))
            # Each match is committed by itself, so a commit must cost next to nothing.
            for setting in ("synchronous = OFF", "journal_mode = MEMORY", "locking_mode = EXCLUSIVE"):
                source.execute(f"PRAGMA sound.{setting}").fetchall()
            kept = sum(_copy_match(source, row[:width]) for row in rows)
            source.execute("DETACH sound")
        migrations.migrate(target)
    return kept, lost + len(rows) - kept


def _version(source: sqlite3.Connection, rows: list[_Row]) -> int:
    """A first page that was replaced claims the latest, so the first format is known by its rows."""
    if not rows or any('"people":' in str(row[6]) and '"levels":' not in str(row[6]) for row in rows):
        return 1
    return min(int(source.execute("PRAGMA user_version").fetchone()[0]), migrations.VERSION) or 1


def _copy_match(source: sqlite3.Connection, row: _Row) -> bool:
    """With all its moves, or not at all. There can be millions, so they never pass through Python."""
    try:
        with source:
            source.execute(f"INSERT INTO sound.matches VALUES ({', '.join('?' * len(row))})", row)
            query = "INSERT INTO sound.moves SELECT * FROM main.moves WHERE match = ?"
            count = source.execute(query, row[:1]).rowcount
            query = "SELECT count(*) FROM sound.moves WHERE match = ? AND number BETWEEN 0 AND ?"
            if not count or source.execute(query, (row[0], count - 1)).fetchone() != (count,):
                raise ValueError("a move is missing")
    except _DAMAGE as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _OF_THE_DISK:
            raise
        return False
    return True


def _merge(connection: sqlite3.Connection, highest: int) -> bool:
    """A match is known by the moment of its deal. True if there were matches already."""
    if known := {started for (started,) in connection.execute("SELECT started FROM main.matches")}:
        _add_unknown(connection, known)
        return True
    connection.execute("INSERT INTO main.matches SELECT * FROM sound.matches")
    connection.execute("INSERT INTO main.moves SELECT * FROM sound.moves")
    # A table with friends, or another game, may still have the number of a lost match.
    connection.execute("DELETE FROM main.sqlite_sequence")
    connection.execute("INSERT INTO main.sqlite_sequence VALUES ('matches', ?)", (highest,))
    return False


def _add_unknown(connection: sqlite3.Connection, known: set[float]) -> None:
    # Play has gone on without these, so none may displace the match in play.
    connection.execute("UPDATE sound.matches SET status = 'left' WHERE status = 'open'")
    if _statistics_were_reset(connection):
        connection.execute("UPDATE sound.matches SET counted = 0")
    columns = ", ".join(_columns(connection)[1:])
    for old, started in connection.execute("SELECT id, started FROM sound.matches ORDER BY id").fetchall():
        if started not in known:
            query = f"INSERT INTO main.matches ({columns}) SELECT {columns} FROM sound.matches WHERE id = ?"
            new = connection.execute(query, (old,)).lastrowid
            query = (
                "INSERT INTO main.moves SELECT ?, number, action, shuffles FROM sound.moves WHERE match = ?"
            )
            connection.execute(query, (new, old))


def _statistics_were_reset(connection: sqlite3.Connection) -> bool:
    """Then a match that would count does not."""
    for (setup,) in connection.execute(
        "SELECT setup FROM main.matches WHERE NOT (counted OR practice)"
    ).fetchall():
        with suppress(*UNREADABLE):
            if len(decode_setup(setup).here) == 1:
                return True
    return False


def _columns(connection: sqlite3.Connection) -> list[str]:
    return [column[1] for column in connection.execute("PRAGMA main.table_info(matches)")]
