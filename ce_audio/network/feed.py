"""A match in the form in which members are sent it."""

from collections.abc import Sequence

from ce_audio.engine import Event, View
from ce_audio.table.interface import Table
from ce_audio.table.packing import pack, viewpoints
from ce_audio.table.recorded_match import ONLOOKER


class Feed:
    """For the people in these seats. So that the count of moves gives nothing away, it numbers its own."""

    def __init__(self, table: Table, seats: Sequence[int]) -> None:
        self.moves: list[str] = []
        self.next_move = 0
        """As the table numbers them."""
        self.latest_event: Event | None = None
        self._table = table
        self._views: dict[int | None, View | None] = dict.fromkeys(viewpoints(seats) if seats else [ONLOOKER])

    @property
    def view(self) -> View | None:
        """After the latest move. With several seats, that of the one to move."""
        first = next(iter(self._views.values()))
        return self._views.get(first.turn, first) if first else None

    def catch_up(self) -> None:
        for updates in zip(*(self._table.updates(seat, self.next_move) for seat in self._views), strict=True):
            self.moves.append("\n".join(map(pack, updates, self._views.values())))
            self._views = {seat: update.view for seat, update in zip(self._views, updates, strict=True)}
            self.next_move, self.latest_event = updates[0].number + 1, updates[0].events[-1]
