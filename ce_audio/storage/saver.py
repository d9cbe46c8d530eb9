"""Saves each move at once, never waits for the database, and keeps trying when it cannot."""

import logging
from dataclasses import dataclass

from ce_audio.scheduler import Scheduler

from .errors import Cause, StorageError, Unavailable
from .matches import Matches
from .record import Record

RETRY_SECONDS = 0.1
QUIET_LOCKED_RETRIES = 5
"""Another game holds the lock for a moment at each of its moves, which is not worth a word."""
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SavingAgain:
    pass


News = StorageError | SavingAgain


class Saver:
    """No method raises. Each fault, and its passing, is put in `news` once."""

    def __init__(self, matches: Matches, scheduler: Scheduler) -> None:
        self.news: list[News] = []
        self._matches = matches
        self._scheduler = scheduler
        self._unsaved: list[Record] = []
        self._retries = 0
        self._retry_due = self._told = False

    @property
    def all_saved(self) -> bool:
        return not self._unsaved

    def save(self, record: Record) -> None:
        if record not in self._unsaved:
            self._unsaved.append(record)
        self.flush()

    def flush(self) -> None:
        while self._unsaved:
            try:
                self._matches.save(self._unsaved[0])
            except Unavailable as error:
                if error.cause is not Cause.LOCKED or self._retries >= QUIET_LOCKED_RETRIES:
                    self.report(error)
                if not self._retry_due:
                    self._retry_due = True
                    self._scheduler.later(RETRY_SECONDS, self._retry)
                return
            else:
                del self._unsaved[0]
        if self._told:
            log.info("Saving works again.")
            self.news.append(SavingAgain())
        self._retries, self._told = 0, False

    def report(self, error: StorageError) -> None:
        if isinstance(error, Unavailable):
            if self._told:
                return
            self._told = True
        log.error("%r", error)
        self.news.append(error)

    def _retry(self) -> None:
        self._retry_due = False
        self._retries += 1
        self.flush()
