"""Other threads change nothing of the game's: they post work to its main thread."""

import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue

Post = Callable[[Callable[[], None]], None]


class Alarm:
    """Rings on the main thread, and never after it has been cancelled there."""

    def __init__(self, post: Post, ring: Callable[[], None]) -> None:
        self._post = post
        self._ring = ring
        self._timer: threading.Timer | None = None

    @property
    def pending(self) -> bool:
        return self._timer is not None

    def set(self, seconds: float) -> None:
        def due() -> None:
            if self._timer is timer:
                self._timer = None
                self._ring()

        self.cancel()
        timer = self._timer = threading.Timer(seconds, self._post, [due])
        timer.daemon = True
        timer.start()

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None


class Inbox:
    """Stands in for the game's loop, where a thread has nothing to do but wait for sound."""

    def __init__(self) -> None:
        self._acts: SimpleQueue[Callable[[], None]] = SimpleQueue()

    def post(self, act: Callable[[], None]) -> None:
        self._acts.put(act)

    def run_while(self, waiting: Callable[[], bool]) -> None:
        while waiting() or not self._acts.empty():
            # On Windows, Control-C cannot end a wait that has no time-out.
            with suppress(Empty):
                self._acts.get(timeout=0.2)()
