"""The relay as a game uses it: friends meet once at its mailbox, and then talk through its transit server.

The libraries run on a thread of their own, and all that they report is posted to the main one.
"""

import atexit
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import cache
from queue import SimpleQueue
from typing import Any

from ce_audio.options.happenings import Happening
from ce_audio.scheduler import Scheduler

from . import connection

PLACE_DIGITS = 4
MEETING_SECONDS = 10.0
FAREWELL_SECONDS = 2.0
_closing: set[Future[None]] = set()


class _Threaded:
    """Nothing is reported after `close`."""

    def __init__(self, scheduler: Scheduler) -> None:
        super().__init__()
        self.reached = self.closed = False
        self.ended: Future[None] = Future()
        self._scheduler = scheduler
        self._made: Any = None

    def begin(self, make: Callable[[Any], object]) -> None:
        _network_thread().put(lambda library: setattr(self, "_made", make(library)))

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            _closing.update([self.ended] * self.reached)
            self.ended.add_done_callback(_closing.discard)
            _network_thread().put(lambda _: self._made.close())

    def report(self, callback: str, *arguments: object) -> None:
        """From the network's thread."""
        self._scheduler.post(lambda: None if self.closed else getattr(self, callback)(*arguments))


class Meeting(_Threaded):
    """Waits at a code. Whoever meets there is given the same secret, and the other's version."""

    on_reached: Callable[[int, str], None] = staticmethod(lambda transit_port, message: None)
    on_online: Callable[[bool], None] = staticmethod(lambda online: None)
    """The mailbox has been lost since it was reached, or found again."""
    on_met: Callable[[bytes, int], None]
    on_failed: Callable[[Happening, str], None]
    """With whatever the relay said."""

    def after(self, seconds: float, act: Callable[[], None]) -> None:
        """Counted from when the libraries have loaded, which is slow on a slow computer."""
        _network_thread().put(lambda _: self._scheduler.post(lambda: self._scheduler.later(seconds, act)))


class Call(_Threaded, connection.Call):
    """Waits for the other holder of a secret. It opens once, if they come."""

    def send(self, data: bytes) -> None:
        _network_thread().put(lambda _: self._made.send(data))


class Relay:
    def __init__(self, scheduler: Scheduler, address: str) -> None:
        """An empty `address` is the public one."""
        self._scheduler = scheduler
        self._address = address

    def meet(self, code: str) -> Meeting:
        meeting = Meeting(self._scheduler)
        meeting.begin(lambda library: library.Rendezvous(self._address, code, meeting))
        return meeting

    def call(self, secret: bytes, transit_port: int, *, host: bool) -> Call:
        call = Call(self._scheduler)
        call.begin(lambda library: library.Stream(self._address, transit_port, secret, host, call))
        return call


def wormhole_code(digits: str) -> str:
    return f"{digits[:PLACE_DIGITS]}-{digits[PLACE_DIGITS:]}"


@cache
def _network_thread() -> SimpleQueue[Callable[[Any], object]]:
    """Does what is put in the queue, in order, once the libraries have loaded."""
    asked: SimpleQueue[Callable[[Any], object]] = SimpleQueue()

    def pass_on() -> None:
        from . import library

        options = {"installSignalHandlers": False}
        threading.Thread(target=library.reactor.run, kwargs=options, name="network", daemon=True).start()
        while True:
            library.reactor.callFromThread(asked.get(), library)

    # So that last words are sent, and no claim is left on the mailbox.
    atexit.register(lambda: wait(_closing.copy(), FAREWELL_SECONDS))
    threading.Thread(target=pass_on, name="to network", daemon=True).start()
    return asked
