"""A rotating log of what went wrong with speech, sound and saving."""

import logging
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

LARGEST = 256 * 1024
OLDER_FILES = 2


class _LogFile(RotatingFileHandler):
    def _open(self) -> TextIOWrapper:
        # Only now, so that a run with no fault leaves nothing behind.
        Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
        return super()._open()


def start_log(path: Path) -> None:
    # A log that cannot be written, as on a full disk, must not print a traceback.
    logging.raiseExceptions = False
    file = _LogFile(path, maxBytes=LARGEST, backupCount=OLDER_FILES, encoding="utf-8", delay=True)
    logging.basicConfig(format="%(asctime)s %(name)s: %(message)s", handlers=[file], force=True)
    logging.getLogger("ce_audio").setLevel(logging.INFO)
