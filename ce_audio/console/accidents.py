"""Tells typing from a paste and from a held key. A state machine that is given the time."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from prompt_toolkit.keys import Keys

from ce_audio.commands.parse import LONGEST_LINE

from .devices import PASTE_MARK, STOP

FASTEST_KEY = 0.01
"""Nobody's fingers press two characters closer together than this."""
BURST_QUIET = 0.05
"""A paste can come in several reads, none further apart than this."""
LONG_BURST_QUIET = 0.5
"""One too long to be used is given more time, since a busy machine can stall it."""
REPEAT_DELAY = 1.1
"""The longest that a system waits before it repeats a held key."""
REPEAT_GAP = 0.1
"""Repeats come closer together than this, and deliberate presses do not."""


@dataclass
class Burst:
    """Keys that came together: a paste, or what a braille keyboard or a slow link saved up."""

    at: float
    bracketed: bool = False
    keys: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        """Whatever is not a character is a line break."""
        return "".join(key if len(key) == 1 else "\n" for key in self.keys)

    @property
    def is_typing(self) -> bool:
        return not self.bracketed and Keys.Enter not in self.keys[:-1] and len(self.keys) <= LONGEST_LINE


@dataclass(frozen=True)
class _Typing:
    key: str = ""
    at: float = -math.inf


@dataclass(frozen=True)
class _MaybeHeld:
    """The second press of a key that acts, kept back until it is plain that no third is close behind."""

    key: str
    at: float


@dataclass(frozen=True)
class _Held:
    key: str
    at: float


def one_by_one(keys: list[str], now: float, late: float) -> list[tuple[list[str], float]]:
    """The reads that there would have been, had the game not been too busy to look for `late` seconds."""
    if PASTE_MARK in keys or not 0 < (len(keys) - 1) * FASTEST_KEY <= late or len(keys) > LONGEST_LINE:
        return [(keys, now)]
    return [([key], now - late + late * index / (len(keys) - 1)) for index, key in enumerate(keys)]


class Accidents:
    def __init__(self, acts: Callable[[str], bool]) -> None:
        """`acts` says whether a key would now make a move or change something."""
        self._acts = acts
        self._state: _Typing | _MaybeHeld | _Held | Burst = _Typing()

    @property
    def deadline(self) -> float | None:
        match self._state:
            case _MaybeHeld(_, at):
                return at + REPEAT_GAP
            case Burst(at, _, keys):
                return at + (LONG_BURST_QUIET if len(keys) > LONGEST_LINE else BURST_QUIET)
        return None

    def tick(self, now: float) -> list[str | Burst]:
        state, deadline = self._state, self.deadline
        if deadline is None or now < deadline:
            return []
        if isinstance(state, Burst):
            self._state = _Typing()
            return [state]
        self._state = _Typing(state.key, state.at)
        return [state.key]

    def read(self, keys: list[str], now: float) -> list[str | Burst]:
        """Keys that came at one moment."""
        burst = self._state if isinstance(self._state, Burst) else None
        passed = [] if burst else self.tick(now)
        if burst or PASTE_MARK in keys or sum(len(key) == 1 or key == Keys.Enter for key in keys) > 1:
            burst = self._state = burst or Burst(now)
            burst.at, burst.bracketed = now, burst.bracketed or PASTE_MARK in keys
            # One more than a line may hold is enough to have it refused.
            room = LONGEST_LINE + 2 - len(burst.keys)
            burst.keys += [key for key in keys if key not in (PASTE_MARK, STOP)][:room]
            return [*passed, STOP]
        for key in keys:
            passed += self._press(key, now)
        return passed

    def _press(self, key: str, now: float) -> list[str]:
        state = self._state
        if key == STOP:
            return [key]
        self._state = _Typing(key, now)
        match state:
            case _MaybeHeld(held, _) if held != key:
                return [held, key]
            case _MaybeHeld(held, at) | _Held(held, at) if held == key and now - at < REPEAT_GAP * 2:
                self._state = _Held(key, now)
                return []
            case _Typing(previous, at) if previous == key and now - at < REPEAT_DELAY and self._acts(key):
                self._state = _MaybeHeld(key, now)
                return []
        return [key]
