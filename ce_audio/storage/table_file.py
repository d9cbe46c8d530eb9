"""What is needed to go back to a table with friends. It holds secrets, so only its owner may read it."""

import errno
import json
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ce_audio.options import durable
from ce_audio.options.friends import ABSENCE_SECONDS
from ce_audio.options.problems import system_cause

from .errors import Cause, Unavailable
from .lock import take_lock
from .record import UNREADABLE

_CAUSES = {errno.ENOSPC: Cause.FULL, errno.EACCES: Cause.READ_ONLY, errno.EROFS: Cause.READ_ONLY}


class SavedTable(NamedTuple):
    id: str
    name: str = ""
    host: str = ""
    """The host's name, if the table is someone else's."""
    hosted: bool = False
    closed: bool = False
    """It is kept only until its members have been told, or its host of this guest's leaving."""
    in_progress: bool = True
    """It has an unfinished match, and has been sat at lately."""
    invited: bool = False
    """This person is not yet a member, and may become one."""
    server: str = ""
    """The address of the club that keeps it, if one does."""


def saved_tables(folder: Path, clubs: Path | None = None) -> list[SavedTable]:
    """The latest first. A launch reads them, so this needs nothing of the network.

    Of the tables in `clubs`, those that were reached by a lobby are left to it.
    """
    with suppress(OSError):
        own, kept = list(folder.glob("*.json")), clubs.glob("*/*.json") if clubs else ()
        paths = sorted((-path.stat().st_mtime, path) for path in (*own, *kept))
        tables = ((path, _summary(path, lately=time.time() + when < ABSENCE_SECONDS)) for when, path in paths)
        return [table for path, table in tables if table.server or path in own]
    return []


def _summary(path: Path, *, lately: bool) -> SavedTable:
    try:
        state = json.loads(path.read_bytes())
        if state["type"] in ("Hosting", "Visiting"):
            # The first format had no names.
            name = str(state.get("own", [""])[0])
            return SavedTable(path.stem, name, hosted=bool(name), in_progress=lately and bool(state["match"]))
        host, server = str(state.get("host", "")), str(state.get("server", ""))
        hosted = host == state["own_name"] if server else state["type"] == "Table"
        closed, playing = (
            bool(state.get("closed") or state.get("left")),
            lately and bool(state["in_progress"]),
        )
        return SavedTable(path.stem, str(state["name"]), host, hosted, closed, playing, server=server)
    except (OSError, *UNREADABLE):
        # Opening it will say what is wrong.
        return SavedTable(path.stem)


class TableFile:
    def __init__(self, path: Path) -> None:
        self.id = path.stem
        self._path = path
        self._lock: BinaryIO | None = None

    @classmethod
    def new(cls, folder: Path) -> "TableFile":
        return cls(folder / f"{os.urandom(8).hex()}.json")

    def lock(self) -> bool:
        """False if another window on this computer is at the table."""
        try:
            self._lock = self._lock or take_lock(self._path.with_suffix(".lock"))
        except OSError as error:
            # In a read-only folder nothing can be locked, and nothing can be spoiled.
            return not isinstance(error, TimeoutError)
        return True

    def read(self) -> bytes:
        """Raises `Unavailable`."""
        try:
            return self._path.read_bytes()
        except OSError as error:
            raise Unavailable(Cause.OTHER, system_cause(error)) from error

    def write(self, data: bytes) -> None:
        """Raises `Unavailable`."""
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.lock()
            durable.write(self._path, data, 0o600)
        except OSError as error:
            raise Unavailable(_CAUSES.get(error.errno or 0, Cause.OTHER), system_cause(error)) from error

    def set_aside(self) -> None:
        with suppress(OSError):
            self._path.replace(self._path.with_suffix(".damaged"))

    def close(self, *, for_good: bool = False) -> None:
        if self._lock:
            self._lock.close()
        self._lock = None
        if for_good:
            with suppress(OSError):
                self._path.unlink(missing_ok=True)
                self._path.with_suffix(".lock").unlink(missing_ok=True)
