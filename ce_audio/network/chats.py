"""The latest chat at a table, kept by the host for guests who were away."""

import time
from collections import deque

from .protocol import Said

KEPT = 20


class Chats:
    def __init__(self) -> None:
        self._kept: deque[Said] = deque(maxlen=KEPT)
        self._number = 0

    def next_number(self) -> int:
        """Taken from the clock, so that numbers go on rising after a restart."""
        self._number = max(time.time_ns() // 1000, self._number + 1)
        return self._number

    def add(self, name: str, text: str) -> Said:
        self._kept.append(Said(self.next_number(), name, text))
        return self._kept[-1]

    def missed_by(self, name: str, heard: int) -> list[Said]:
        return [said for said in self._kept if said.number > heard and said.name != name]
