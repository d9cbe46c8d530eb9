"""A table's chat. Each line is stored until it has reached every member, and fast lines wait their turn."""

from collections import defaultdict
from collections.abc import Callable

from .allowance import Allowance
from .state import ChatLine, Member, TableState

LINES_AT_ONCE, LINES_A_SECOND = 10, 1.0
MOST_WAITING = 100
"""From one member."""
MOST_KEPT = 1000


class Chat:
    def __init__(self, state: TableState, clock: Callable[[], float]) -> None:
        self._state = state
        self._allowances = defaultdict[str, Allowance](
            lambda: Allowance(LINES_AT_ONCE, LINES_A_SECOND, clock)
        )

    @property
    def waiting(self) -> list[ChatLine]:
        return [line for line in self._state.chat if not line.number]

    def add(self, name: str, text: str) -> bool:
        """False if too many of theirs are waiting already."""
        if sum(line.name == name for line in self.waiting) >= MOST_WAITING:
            return False
        self._state.chat.append(ChatLine(name, text))
        return True

    def release(self) -> list[ChatLine]:
        """Those that may be passed on now."""
        state, due, behind = self._state, [], set()
        for line in self.waiting:
            if line.name in behind or not (state.closed or self._allowances[line.name].spend()):
                behind.add(line.name)
            else:
                line.number = state.latest_chat = state.latest_chat + 1
                due.append(line)
        return due

    def missed_by(self, member: Member) -> list[ChatLine]:
        missed = (
            line for line in self._state.chat if line.number > member.heard and line.name != member.name
        )
        return sorted(missed, key=lambda line: line.number)

    def forget_delivered(self) -> None:
        state = self._state
        listeners = [*state.members, *(each.member for each in state.former)]
        missed = {line for member in listeners for line in self.missed_by(member)}
        state.chat = [line for line in state.chat if line in missed][-MOST_KEPT:] + self.waiting
