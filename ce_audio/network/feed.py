"""A match in the form in which members are sent it."""

import zlib
from collections.abc import Sequence

from ce_audio.engine import View
from ce_audio.table.interface import Table
from ce_audio.table.packing import pack, viewpoints
from ce_audio.table.recorded_match import ONLOOKER


class Feed:
    """For the people in these seats. So that the count of moves gives nothing away, it numbers its own."""

    def __init__(self, table: Table, seats: Sequence[int]) -> None:
        self.moves: list[str] = []
        self.next_move = 0
        """As the table numbers them."""
        self._table = table
        self._views: dict[int | None, View | None] = dict.fromkeys(viewpoints(seats) if seats else [ONLOOKER])

    def catch_up(self) -> None:
        for updates in zip(*(self._table.updates(seat, self.next_move) for seat in self._views), strict=True):
            self.moves.append("\n".join(map(pack, updates, self._views.values())))
            self._views = {seat: update.view for seat, update in zip(self._views, updates, strict=True)}
            self.next_move = updates[0].number + 1


def checksum(packed: str) -> int:
    return zlib.crc32(packed.encode())
