"""Keeps a connection through the relay, or to a club: dials until they answer, and notices their silence."""

from collections.abc import Callable

from ce_audio.scheduler import Scheduler

from .connection import Call, Connection
from .protocol import Heartbeat, encode

HEARTBEAT_SECONDS = 15.0
SILENCE_SECONDS = 35.0
CHECK_SECONDS = 5.0
REDIAL_SECONDS = 45.0
"""A call that waits is made again this often, since a router may forget it without a word."""
SHORTEST_PAUSE, LONGEST_PAUSE = 0.2, 30.0


class Link(Connection):
    """It opens again after each loss, until it is stopped."""

    def __init__(
        self,
        dial: Callable[[], Call],
        scheduler: Scheduler,
        clock: Callable[[], float],
        longest_pause: float = LONGEST_PAUSE,
    ) -> None:
        super().__init__()
        self._longest_pause = longest_pause
        self.on_open: Callable[[], None] = lambda: None
        self.on_relay: Callable[[bool], None] = lambda answers: None
        self._new_call = dial
        self._scheduler = scheduler
        self._clock = clock
        self._call: Call | None = None
        self._open = self._stopped = False
        self._heard = self._sent = self._sound = clock()
        self._dial()
        self._check()

    def send(self, data: bytes) -> None:
        if self._call and self._open:
            self._sent = self._clock()
            self._call.send(data)

    def close(self) -> None:
        if self._call:
            self._call.close()
            self._call, self._open = None, False
            pause = min(max((self._clock() - self._sound) / 4, SHORTEST_PAUSE), self._longest_pause)
            self._scheduler.later(pause, self._dial)

    def stop(self) -> None:
        self._stopped = True
        self.close()

    def _dial(self) -> None:
        if not self._stopped:
            call = self._call = self._new_call()
            self._heard = self._clock()
            call.on_relay = lambda answers: self.on_relay(answers)
            call.on_open, call.on_message, call.on_lost = self._opened, self._receive, self._lose

    def _opened(self) -> None:
        self._open, self._heard, self._sound = True, self._clock(), self._clock()
        self.on_open()

    def _receive(self, data: bytes) -> None:
        self._heard = self._clock()
        self.on_message(data)

    def _lose(self) -> None:
        was_open = self._open
        self.close()
        if was_open:
            self.on_lost()

    def _check(self) -> None:
        if self._stopped:
            return
        self._scheduler.later(CHECK_SECONDS, self._check)
        if self._call and self._call.reached:
            self._sound = self._clock()
        # The clock goes on while a lid is closed, and may be put back.
        if abs(self._clock() - self._heard) > (SILENCE_SECONDS if self._open else REDIAL_SECONDS):
            self._lose()
        elif abs(self._clock() - self._sent) >= HEARTBEAT_SECONDS:
            self.send(encode(Heartbeat()))
