"""Prints, and only ever appends, since a screen reader rereads whatever is redrawn."""

import os
import threading
import unicodedata
from collections.abc import Callable, Sequence
from typing import TextIO

# Orca ignores text that arrives together with the newline before it.
BRAILLE_DELAY = 0.06


def _cells(text: str) -> int:
    return sum(
        0 if unicodedata.combining(char) else 1 + (unicodedata.east_asian_width(char) in "WF")
        for char in text
    )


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
        self._waiting: list[str] = []

    def lines(self, lines: Sequence[str]) -> None:
        if not lines:
            return
        with self._lock:
            typed, cursor = self._typed, self._cursor
            if self.manner == "braille" and not typed:
                if not self._waiting:
                    self.end_line()
                    timer = threading.Timer(BRAILLE_DELAY, self._show_waiting)
                    timer.daemon = True
                    timer.start()
                self._waiting += lines
                return
            self.end_line()
            self._write("\n".join(lines) + ("\n " if self.manner == "reader" else "\n"))
            self.echo(typed, cursor)

    def echo(self, typed: str, cursor: int) -> None:
        """Make the line show this text, with as little output as possible."""
        with self._lock:
            old, old_cursor = self._typed, self._cursor
            if (typed, cursor) == (old, old_cursor):
                return
            self._show_waiting()
            start = ""
            if not old and self.manner == "braille" and self._line_open:
                start = "\n"
            elif not self._line_open and self.manner == "plain":
                start = "> "
            same = len(os.path.commonprefix([old, typed])) if typed != old else cursor  # noqa: RUF071
            travel = "\b" * _cells(old[same:old_cursor]) + old[old_cursor:same]
            if typed != old:
                blanks = " " * (_cells(old) - _cells(typed))
                travel += typed[same:] + blanks + "\b" * _cells(typed[cursor:] + blanks)
            self._typed, self._cursor, self._line_open = typed, cursor, True
            self._write(start + travel)

    def end_line(self) -> None:
        with self._lock:
            self._show_waiting()
            if self._line_open:
                self._write("\n")
            self._typed, self._cursor, self._line_open = "", 0, False

    def _show_waiting(self) -> None:
        with self._lock:
            if self._waiting:
                self._write("\n".join(self._waiting))
                self._waiting, self._line_open = [], True

    def _write(self, text: str) -> None:
        if self.closed:
            return
        try:
            self._stream.write(text)
            self._stream.flush()
        except OSError:
            self.closed = True
            self.on_closed()
