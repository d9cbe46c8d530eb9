"""A limit on how often something may happen."""

from collections.abc import Callable


class Allowance:
    def __init__(self, at_once: int, each_second: float, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._most = at_once
        self._rate = each_second
        self._left = float(at_once)
        self._counted = clock()

    def spend(self) -> bool:
        """False if it is used up for now."""
        now = self._clock()
        self._left, self._counted = min(self._most, self._left + abs(now - self._counted) * self._rate), now
        if self._left < 1:
            return False
        self._left -= 1
        return True
