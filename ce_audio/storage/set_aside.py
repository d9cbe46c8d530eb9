"""The damaged databases that are kept beside the one in use."""

import itertools
import os
import re
from contextlib import suppress
from pathlib import Path

from ce_audio.options import durable


def set_aside(database: Path) -> Path:
    """Gives its new name. Raises `OSError`."""
    names = (database.with_name(f"{database.stem}-damaged-{number}.sqlite3") for number in itertools.count(1))
    aside = next(name for name in names if not os.path.lexists(name))
    _note(aside).unlink(missing_ok=True)
    for suffix in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            durable.rename(Path(f"{database}{suffix}"), Path(f"{aside}{suffix}"))
    return aside


def unsettled(database: Path) -> list[Path]:
    """Those whose player has not been told what could be recovered, the latest first."""
    pattern = re.compile(rf"{re.escape(database.stem)}-damaged-([0-9]+)\.sqlite3")
    paths = {
        int(found[1]): path for path in database.parent.iterdir() if (found := pattern.fullmatch(path.name))
    }
    return [paths[number] for number in sorted(paths, reverse=True) if not _note(paths[number]).exists()]


def settle(aside: Path) -> None:
    # Without the note it is only read again, which adds nothing.
    with suppress(OSError):
        _note(aside).touch()


def _note(aside: Path) -> Path:
    return aside.with_suffix(".recovered")
