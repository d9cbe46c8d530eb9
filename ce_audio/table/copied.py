"""A match that ran on another computer, as one seat was told it. It holds no hidden card."""

from collections.abc import Sequence

from ce_audio.engine import Action, MatchEnded
from ce_audio.options.setup import Setup
from ce_audio.storage.errors import DamagedMatch
from ce_audio.storage.record import Intent, Record, Status

from .interface import OutOfTurn, Update
from .packing import Unreadable, unpack


class CopiedTable:
    """Nobody can move at it."""

    def __init__(self, record: Record) -> None:
        """Raises `DamagedMatch`."""
        self.record = record
        self._updates: list[Update] = []
        try:
            for move in record.moves:
                self._take(self._read(move.seen))
        except Unreadable:
            raise DamagedMatch(record.id or 0) from None

    @property
    def setup(self) -> Setup:
        return self.record.setup

    def submit(self, seat: int, move_number: int, action: Action) -> None:
        raise OutOfTurn

    def updates(self, seat: int | None, since: int) -> Sequence[Update]:
        return self._updates[since:]

    def intent(self, seat: int) -> Intent:
        return Intent()

    def intend(self, seat: int, intent: Intent) -> None:
        raise OutOfTurn

    def _read(self, text: str) -> Update:
        before = self._updates[-1].view if self._updates else None
        return unpack(text, len(self._updates), self.setup, before)

    def _take(self, update: Update) -> None:
        self._updates.append(update)
        self.record.score = update.view.scores[update.view.seat]
        if isinstance(end := update.events[-1], MatchEnded):
            self.record.status, self.record.won = Status.FINISHED, update.view.seat in end.winners
