"""What is needed to go back to a table with friends. It holds secrets, so only its owner may read it."""

import logging
import os
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ce_audio.options import durable

log = logging.getLogger(__name__)


class PartyFile:
    """A game holds a lock on its own, so that another window on the same computer leaves it alone."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = FileLock(path.with_suffix(".lock"), timeout=0)

    @classmethod
    def new(cls, folder: Path) -> "PartyFile":
        return cls(folder / f"{os.urandom(8).hex()}.json")

    @classmethod
    def latest(cls, folder: Path) -> "PartyFile | None":
        """The newest that no other game is using."""
        with suppress(OSError):
            for path in sorted(folder.glob("*.json"), key=lambda path: -path.stat().st_mtime):
                with suppress(Timeout):
                    file = cls(path)
                    file._lock.acquire()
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
            if not self._lock.is_locked:
                self._lock.acquire()
            durable.write(self._path, data, 0o600)
        except OSError as error:
            log.error("The table with friends could not be saved: %s", error.strerror)
            return False
        return True

    def release(self) -> None:
        self._lock.release()

    def discard(self) -> None:
        with suppress(OSError):
            self._path.unlink(missing_ok=True)
            self.release()
            Path(self._lock.lock_file).unlink(missing_ok=True)
