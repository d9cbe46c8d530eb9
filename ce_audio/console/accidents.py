"""Tells typing from a paste and from a held key. A state machine that is given the time."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from prompt_toolkit.keys import Keys

from ce_audio.commands.parse import LONGEST_LINE

from .devices import PASTE_MARK, STOP

PASTE_QUIET = 0.05
"""A paste can come in several reads, none further apart than this."""
LONG_PASTE_QUIET = 0.5
"""One too long to be used is given more time, since a busy machine can stall it."""
REPEAT_DELAY = 1.1
"""The longest that a system waits before it repeats a held key."""
REPEAT_GAP = 0.1
"""Repeats come closer together than this, and deliberate presses do not."""


@dataclass(frozen=True)
class Pasted:
    text: str
    """Whatever is not a character is a line break."""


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


@dataclass
class _Pasting:
    at: float
    keys: list[str] = field(default_factory=list)


class Accidents:
    def __init__(self, acts: Callable[[str], bool]) -> None:
        """`acts` says whether a key would now make a move or change something."""
        self._acts = acts
        self._state: _Typing | _MaybeHeld | _Held | _Pasting = _Typing()

    @property
    def deadline(self) -> float | None:
        match self._state:
            case _MaybeHeld(_, at):
                return at + REPEAT_GAP
            case _Pasting(at, keys):
                return at + (LONG_PASTE_QUIET if len(keys) > LONGEST_LINE else PASTE_QUIET)
        return None

    def tick(self, now: float) -> list[str | Pasted]:
        state, deadline = self._state, self.deadline
        if deadline is None or now < deadline:
            return []
        if isinstance(state, _Pasting):
            self._state = _Typing()
            return [Pasted("".join(key if len(key) == 1 else "\n" for key in state.keys))]
        self._state = _Typing(state.key, state.at)
        return [state.key]

    def read(self, keys: list[str], now: float, *, guard: bool) -> list[str | Pasted]:
        """The keys of one read. Nobody can type two characters within one, so with `guard` they are a paste."""
        passed = self.tick(now)
        typed = sum(len(key) == 1 or key == Keys.Enter for key in keys)
        if PASTE_MARK in keys or (guard and typed > 1) or isinstance(self._state, _Pasting):
            pasting = self._state = self._state if isinstance(self._state, _Pasting) else _Pasting(now)
            pasting.at = now
            # One more than a line may hold is enough to have it refused.
            pasting.keys += [key for key in keys if key not in (PASTE_MARK, STOP)][
                : LONGEST_LINE + 2 - len(pasting.keys)
            ]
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
