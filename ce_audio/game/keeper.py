"""Keeps matches safe, and lets play go on when it cannot."""

import time
from collections.abc import Callable

from ce_audio.narration import replies
from ce_audio.storage import statistics
from ce_audio.storage.database import Database, SetAside, StorageError
from ce_audio.storage.matches import DamagedMatch, Matches
from ce_audio.storage.record import Record

# A locked database makes each try wait, so a failed save is not tried again at every move.
RETRY_SECONDS = 5


class Keeper:
    """No method raises. Each fault is put in `notices` once."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.notices: list[str] = []
        self._matches = Matches(database)
        self._failing = False
        self._retry_at = 0.0

    @property
    def open_elsewhere(self) -> bool:
        return self._matches.busy

    def unfinished(self) -> Record | None:
        """Take hold of the match to resume."""
        number = self._attempt(self._matches.claim)
        if number is None:
            return None
        try:
            return self._matches.load(number)
        except DamagedMatch as error:
            self.give_up(number, error)
        except StorageError as error:
            self._complain(error)
        return None

    def give_up(self, number: int, error: DamagedMatch) -> None:
        self.notices.append(str(error))
        self._attempt(lambda: self._matches.leave(number))

    def leave(self, record: Record) -> None:
        if (number := record.id) and not record.finished:
            self._attempt(lambda: self._matches.leave(number))

    def save(self, record: Record, *, insist: bool = False) -> bool:
        """Moves that could not be saved go with the next save that works."""
        if time.monotonic() < self._retry_at and not (insist or record.finished):
            return False
        try:
            try:
                self._matches.save(record)
            except SetAside as error:
                self.notices.append(str(error))
                record.id, record.saved_moves = None, 0
                self._matches.save(record)
        except StorageError as error:
            self._complain(error)
            return False
        if self._failing:
            self.notices.append(replies.SAVING_AGAIN.normal)
        self._failing, self._retry_at = False, 0.0
        return True

    def overall(self, record: Record) -> statistics.Tally | None:
        try:
            return statistics.statistics(self.database).overall
        except StorageError as error:
            self.recover(record, error)
            self._complain(error)
            return None

    def recover(self, record: Record, error: StorageError) -> None:
        """After any use of the database fails: if it was set aside, the match in play starts the new one."""
        if isinstance(error, SetAside):
            record.id, record.saved_moves = None, 0
            if not record.finished:
                self.save(record, insist=True)

    def close(self) -> None:
        self._matches.release()
        self.database.close()

    def _attempt(self, act: Callable[[], int | None]) -> int | None:
        try:
            return act()
        except StorageError as error:
            self._complain(error)
            return None

    def _complain(self, error: StorageError) -> None:
        if isinstance(error, SetAside):
            self.notices.append(str(error))
            return
        if not self._failing:
            self.notices.append(f"{error} Play goes on.")
        self._failing, self._retry_at = True, time.monotonic() + RETRY_SECONDS
