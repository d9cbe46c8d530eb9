"""What this system's speech engine can do: its steps of rate, in words a minute, and whether it has pitch."""

import math
import sys

from .settings import FASTEST, SLOWEST

STEP = 25
# SAPI has only the whole rates from -10 to 10. 0 is about this many words, and each is 11% more.
_SAPI_AT_ZERO, _SAPI_RATIO, _SAPI_LIMIT = 156.63, 1.11, 10


def has_pitch() -> bool:
    return sys.platform != "darwin"


def sapi_rate(rate: int) -> int:
    return max(-_SAPI_LIMIT, min(_SAPI_LIMIT, int(math.log(rate / _SAPI_AT_ZERO, _SAPI_RATIO))))


def next_rate(rate: int, faster: bool) -> int:
    """The nearest step that sounds different, or `rate` itself at the engine's limit."""
    step = STEP if faster else -STEP
    candidate = rate
    while candidate != (candidate := max(SLOWEST, min(FASTEST, candidate + step))):
        if sys.platform != "win32" or sapi_rate(candidate) != sapi_rate(rate):
            return candidate
    return rate
