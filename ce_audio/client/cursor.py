"""The player's place among their cards, and the other choices that Up and Down reach."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

Row = TypeVar("Row")


class Cursor(Generic[Row]):
    def __init__(self) -> None:
        self.focus: Row | None = None
        self._index = 0

    def clear(self) -> None:
        self.focus = None

    def move(
        self, rows: Sequence[Row], step: int, wanted: Callable[[Row], bool], *, wrap: bool = False
    ) -> bool:
        """Go to the next row that is wanted, or from nowhere to the first or last. False if there is none."""
        if self.focus is None or self.focus not in rows:
            here = -1 if step > 0 else len(rows)
        else:
            # The hand may have been sorted since; two decks can put the same card at two places.
            here = (
                self._index if rows[self._index : self._index + 1] == [self.focus] else rows.index(self.focus)
            )
        for distance in range(1, len(rows) + 1):
            there = (here + step * distance) % len(rows) if wrap else here + step * distance
            if 0 <= there < len(rows) and wanted(rows[there]):
                self._index, self.focus = there, rows[there]
                return True
        return False
