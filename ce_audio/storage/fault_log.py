"""A rotating log of what went wrong with speech, sound and saving."""

import logging
from contextlib import suppress
from pathlib import Path

LARGEST = 256 * 1024
OLDER_FILES = 2


class _LogFile(logging.Handler):
    """Opened at the first fault, so that a run with none leaves nothing behind and launches sooner."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._file: logging.Handler | None = None

    def emit(self, record: logging.LogRecord) -> None:
        from logging.handlers import RotatingFileHandler

        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._file = self._file or RotatingFileHandler(self._path, "a", LARGEST, OLDER_FILES, "utf-8")
            self._file.setFormatter(self.formatter)
            self._file.emit(record)


def start_log(path: Path) -> None:
    # A log that cannot be written, as on a full disk, must not print a traceback.
    logging.raiseExceptions = False
    logging.basicConfig(format="%(asctime)s %(name)s: %(message)s", handlers=[_LogFile(path)], force=True)
    logging.getLogger("ce_audio").setLevel(logging.INFO)
