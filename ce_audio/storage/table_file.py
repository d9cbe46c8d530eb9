"""What is needed to go back to a table with friends. It holds secrets, so only its owner may read it."""

import errno
import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from ce_audio.options import durable
from ce_audio.options.problems import system_cause

from .errors import Cause, Unavailable
from .lock import take_lock

_CAUSES = {errno.ENOSPC: Cause.FULL, errno.EACCES: Cause.READ_ONLY, errno.EROFS: Cause.READ_ONLY}


def saved_tables(folder: Path) -> list[str]:
    """Their ids, the latest first."""
    with suppress(OSError):
        return [path.stem for path in sorted(folder.glob("*.json"), key=lambda path: -path.stat().st_mtime)]
    return []


class TableFile:
    def __init__(self, path: Path) -> None:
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

    def close(self, *, for_good: bool = False) -> None:
        if self._lock:
            self._lock.close()
        self._lock = None
        if for_good:
            with suppress(OSError):
                self._path.unlink(missing_ok=True)
                self._path.with_suffix(".lock").unlink(missing_ok=True)
