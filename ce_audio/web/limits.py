"""How much one browser may ask for."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

LARGEST_MESSAGE = 8 * 1024
MESSAGES_AT_ONCE, MESSAGES_A_SECOND = 200, 50
MOST_UNSENT = 256
"""Updates that may wait for a browser which is not reading."""
MOST_TABS = 8
MOST_DEVICES = 20
GUESSES_AT_ONCE, SECONDS_A_GUESS = 10, 60


class Effort:
    """Counts the work that is done for each address. At home nobody's is limited."""

    def counting(self, address: str) -> AbstractContextManager[None]:
        return nullcontext()

    async def wait_turn(self, address: str) -> None:
        """Before anything more is taken from that address."""


class Bucket:
    """A token bucket."""

    def __init__(self, size: int, a_second: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._size, self._a_second, self._clock = size, a_second, clock
        self._tokens, self._filled = float(size), clock()

    @property
    def empty(self) -> bool:
        now = self._clock()
        self._tokens, self._filled = (
            min(self._size, self._tokens + (now - self._filled) * self._a_second),
            now,
        )
        return self._tokens < 1

    def take(self) -> bool:
        if self.empty:
            return False
        self._tokens -= 1
        return True

    def charge(self, tokens: float) -> None:
        """Even into debt."""
        self._tokens -= tokens
