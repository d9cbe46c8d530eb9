"""Opens the SQLite database, and turns its failures into sentences."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

VERSION = 1
_PATIENCE = 1.0
_SCHEMA = (
    """CREATE TABLE matches (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        started REAL NOT NULL,
        updated REAL NOT NULL,
        status TEXT NOT NULL,           -- open, finished, or left for a new match
        practice INTEGER NOT NULL,      -- seeded or fixed, so never resumed
        counted INTEGER NOT NULL,       -- in the statistics
        setup TEXT NOT NULL,            -- JSON: rules, names, people, level and deal
        intent TEXT NOT NULL,           -- JSON: a wild awaiting its suit, and a call of last card
        rules TEXT NOT NULL,
        scoring TEXT NOT NULL,
        seats INTEGER NOT NULL,
        level TEXT NOT NULL,
        rounds INTEGER NOT NULL DEFAULT 0,
        rounds_won INTEGER NOT NULL DEFAULT 0,
        won INTEGER NOT NULL DEFAULT 0,
        score INTEGER NOT NULL DEFAULT 0
    )""",
    "CREATE INDEX open_matches ON matches (updated) WHERE status = 'open' AND NOT practice",
    """CREATE TABLE moves (
        match INTEGER NOT NULL REFERENCES matches (id),
        number INTEGER NOT NULL,        -- 0 is the first deal
        action TEXT NOT NULL,
        shuffles TEXT NOT NULL,         -- the outcome of each shuffle that the move caused
        PRIMARY KEY (match, number)
    ) WITHOUT ROWID""",
    f"PRAGMA user_version = {VERSION}",
)
# A plain error from these fixed statements means that a table or column has gone.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_BUSY: "another program has the database locked",
    sqlite3.SQLITE_READONLY: "the data folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the data folder is read-only or cannot be opened",
}


class StorageError(Exception):
    """Carries a sentence for the player."""


class SetAside(StorageError):
    """The database was damaged, and the next use begins a new one."""


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            connection = self._connection = self._connection or self._open()
            with connection:
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield connection
        except (sqlite3.Error, OSError) as error:
            self.close()
            raise self._explain(error) from error

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(self.path, timeout=_PATIENCE, isolation_level=None)
        try:
            version = _version(connection)
            if version > VERSION:
                raise StorageError(
                    "The saved matches are from a newer release of ce-audio, so they are left untouched"
                    " and nothing is saved until you upgrade."
                )
            # With a write-ahead log, a killed game loses nothing, and no move waits for the disk.
            _use_write_ahead_log(connection)
            connection.execute("PRAGMA synchronous = NORMAL")
            if not version:
                with connection:
                    connection.execute("BEGIN IMMEDIATE")
                    for statement in () if _version(connection) else _SCHEMA:
                        connection.execute(statement)
        except BaseException:
            connection.close()
            raise
        return connection

    def _explain(self, error: sqlite3.Error | OSError) -> StorageError:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        # Without a code, sqlite3 could not decode text that was stored as valid.
        if code in _DAMAGE or (isinstance(error, sqlite3.OperationalError) and not code):
            try:
                return SetAside(
                    f"The saved matches were damaged, so the file was set aside as {self._set_aside()}."
                )
            except OSError:
                return StorageError(
                    "Matches cannot be saved, because their file is damaged and cannot be moved."
                )
        cause = _CAUSES.get(code) or (getattr(error, "strerror", None) or str(error)).lower()
        return StorageError(f"Matches cannot be saved or read: {cause}.")

    def _set_aside(self) -> str:
        number = 1
        while os.path.lexists(aside := self.path.with_name(f"{self.path.stem}-damaged-{number}.sqlite3")):
            number += 1
        self.path.rename(aside)
        for suffix in ("-wal", "-shm"):
            if (companion := Path(f"{self.path}{suffix}")).exists():
                companion.rename(f"{aside}{suffix}")
        return aside.name


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    # When two games create the file together, SQLite refuses one of them without waiting.
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
