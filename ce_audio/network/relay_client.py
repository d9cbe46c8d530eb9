"""The relay as a game uses it: friends meet once at its mailbox, and then talk through its transit server."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from ce_audio.scheduler import Scheduler

from .channel import Channel, _closing, _network_thread
from .connection import Connection

PLACE_DIGITS = 4
MEETING_SECONDS = 10.0


class Call(Connection):
    """Waits at the transit server for the other holder of a secret. It opens once, if they come."""

    def __init__(self, scheduler: Scheduler, relay: str, secret: bytes, *, host: bool) -> None:
        super().__init__()
        self.on_open: Callable[[], None] = lambda: None
        self.on_relay: Callable[[bool], None] = lambda answers: None
        self.reached = self.closed = False
        self.ended: Future[None] = Future()
        self._scheduler = scheduler
        self._stream: Any = None

        def dial() -> None:
            from .transit import Stream

            self._stream = Stream(relay, secret, host, self)

        _network_thread().put(dial)

    def send(self, data: bytes) -> None:
        _network_thread().put(lambda: self._stream.send(data))

    def close(self) -> None:
        self.closed = True
        if self.reached:
            _closing.add(self.ended)
            self.ended.add_done_callback(_closing.discard)
        _network_thread().put(lambda: self._stream.close())

    def report(self, act: Callable[[], None]) -> None:
        """From the network's thread."""
        self._scheduler.post(lambda: None if self.closed else act())


class Relay:
    def __init__(self, scheduler: Scheduler, address: str) -> None:
        self._scheduler = scheduler
        self._address = address

    def meet(self, code: str) -> Channel:
        return Channel(
            self._scheduler, self._address, f"{code[:PLACE_DIGITS]}-{code[PLACE_DIGITS:]}", MEETING_SECONDS
        )

    def call(self, secret: bytes, *, host: bool) -> Call:
        return Call(self._scheduler, self._address, secret, host=host)
