"""What is needed to go back to a table with friends. It holds secrets, so only its owner may read it."""

import logging
import os
import sqlite3
from contextlib import suppress
from pathlib import Path

from ce_audio.options import durable

from .lock import take_lock

log = logging.getLogger(__name__)


class PartyFile:
    """A game holds a lock on its own, so that another window on the same computer leaves it alone."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock: sqlite3.Connection | None = None

    @classmethod
    def new(cls, folder: Path) -> "PartyFile":
        return cls(folder / f"{os.urandom(8).hex()}.json")

    @classmethod
    def latest(cls, folder: Path) -> "PartyFile | None":
        """The newest that no other game is using."""
        with suppress(OSError):
            for path in sorted(folder.glob("*.json"), key=lambda path: -path.stat().st_mtime):
                with suppress(TimeoutError):
                    file = cls(path)
                    file._lock = take_lock(path.with_suffix(".lock"))
                    return file
        return None

    def read(self) -> bytes:
        """Empty if it cannot be read."""
        try:
            return self._path.read_bytes()
        except OSError:
            return b""

    def write(self, data: bytes) -> bool:
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock = self._lock or take_lock(self._path.with_suffix(".lock"))
            durable.write(self._path, data, 0o600)
        except OSError as error:
            log.error("The table with friends could not be saved: %s", error.strerror)
            return False
        return True

    def release(self) -> None:
        if self._lock:
            self._lock.close()
        self._lock = None

    def discard(self) -> None:
        with suppress(OSError):
            self._path.unlink(missing_ok=True)
            self.release()
            self._path.with_suffix(".lock").unlink(missing_ok=True)
