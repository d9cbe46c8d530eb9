"""How quickly this player types, and so how long a pause means that they have stopped."""

from collections import deque

SLOWEST_KEY = 1.5
"""The pace of someone who listens to the whole echo of each letter, and of anyone not yet heard typing."""
MARGIN = 1.5
KEPT_GAPS = 4


class Pace:
    def __init__(self) -> None:
        self._gaps: deque[float] = deque(maxlen=KEPT_GAPS)
        self._pressed_at = 0.0

    def pressed(self, now: float, *, within_line: bool) -> None:
        """The time before a line's first key is spent listening, and keys that came together have no pace."""
        if within_line and now > self._pressed_at:
            self._gaps.append(min(now - self._pressed_at, SLOWEST_KEY))
        self._pressed_at = now

    def pause(self, unknown: float = SLOWEST_KEY) -> float:
        return max(self._gaps, default=unknown) * MARGIN
