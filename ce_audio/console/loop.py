"""The one loop. Keys, lines, timers and the results of other threads all come through it, one at a time."""

import heapq
import itertools
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue

from ce_audio.scheduler import Result

# On Windows, Control-C cannot end a wait that has no time-out.
_LONGEST_WAIT = 0.5


class Loop:
    def __init__(self) -> None:
        self._posted: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._timers: list[tuple[float, int, Callable[[], None]]] = []
        self._order = itertools.count()
        self._stopped = False

    def post(self, act: Callable[[], None]) -> None:
        """From any thread, or a signal handler."""
        self._posted.put(act)

    def later(self, seconds: float, act: Callable[[], None]) -> None:
        heapq.heappush(self._timers, (time.perf_counter() + seconds, next(self._order), act))

    def background(self, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
        def run() -> None:
            outcome: Future[Result] = Future()
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)
            self.post(lambda: then(outcome.result()))

        threading.Thread(target=run, name="thinking", daemon=True).start()

    def stop(self) -> None:
        """From any thread."""
        self._stopped = True
        self.post(lambda: None)

    def run(self, after_each: Callable[[], object]) -> None:
        after_each()
        while not self._stopped:
            if act := self._next():
                act()
                after_each()

    def run_while(self, waiting: Callable[[], object]) -> None:
        """Whatever has been posted by then is done too."""
        while waiting() or not self._posted.empty():
            if act := self._next():
                act()

    def _next(self) -> Callable[[], None] | None:
        """What was posted comes first, so that no timer overtakes a key that was pressed before it."""
        wait = self._timers[0][0] - time.perf_counter() if self._timers else _LONGEST_WAIT
        try:
            return self._posted.get(timeout=max(0, min(wait, _LONGEST_WAIT)))
        except Empty:
            due = self._timers and self._timers[0][0] <= time.perf_counter()
            return heapq.heappop(self._timers)[2] if due else None
