"""Holds the terminal in raw mode, and reads its keys on a thread."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

if sys.platform == "win32":
    from .windows import Terminal
else:
    from .posix import Terminal

ANY_KEY_STOPS = sys.platform == "win32"
"""Whether Control alone is reported. A POSIX terminal sends nothing for it."""

LOOK_SECONDS = 0.025
"""Between looks for a key. A look that comes later shows that the game or the computer was busy."""
_LAUNCH_SECONDS = 1.0
_LEAVING_SECONDS = 0.2

Deliver = Callable[[list[str], float, float], None]
"""Given the keys of a read, its time and how late it was. With no keys, none was pressed before that time."""


class KeyboardDevice:
    def __init__(self, deliver: Deliver, closed: Callable[[], None]) -> None:
        self._deliver = deliver
        self._closed = closed
        self._terminal = Terminal()
        self._open = False
        self._reader = threading.Thread(target=self._read, name="keyboard", daemon=True)

    def restore_mode(self) -> None:
        """Put raw mode back, as after a shell has had the terminal."""
        if self._open:
            self._terminal.make_raw()

    @contextmanager
    def released(self) -> Iterator[None]:
        """Give the terminal its normal mode meanwhile."""
        self._terminal.make_normal()
        try:
            yield
        finally:
            self.restore_mode()

    def open(self) -> None:
        self._open = True
        self.restore_mode()
        self._reader.start()

    def close(self) -> None:
        self._open = False
        self._terminal.interrupt()
        self._terminal.make_normal()
        if self._reader.is_alive():
            self._reader.join(_LEAVING_SECONDS)

    def _read(self) -> None:
        began = time.perf_counter()
        watched = began - _LAUNCH_SECONDS
        try:
            for keys in self._terminal.reads(LOOK_SECONDS):
                now = time.perf_counter()
                late = max(0, now - watched - LOOK_SECONDS)
                # A stall may have come between the look and this.
                watched = min(now, began + LOOK_SECONDS) if keys is None else now
                if self._open and keys != []:
                    self._deliver(keys or [], watched, late)
                began = time.perf_counter()
        finally:
            if self._open:
                self._closed()


@contextmanager
def open_keyboard(deliver: Deliver, closed: Callable[[], None]) -> Iterator[KeyboardDevice]:
    """`closed` is called if the terminal goes away. Both run on the reading thread."""
    device = KeyboardDevice(deliver, closed)
    try:
        device.open()
        yield device
    finally:
        device.close()
