"""A match that ran on another computer, as one keyboard was told it. It holds no hidden card."""

from collections.abc import Sequence

from ce_audio.engine import Action, MatchEnded, View
from ce_audio.options.setup import Setup
from ce_audio.storage.errors import DamagedMatch
from ce_audio.storage.record import Intent, Record, Status

from .interface import OutOfTurn, Update
from .packing import Unreadable, unpack, viewpoints


class CopiedTable:
    """Nobody can move at it."""

    def __init__(self, record: Record) -> None:
        """Raises `DamagedMatch`."""
        self.record = record
        self._updates: dict[int | None, list[Update]] = {seat: [] for seat in viewpoints(self.setup.here)}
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
        return self._updates[seat][since:]

    def intent(self, seat: int) -> Intent:
        return Intent()

    def intend(self, seat: int, intent: Intent) -> None:
        raise OutOfTurn

    def _latest(self, seat: int | None) -> View | None:
        return self._updates[seat][-1].view if self._updates[seat] else None

    def _read(self, text: str) -> dict[int | None, Update]:
        if len(lines := text.split("\n")) != len(self._updates):
            raise Unreadable
        return {
            seat: unpack(line, len(updates), self.setup, seat, self._latest(seat))
            for line, (seat, updates) in zip(lines, self._updates.items(), strict=True)
        }

    def _take(self, updates: dict[int | None, Update]) -> Update:
        for seat, update in updates.items():
            self._updates[seat].append(update)
        self.record.score = update.view.scores[update.view.seat]
        if isinstance(end := update.events[-1], MatchEnded):
            self.record.status, self.record.won = Status.FINISHED, update.view.seat in end.winners
        return update
