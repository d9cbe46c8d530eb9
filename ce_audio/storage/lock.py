"""A lock between programs, which the system frees if its holder dies. SQLite has one for every system."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path


def take_lock(path: Path, patience: float = 0) -> sqlite3.Connection:
    """Closing it frees it. Raises `TimeoutError` if another holds it, and `OSError` if none can be made."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with ExitStack() as failing:
            lock = failing.enter_context(
                closing(sqlite3.connect(path, timeout=patience, check_same_thread=False))
            )
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            failing.pop_all()
        return lock
    except sqlite3.Error as error:
        raise (TimeoutError if error.sqlite_errorcode == sqlite3.SQLITE_BUSY else OSError)(error) from None
