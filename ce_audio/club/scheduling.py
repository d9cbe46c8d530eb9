"""Every table and every page's client runs on one event loop. Slow thought goes to two threads, in fair shares."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from ce_audio.scheduler import Result, Scheduler

THINKERS = 2
THOUGHT_AT_ONCE, THOUGHT_A_SECOND = 10.0, 0.2
"""Seconds of a core, for one table or one page."""
log = logging.getLogger(__name__)


class LoopScheduler:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._thinkers = ThreadPoolExecutor(THINKERS, "thinking")

    def background(self, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
        self._thinkers.submit(work).add_done_callback(lambda done: self.post(lambda: then(done.result())))

    def later(self, seconds: float, act: Callable[[], None]) -> None:
        self._loop.call_later(seconds, _guarded, act)

    def post(self, act: Callable[[], None]) -> None:
        # Waking the loop costs a system call, which its own thread can spare.
        if asyncio._get_running_loop() is self._loop:
            self._loop.call_soon(_guarded, act)
        elif not self._loop.is_closed():
            self._loop.call_soon_threadsafe(_guarded, act)

    def close(self) -> None:
        self._thinkers.shutdown(wait=False, cancel_futures=True)


class Share:
    """A scheduler that has one thought under way at a time, and rests once it has used up its budget."""

    def __init__(self, shared: Scheduler, clock: Callable[[], float] = time.monotonic) -> None:
        self._shared, self._clock = shared, clock
        self._waiting: deque[Callable[[], None]] = deque()
        self._budget, self._counted = THOUGHT_AT_ONCE, clock()

    def background(self, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
        def timed() -> float:
            began = time.thread_time()
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)
            return time.thread_time() - began

        def conclude(seconds: float) -> None:
            self._budget -= seconds
            self._waiting.popleft()
            if self._waiting:
                self._begin()
            then(outcome.result())

        outcome: Future[Result] = Future()
        self._waiting.append(partial(self._shared.background, timed, conclude))
        if len(self._waiting) == 1:
            self._begin()

    def later(self, seconds: float, act: Callable[[], None]) -> None:
        self._shared.later(seconds, act)

    def post(self, act: Callable[[], None]) -> None:
        self._shared.post(act)

    def _begin(self) -> None:
        now = self._clock()
        self._budget = min(THOUGHT_AT_ONCE, self._budget + (now - self._counted) * THOUGHT_A_SECOND)
        self._counted = now
        if self._budget < 0:
            self._shared.later(-self._budget / THOUGHT_A_SECOND, self._waiting[0])
        else:
            self._waiting[0]()


def _guarded(act: Callable[[], None]) -> None:
    """asyncio's own report would print the arguments, which may be cards or chat."""
    try:
        act()
    except Exception:
        log.exception("A task failed.")
