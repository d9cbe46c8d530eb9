"""A lock between games that the system frees when its holder dies."""

import sqlite3
from contextlib import suppress
from pathlib import Path


class Taken(OSError):
    """Another game holds the lock."""


class Lock:
    """An exclusive transaction on an empty database, since SQLite knows how to lock on every platform."""

    def __init__(self, path: Path, patience: float = 0) -> None:
        self._path = path
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._connection = sqlite3.connect(path, timeout=patience, isolation_level=None)
        except sqlite3.Error as error:
            raise OSError("the folder is read-only or full") from error
        try:
            self._connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self._connection.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Taken("another game is using it") from error
            raise OSError("the folder is read-only or full") from error

    def release(self, *, for_good: bool = False) -> None:
        """`for_good` also removes the file, which is safe only if nobody will want this lock again."""
        self._connection.close()
        if for_good:
            with suppress(OSError):
                self._path.unlink()

    def __enter__(self) -> None:
        return None

    def __exit__(self, *_: object) -> None:
        self.release()
