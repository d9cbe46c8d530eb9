"""Opens the SQLite database, and sorts its failures by what can be done about them."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from ce_audio.options.problems import system_cause

from .errors import Cause, HistoryLost, StorageError, Unavailable
from .migrations import migrate

PATIENCE = 1.0
"""Seconds to wait for another program's lock, where no key is waiting for an answer."""
_CORRUPT = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_CAUSES = {
    sqlite3.SQLITE_FULL: Cause.FULL,
    sqlite3.SQLITE_IOERR: Cause.FAILING,
    sqlite3.SQLITE_BUSY: Cause.LOCKED,
    sqlite3.SQLITE_READONLY: Cause.READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: Cause.CANNOT_OPEN,
}
# Reading through a write-ahead log needs a file written beside it.
_READABLE_ANYWAY = (Cause.READ_ONLY, Cause.CANNOT_OPEN, Cause.FULL, Cause.FAILING)
log = logging.getLogger(__name__)


class Database:
    """Every failure is raised as a `StorageError`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.patience = PATIENCE
        self._connection: sqlite3.Connection | None = None

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        with self._explained(), self._connected() as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._explained():
                connection = self._connected()
        except Unavailable as error:
            if error.cause not in _READABLE_ANYWAY or not os.path.isfile(self.path):  # noqa: PTH113
                raise
            with self._explained(), closing(_connect(":memory:", 0)) as copy:
                self._copy_into(copy)
                yield copy
        else:
            with self._explained(), connection:
                connection.execute("BEGIN")
                yield connection

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _connected(self) -> sqlite3.Connection:
        if not self._connection and not self.path.exists():
            self._create()
        # SQLite would take an empty file for a new database, and say nothing.
        if not (self.path.exists() and self.path.stat().st_size):
            raise self._set_aside(empty=True)
        if not self._connection:
            self._connection = _connect(self.path, self.patience)
            migrate(self._connection)
            # With a write-ahead log, a killed game loses nothing, and no move waits for the disk.
            self._connection.execute("PRAGMA synchronous = NORMAL")
        self._connection.execute(f"PRAGMA busy_timeout = {round(self.patience * 1000)}")
        return self._connection

    def _create(self) -> None:
        """Under another name at first, so that the real file is never empty or half made."""
        draft = self.path.with_name(f"{self.path.name}.new")
        with FileLock(self.path.parent / "locks" / "database", timeout=10 * self.patience):
            if self.path.exists():
                return
            draft.unlink(missing_ok=True)
            with closing(_connect(draft, 0)) as connection:
                migrate(connection)
                connection.execute("PRAGMA journal_mode = WAL")
            draft.rename(self.path)

    def _copy_into(self, copy: sqlite3.Connection) -> None:
        # Immutable needs nothing written, but would miss the moves that a killed game left in the log.
        logged = Path(f"{self.path}-wal")
        mode = "mode=ro" if logged.exists() and logged.stat().st_size else "immutable=1"
        with closing(_connect(f"{self.path.resolve().as_uri()}?{mode}", 0, uri=True)) as source:
            source.execute("PRAGMA user_version")
            source.backup(copy)
        migrate(copy)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Unavailable:
            self.close()
            raise
        except (sqlite3.Error, OSError) as error:
            self.close()
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in _CORRUPT:
                raise self._set_aside(empty=False) from error
            if isinstance(error, OSError):
                cause = Cause.READ_ONLY if isinstance(error, PermissionError) else Cause.OTHER
                raise Unavailable(cause, system_cause(error)) from error
            raise Unavailable(_CAUSES.get(code, Cause.OTHER), str(error)) from error

    def _set_aside(self, *, empty: bool) -> StorageError:
        self.close()
        number = 1
        while os.path.lexists(aside := self.path.with_name(f"{self.path.stem}-damaged-{number}.sqlite3")):
            number += 1
        try:
            for suffix in ("-wal", "-shm", ""):
                with suppress(FileNotFoundError):
                    Path(f"{self.path}{suffix}").rename(f"{aside}{suffix}")
        except OSError as error:
            return Unavailable(Cause.UNMOVABLE, system_cause(error))
        log.error("The database was %s, and is set aside as %s.", "empty" if empty else "corrupt", aside)
        return HistoryLost(aside.name, empty=empty)


def _connect(name: Path | str, patience: float, *, uri: bool = False) -> sqlite3.Connection:
    connection = sqlite3.connect(name, timeout=patience, isolation_level=None, uri=uri)
    # Bytes that are not text then spoil one match, and not every query that meets them.
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection
