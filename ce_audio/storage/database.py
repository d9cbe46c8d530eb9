"""Opens the SQLite database, and sorts its failures by what can be done about them."""

import logging
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from ce_audio.options import durable
from ce_audio.options.problems import system_cause

from .errors import Cause, HistoryLost, Replaced, Unavailable
from .lock import take_lock
from .migrations import migrate
from .set_aside import set_aside, settle, unsettled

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
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def surviving_damage(use: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """For a use of the database: if it meets damage, it is made again on what was recovered."""

    @wraps(use)
    def attempt(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> _Result:
        try:
            return use(*arguments, **options)
        except Replaced:
            return use(*arguments, **options)

    return attempt


class Database:
    """Every failure is raised as a `StorageError`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.patience = PATIENCE
        self.locks: Path | None = path.parent / "locks"
        """The folder of its matches' locks. None if only one process plays them."""
        self._connection: sqlite3.Connection | None = None
        self._file_number = 0
        self._tried: set[Path] = set()
        self._losses: list[HistoryLost] = []

    def take_losses(self) -> list[HistoryLost]:
        """For telling the player. Any that a run does not take is found again by the next."""
        losses, self._losses = self._losses, []
        for loss in losses:
            if loss.kept is not None:
                settle(self.path.with_name(loss.aside))
        return losses

    @contextmanager
    def writing(self, *, synced: bool = True) -> Iterator[sqlite3.Connection]:
        """What is not `synced` outlasts a crash, but perhaps not a power cut."""
        with self._explained(), self._connected() as connection:
            connection.execute(f"PRAGMA synchronous = {'FULL' if synced else 'NORMAL'}")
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
        # SQLite would take an empty file for a new database, and say nothing.
        if self.path.exists() and not self.path.stat().st_size:
            raise self._set_aside()
        if self._connection and not self.path.exists():
            if not unsettled(self.path):
                self._losses.append(HistoryLost(self.path.name, None, empty=True))
            raise self._set_aside()
        # Another game may have replaced it.
        if self._connection and self.path.stat().st_ino != self._file_number:
            self.close()
        if not self._connection:
            if not self.path.exists():
                self._create()
            self._connection = _connect(self.path, self.patience)
            self._file_number = self.path.stat().st_ino
            # A move is on the disk before it is announced. Only macOS needs the second.
            self._connection.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
            migrate(self._connection)
            for aside in unsettled(self.path):
                if aside not in self._tried:
                    self._recover(aside, self._connection)
                    self._tried.add(aside)
        self._connection.execute(f"PRAGMA busy_timeout = {round(self.patience * 1000)}")
        return self._connection

    def _recover(self, aside: Path, connection: sqlite3.Connection) -> None:
        from .salvage import salvage  # An ordinary launch has no use for it.

        try:
            found = salvage(aside, connection)
            loss = HistoryLost(aside.name, found.kept, found.lost, empty=not aside.stat().st_size)
        except (sqlite3.Error, OSError) as error:
            if _code(error) in _CORRUPT:
                raise
            log.error("%s could not be recovered: %r", aside, error)
            self._losses.append(HistoryLost(aside.name, None))
            return
        if found.joined and not found.kept:
            # An earlier release has told of this loss.
            settle(aside)
        else:
            self._losses.append(loss)

    def _create(self) -> None:
        """Under another name at first, so that the real file is never empty or half made."""
        draft = self.path.with_name(f"{self.path.name}.new")
        with closing(take_lock(self.path.parent / "locks" / "database", 10 * self.patience)):
            if self.path.exists():
                return
            draft.unlink(missing_ok=True)
            with closing(_connect(draft, 0)) as connection:
                migrate(connection)
                connection.execute("PRAGMA journal_mode = WAL")
            durable.rename(draft, self.path)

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
            if _code(error) in _CORRUPT:
                raise self._set_aside() from error
            raise unavailable(error) from error

    def _set_aside(self) -> Unavailable:
        self.close()
        try:
            aside = set_aside(self.path)
        except OSError as error:
            return Unavailable(Cause.UNMOVABLE, system_cause(error))
        log.error("The database was empty or corrupt, and is set aside as %s.", aside)
        self._tried.discard(aside)
        return Replaced()


def unavailable(error: sqlite3.Error | OSError) -> Unavailable:
    if isinstance(error, OSError):
        cause = Cause.READ_ONLY if isinstance(error, PermissionError) else Cause.OTHER
        return Unavailable(cause, system_cause(error))
    return Unavailable(_CAUSES.get(_code(error), Cause.OTHER), str(error))


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _connect(name: Path | str, patience: float, *, uri: bool = False) -> sqlite3.Connection:
    connection = sqlite3.connect(name, timeout=patience, isolation_level=None, uri=uri)
    # Bytes that are not text then spoil one match, and not every query that meets them.
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection
