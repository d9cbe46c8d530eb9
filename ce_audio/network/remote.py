"""A table that is run elsewhere, as one member has it."""

from collections.abc import Callable

from ce_audio.engine import Action, NextRound, RoundEnded
from ce_audio.storage.record import Intent, Move, Record, Status
from ce_audio.table.copied import CopiedTable
from ce_audio.table.interface import OutOfTurn
from ce_audio.table.packing import Unreadable

from .checking import check
from .possible import is_possible


class RemoteTable(CopiedTable):
    def __init__(self, record: Record, save: Callable[[Record], None], send: Callable[[], None]) -> None:
        """`send` is called when there is a move for the table."""
        super().__init__(record)
        self.unanswered: tuple[int, Action] | None = None
        """The move that was sent and its number. It counts only once the host has told it back."""
        self._save = save
        self._send = send

    def add(self, text: str) -> None:
        """Put the next move in the record, or raise `Unreadable`."""
        record, updates = self.record, self._read(text)
        if record.status is Status.FINISHED or not all(
            is_possible(update, self._latest(seat), seated=seat is not None)
            for seat, update in updates.items()
        ):
            raise Unreadable
        update = self._take(updates)
        record.moves.append(Move(None, seen=text))
        record.unsaved_rounds += [
            e.winner in self.setup.here for e in update.events if isinstance(e, RoundEnded)
        ]
        record.intent, self.unanswered = Intent(), None

    def submit(self, seat: int, move_number: int, action: Action) -> None:
        updates = self.updates(seat, 0)
        view = updates[-1].view
        its_turn = seat == view.turn or isinstance(action, NextRound)
        if self.unanswered or not (its_turn and seat in self.setup.here and move_number == len(updates)):
            raise OutOfTurn
        check(view, action)
        self.unanswered = (move_number, action)
        self._send()

    def intent(self, seat: int) -> Intent:
        return self.record.intent

    def intend_again(self, intent: Intent | None) -> None:
        """One that the table has kept."""
        view = next(iter(self._updates.values()))[-1].view
        if (
            intent
            and view.turn in self.setup.here
            and intent.wild in (None, *self._updates[view.turn][-1].view.playable)
        ):
            self.record.intent = intent

    def intend(self, seat: int, intent: Intent) -> None:
        self.record.intent = intent
        self._save(self.record)
