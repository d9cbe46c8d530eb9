"""Writes a file so that a power cut leaves the old one or the new one, and the new one once it has returned."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def write(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Raises `OSError`."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.new")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        rename(draft, path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise


def rename(old: Path, new: Path) -> None:
    old.replace(new)
    # A name belongs to its folder. Windows cannot sync one, and nor can some network drives.
    if sys.platform != "win32":
        with suppress(OSError):
            folder = os.open(new.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
