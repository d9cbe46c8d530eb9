"""A table as one client sees it: from its seats, and as far as it has been told."""

from collections.abc import Container, Sequence
from dataclasses import replace

from ce_audio.engine import Action, Phase, View
from ce_audio.narration import moves
from ce_audio.narration.message import Message
from ce_audio.narration.wording import Wording, computer_name
from ce_audio.options.setup import Setup
from ce_audio.table.interface import Intent, Table, Update


class Viewpoint:
    def __init__(self, table: Table, here: tuple[int, ...]) -> None:
        """`here` are the seats at this keyboard. An onlooker has none."""
        self.table = table
        self.here = here
        self.you = here[0] if len(here) == 1 else None
        self.latest = table.updates(self.you, 0)[0]
        """The move told last, as everyone at this keyboard may know it."""
        self.next_move = self.latest.number
        self.reviewed: list[tuple[Table, int]] = []
        """For each position of the last review, the table and the move that led to it."""

    @property
    def setup(self) -> Setup:
        return self.table.setup

    @property
    def phase(self) -> Phase:
        return self.latest.view.phase

    @property
    def in_play(self) -> bool:
        return self.phase in (Phase.PLAY, Phase.NAME_SUIT)

    @property
    def own_turn(self) -> bool:
        return self.in_play and self.latest.view.turn in self.here

    @property
    def sits_out(self) -> bool:
        """Everyone at this keyboard has finished or been knocked out, and the match goes on."""
        return (
            bool(self.here) and self.phase is not Phase.MATCH_OVER and {*self.here} <= {*self.latest.view.out}
        )

    @property
    def computers_turn(self) -> bool:
        return self.in_play and self.setup.level_at(self.latest.view.turn) is not None

    @property
    def listener(self) -> int | None:
        """The seat whose cards may be spoken of now."""
        return self.latest.view.turn if self.own_turn else self.you

    @property
    def view(self) -> View:
        """The listener's, or else one with no hand."""
        if self.listener == self.you:
            return self.latest.view
        return self.table.updates(self.listener, self.latest.number)[0].view

    @property
    def intent(self) -> Intent:
        return self.table.intent(self.latest.view.turn) if self.own_turn else Intent()

    @property
    def awaits_suit(self) -> bool:
        return self.own_turn and (self.phase is Phase.NAME_SUIT or self.intent.wild is not None)

    def wording(self, plain: Wording) -> Wording:
        setup = self.setup
        names = (*setup.names[: setup.people], *map(computer_name, setup.names[setup.people :]))
        return replace(plain, names=names, here=self.here)

    def told(self, plain: Wording, before: View, update: Update) -> list[Message]:
        computers = range(self.setup.people, self.setup.seats)
        return moves.tell(self.wording(plain), update.events, before, update.view, computers)

    def untold(self) -> Sequence[Update]:
        return self.table.updates(self.you, self.next_move)

    def move_to(self, update: Update) -> None:
        self.latest, self.next_move = update, update.number + 1

    def submit(self, action: Action) -> None:
        """Raises `IllegalAction`, having changed nothing."""
        self.table.submit(self.here[0] if self.listener is None else self.listener, self.next_move, action)

    def intend(self, intent: Intent) -> None:
        self.table.intend(self.latest.view.turn, intent)

    def decisions(self, seat: int, rounds: Container[int] | None = None) -> list[tuple[View, Action]]:
        """What the seat chose in those rounds or in all, each with all that it could know beforehand."""
        updates = self.table.updates(seat, 0)
        return [
            (before.view, update.action)
            for before, update in zip(updates, updates[1:], strict=False)  # noqa: RUF007
            if update.mover == seat and update.action and (rounds is None or update.view.round in rounds)
        ]

    def move_before(self, view: View) -> int:
        return next(update.number for update in self.table.updates(view.seat, 0) if update.view == view)
