"""Reads key presses with prompt_toolkit, which is never let draw anything."""

import re
from asyncio import AbstractEventLoop, TimerHandle
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from .host import Host
from .keyboard import Keyboard

ESCAPE_SECONDS = 0.05
FLOOD_KEYS = 500
FLOOD_SECONDS = 0.1
_QUIT = (Keys.ControlC, Keys.ControlD)


class KeyReader:
    def __init__(
        self, host: Host, keyboard: Keyboard, loop: AbstractEventLoop, end: Callable[[], None]
    ) -> None:
        self._host = host
        self._end = end
        self._input = create_input()
        self._keyboard = keyboard
        self._loop = loop
        self._escape: TimerHandle | None = None
        self._flood: TimerHandle | None = None

    @contextmanager
    def reading(self) -> Iterator[None]:
        with self._input.raw_mode(), self._input.attach(self._read):
            yield

    def _read(self) -> None:
        presses = self._input.read_keys()
        if self._input.closed:
            self._end()
            return
        if not presses:
            # A lone Escape cannot be told from the start of an arrow key yet, but either cuts speech.
            self._host.teller.cut()
        self._take(presses)
        if self._escape:
            self._escape.cancel()
        self._escape = self._loop.call_later(ESCAPE_SECONDS, lambda: self._take(self._input.flush_keys()))

    def _take(self, presses: list[KeyPress]) -> None:
        keys = _keys(presses)
        if not keys:
            return
        if self._flood or sum(len(key) == 1 or key == Keys.Enter for key in keys) > FLOOD_KEYS:
            if self._flood:
                self._flood.cancel()
            self._flood = self._loop.call_later(FLOOD_SECONDS, self._end_flood)
            # Within a paste these are only more rubbish.
            keys = [key for key in keys if key in _QUIT and len(keys) == 1]
        for key in keys:
            if self._host.sitting.over:
                self._end()
            elif key in _QUIT:
                self._host.teller.cut()
                self._host.deliver(self._host.sitting.quit())
            else:
                self._keyboard.press(key)

    def _end_flood(self) -> None:
        self._flood = None
        self._keyboard.flooded()


def _keys(presses: list[KeyPress]) -> list[str]:
    keys: list[str] = []
    previous = None
    for press in presses:
        if press.key == Keys.BracketedPaste:
            keys += re.sub(r"\s", " ", press.data.strip())
        elif press.key != Keys.ControlJ:
            keys.append(press.key)
        elif previous != Keys.Enter:
            keys.append(Keys.Enter)
        previous = press.key
    return _without_unknown_sequences(keys)


def _without_unknown_sequences(keys: list[str]) -> list[str]:
    """A key that prompt_toolkit does not know arrives as Escape and letters, which must not act."""
    kept: list[str] = []
    within = False
    for key in keys:
        if within:
            within = len(key) == 1 and " " <= key <= "?"
        elif key == "[" and kept[-1:] == [Keys.Escape]:
            kept[-1], within = Keys.Ignore, True
        else:
            kept.append(key)
    return kept
