"""Where a table is kept, and the rule that a move counts only once it is saved."""

from collections.abc import Callable
from typing import Protocol

from ce_audio.options.happenings import Happening
from ce_audio.scheduler import Scheduler
from ce_audio.storage.errors import Cause, Unavailable
from ce_audio.storage.record import Record, Status
from ce_audio.table.local import Luck

from .state import TableState

RETRY_SECONDS = 0.25
QUIET_LOCKED_RETRIES = 2
_HELD = {
    Cause.FULL: Happening.HELD_FULL,
    Cause.FAILING: Happening.HELD_FULL,
    Cause.READ_ONLY: Happening.HELD_READ_ONLY,
    Cause.CANNOT_OPEN: Happening.HELD_READ_ONLY,
    Cause.LOCKED: Happening.HELD_LOCKED,
}


class Store(Protocol):
    """Each method raises `Unavailable` if it cannot be done now."""

    luck: Luck
    practice: bool

    def load_match(self, number: int) -> Record | None: ...

    def save_match(self, record: Record) -> None:
        """It gives a new record its `id`."""

    def save_table(self, state: TableState) -> None: ...


class Saving:
    """Saves a table and its matches, and keeps trying while it cannot."""

    def __init__(
        self,
        state: TableState,
        store: Store,
        scheduler: Scheduler,
        *,
        on_saved: Callable[[], None],
        on_held: Callable[[Happening], None],
    ) -> None:
        self.record: Record | None = None
        """That of the match in play."""
        self.table_changed = self.stopped = False
        self.held: Happening | None = None
        self.failures = 0
        self._state = state
        self._store = store
        self._scheduler = scheduler
        self._on_saved = on_saved
        self._on_held = on_held
        self._unsaved: list[Record] = []

    def save(self, record: Record | None = None) -> None:
        """This match, or else the table."""
        if not record:
            self.table_changed = True
        elif record not in self._unsaved:
            self._unsaved.append(record)
        if not self.failures:
            self._try()

    def _try(self) -> None:
        if self.stopped:
            return
        try:
            self._write()
        except Unavailable as error:
            self.failures += 1
            self._scheduler.later(RETRY_SECONDS, self._try)
            if not self.held and (error.cause is not Cause.LOCKED or self.failures > QUIET_LOCKED_RETRIES):
                self.held = _HELD.get(error.cause, Happening.HELD)
                self._on_held(self.held)
            return
        held, self.held, self.failures = self.held, None, 0
        if held:
            self._on_held(Happening.RELEASED)
        self._on_saved()

    def _write(self) -> None:
        state, record = self._state, self.record
        while self._unsaved:
            self._store.save_match(self._unsaved[0])
            del self._unsaved[0]
        now = (record.id, record.status is Status.OPEN) if record else (None, False)
        if now != (state.record, state.in_progress):
            (state.record, state.in_progress), self.table_changed = now, True
        if self.table_changed:
            self._store.save_table(state)
            self.table_changed = False
