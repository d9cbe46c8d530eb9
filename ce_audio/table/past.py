"""A stored match as a table, at which nobody can move."""

from collections.abc import Sequence
from dataclasses import replace

from ce_audio.engine import Action
from ce_audio.options.setup import Setup
from ce_audio.storage.record import Intent, Record

from .interface import OutOfTurn, Update
from .recorded_match import RecordedMatch


class PastTable:
    def __init__(self, record: Record) -> None:
        """Raises `DamagedMatch`."""
        self.record = record
        # A stored match carries its shuffles, so the one given here is never used.
        self._recorded = RecordedMatch(record, list.reverse, None)

    @property
    def setup(self) -> Setup:
        return replace(self.record.setup, deal=None)

    def submit(self, seat: int, move_number: int, action: Action) -> None:
        raise OutOfTurn

    def updates(self, seat: int | None, since: int) -> Sequence[Update]:
        return self._recorded.updates(seat, since)

    def intent(self, seat: int) -> Intent:
        return Intent()

    def intend(self, seat: int, intent: Intent) -> None:
        raise OutOfTurn
