"""A table on the host's computer, as a guest has it."""

from collections.abc import Callable

from ce_audio.engine import Action, NextRound, RoundEnded
from ce_audio.storage.record import Intent, Move, Record
from ce_audio.table.copied import CopiedTable
from ce_audio.table.interface import OutOfTurn
from ce_audio.table.packing import Unreadable

from .checking import check
from .possible import is_possible


class RemoteTable(CopiedTable):
    def __init__(self, record: Record, save: Callable[[Record], None], send: Callable[[], None]) -> None:
        """`send` is called when there is a move for the host."""
        super().__init__(record)
        self.unanswered: tuple[int, Action] | None = None
        """The move that was sent and its number. It counts only once the host has told it back."""
        self._save = save
        self._send = send

    def start(self) -> None:
        self._save(self.record)

    def close(self) -> None:
        self.unanswered = None

    def add(self, text: str) -> None:
        """Put the next move in the record, or raise `Unreadable`."""
        record, update = self.record, self._read(text)
        if not is_possible(
            update, self._updates[-1].view if self._updates else None, seated=bool(self.setup.here)
        ):
            raise Unreadable
        self._take(update)
        record.moves.append(Move(None, seen=text))
        record.unsaved_rounds += [
            e.winner in self.setup.here for e in update.events if isinstance(e, RoundEnded)
        ]
        record.intent, self.unanswered = Intent(), None

    def submit(self, seat: int, move_number: int, action: Action) -> None:
        view = self._updates[-1].view
        its_turn = seat == view.turn or isinstance(action, NextRound)
        if self.unanswered or not (
            its_turn and seat in self.setup.here and move_number == len(self._updates)
        ):
            raise OutOfTurn
        check(view, action)
        self.unanswered = (move_number, action)
        self._send()

    def intent(self, seat: int) -> Intent:
        return self.record.intent

    def intend(self, seat: int, intent: Intent) -> None:
        self.record.intent = intent
        self._save(self.record)
