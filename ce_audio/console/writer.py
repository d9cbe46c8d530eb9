"""Prints, and only ever appends, since a screen reader rereads whatever is redrawn."""

import os
import shutil
import sys
import threading
import unicodedata
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TextIO

# Long enough for a screen reader to take two writes as two changes.
PAUSE = 0.06
_PUSH_TITLE, _POP_TITLE = "\x1b[22;0t", "\x1b[23;0t"


def _cells(text: str) -> int:
    return sum(
        0 if unicodedata.combining(char) else 1 + (unicodedata.east_asian_width(char) in "WF")
        for char in text
    )


def _screenfuls(lines: Sequence[str]) -> list[list[str]]:
    """Orca never reads what scrolls off the top within one write."""
    columns, rows = shutil.get_terminal_size()
    pages: list[list[str]] = []
    room = 0
    for line in lines:
        height = 1 + (_cells(line) + 1) // columns
        if height > room:
            pages.append([])
            room = rows - 2
        pages[-1].append(line)
        room -= height
    return pages


class Writer:
    """May be used from any thread.

    `manner` is `plain`; or `reader`, where each write ends in a newline and a space, because after an
    arrow key Orca speaks only new text that ends at the caret; or `braille`, which leaves the cursor
    on the last line so that the display shows it.
    """

    def __init__(self, stream: TextIO) -> None:
        self.manner = "plain"
        self.on_closed: Callable[[], None] = lambda: None
        self.closed = False
        self._stream = stream
        self._lock = threading.RLock()
        self._typed = ""
        self._cursor = 0
        self._line_open = False
        self._after_pauses: deque[str] = deque()

    def lines(self, lines: Sequence[str]) -> None:
        if not lines:
            return
        with self._lock:
            typed, cursor = self._typed, self._cursor
            *earlier, last = [lines] if self.manner == "plain" else _screenfuls(lines)
            self.end_line()
            for page in earlier:
                self._write("\n".join(page) + "\n" + " " * (self.manner == "reader"))
                self._pause(again=True)
                self._pause(again=True)
            self._write("\n".join(last) + {"plain": "\n", "reader": "\n ", "braille": ""}[self.manner])
            self._line_open = self.manner == "braille"
            self.echo(typed, cursor)

    def echo(self, typed: str, cursor: int) -> None:
        """Make the line show this text, with as little output as possible."""
        with self._lock:
            old, old_cursor = self._typed, self._cursor
            if (typed, cursor) == (old, old_cursor):
                return
            if not old and self.manner == "braille":
                self.end_line()
            start = "> " if self.manner == "plain" and not self._line_open else ""
            same = len(os.path.commonprefix([old, typed])) if typed != old else cursor  # noqa: RUF071
            travel = "\b" * _cells(old[same:old_cursor]) + old[old_cursor:same]
            if typed != old:
                blanks = " " * (_cells(old) - _cells(typed))
                travel += typed[same:] + blanks + "\b" * _cells(typed[cursor:] + blanks)
            self._typed, self._cursor, self._line_open = typed, cursor, True
            self._write(start + travel)

    def end_line(self) -> None:
        with self._lock:
            if self._line_open:
                self._write("\n")
                if self.manner == "braille":
                    # Text that arrives with its newline makes Orca read the line before it again.
                    self._pause()
            self._typed, self._cursor, self._line_open = "", 0, False

    def wipe(self) -> None:
        """Empty the window, so that the next person at the keyboard cannot read it."""
        from prompt_toolkit.output import create_output

        with self._lock:
            self.finish()
            window = create_output(self._stream)
            window.cursor_goto(0, 0)
            window.erase_down()
            window.flush()

    def name_window(self, title: str) -> None:
        """With no title, it gets its own back. A terminal that keeps no stack of them is left with the game's name."""
        from prompt_toolkit.output import create_output

        with self._lock:
            window, stacks = create_output(self._stream), sys.platform != "win32"
            window.write_raw(_PUSH_TITLE if title and stacks else "")
            window.set_title(title or "ce-audio")
            window.write_raw(_POP_TITLE if stacks and not title else "")
            with suppress(OSError):
                window.flush()

    def hurry(self) -> None:
        """Print at once whatever is waiting, so that keys never build a backlog."""
        with self._lock:
            if len(self._after_pauses) > 1:
                self._after_pauses = deque(["".join(self._after_pauses)])

    def finish(self) -> None:
        with self._lock:
            self.end_line()
            waiting, self._after_pauses = self._after_pauses, deque()
            self._write("".join(waiting))

    def _pause(self, *, again: bool = False) -> None:
        if not self._after_pauses:
            self._start_timer()
        if again or not self._after_pauses:
            self._after_pauses.append("")

    def _start_timer(self) -> None:
        timer = threading.Timer(PAUSE, self._end_pause)
        timer.daemon = True
        timer.start()

    def _end_pause(self) -> None:
        with self._lock:
            if self._after_pauses:
                self._send(self._after_pauses.popleft())
            if self._after_pauses:
                self._start_timer()

    def _write(self, text: str) -> None:
        if self._after_pauses:
            self._after_pauses[-1] += text
        else:
            self._send(text)

    def _send(self, text: str) -> None:
        if self.closed:
            return
        try:
            self._stream.write(text)
            self._stream.flush()
        except OSError:
            self.closed = True
            self.on_closed()
