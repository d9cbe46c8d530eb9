"""A lock between programs, which the system frees if its holder dies. filelock would slow every launch."""

import sys
import time
from pathlib import Path
from typing import BinaryIO

if sys.platform == "win32":
    from msvcrt import LK_NBLCK, locking

    def _lock(file: BinaryIO) -> None:
        locking(file.fileno(), LK_NBLCK, 1)
else:
    from fcntl import LOCK_EX, LOCK_NB, flock

    def _lock(file: BinaryIO) -> None:
        flock(file, LOCK_EX | LOCK_NB)


def take_lock(path: Path, patience: float = 0) -> BinaryIO:
    """Closing it frees it. Raises `TimeoutError` if another holds it, and `OSError` if none can be made."""
    path.parent.mkdir(parents=True, exist_ok=True)
    file, end = path.open("ab", buffering=0), time.monotonic() + patience
    while True:
        try:
            _lock(file)
        except (BlockingIOError, PermissionError):
            if time.monotonic() >= end:
                file.close()
                raise TimeoutError(path) from None
            time.sleep(0.02)
        else:
            return file
