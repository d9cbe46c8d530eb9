"""One wormhole. The library runs on a thread of its own, and all that it reports is posted to the main one."""

import atexit
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from enum import Enum, auto
from functools import cache, partial
from queue import SimpleQueue
from typing import Any

from ce_audio.scheduler import Scheduler

from . import protocol
from .allowance import Allowance

MESSAGES_AT_ONCE, MESSAGES_A_SECOND = 2000, 500
FAREWELL_SECONDS = 2.0
log = logging.getLogger(__name__)
_closing: set[Future[None]] = set()


class Failure(Enum):
    UNREACHABLE = auto()
    WRONG_CODE = auto()
    NOBODY = auto()
    """The meeting place is crowded, or whoever was there has died."""
    FLOODED = auto()


class Channel:
    """Nothing is reported after `close`, or after `on_failed`, which closes it."""

    def __init__(self, scheduler: Scheduler, relay: str, code: str, patience: float) -> None:
        """`patience` is how long someone who is at the meeting place may take to answer."""
        self.on_reached: Callable[[], None] = lambda: None
        self.on_met: Callable[[], None] = lambda: None
        self.on_message: Callable[[bytes], None] = lambda _: None
        self.on_failed: Callable[[Failure], None] = lambda _: None
        self.reached = False
        self.answering = False
        """Someone has been at the meeting place."""
        self.their_version = 0
        self.secret = b""
        """Both sides have the same one, once they have met."""
        self._scheduler = scheduler
        self._patience = patience
        self._open = True
        self._wormhole: Any = None
        self._ended: Future[None] = Future()
        self._allowance: Allowance | None = Allowance(MESSAGES_AT_ONCE, MESSAGES_A_SECOND)
        self._ask(partial(self._create, relay, code))

    def send(self, data: bytes) -> None:
        if self._open:
            self._ask(lambda: self._wormhole.send_message(data))

    def close(self) -> None:
        if self._open:
            self._open = False
            if self.reached:
                _closing.add(self._ended)
                self._ended.add_done_callback(_closing.discard)
            self._ask(lambda: self._wormhole.close())

    def after(self, seconds: float, act: Callable[[], None]) -> None:
        """Counted from when the library has loaded, which is slow on a slow computer."""
        self._ask(lambda: self._scheduler.post(partial(self._scheduler.later, seconds, act)))

    def after_closing(self, act: Callable[[], None]) -> None:
        """Once the relay has let go of the meeting place, or has had time to."""
        waiting = [act]

        def once() -> None:
            if waiting:
                waiting.pop()()

        self._ended.add_done_callback(lambda _: self._scheduler.post(once))
        self._scheduler.later(FAREWELL_SECONDS, once)

    def _ask(self, act: Callable[[], None]) -> None:
        def guarded() -> None:
            try:
                act()
            except Exception as error:
                # Only its kind, since the text may hold a code.
                log.error("The relay's library raised %s.", type(error).__name__)
                self.wormhole_closed(error)

        _network_thread().put(guarded)

    def _report(self, act: Callable[[], None]) -> None:
        self._scheduler.post(lambda: act() if self._open else None)

    def _fail(self, failure: Failure) -> None:
        if self._open:
            self.close()
            self.on_failed(failure)

    def _reach(self) -> None:
        if not self.reached:
            self.reached = True
            self.on_reached()

    def _await_answer(self) -> None:
        self.answering = True
        self._scheduler.later(self._patience, lambda: None if self.secret else self._fail(Failure.NOBODY))

    def _meet(self, version: int, secret: bytes) -> None:
        self.their_version, self.secret = version, secret
        self.on_met()

    # The rest run on the network's thread, and the library calls those that it names.

    def _create(self, relay: str, code: str) -> None:
        from . import library

        self._wormhole = library.create(relay, {"protocol": protocol.VERSION}, self)
        self._wormhole.set_code(code)

    def wormhole_got_welcome(self, welcome: object) -> None:
        self._report(self._reach)

    def wormhole_got_code(self, code: str) -> None:
        pass

    def wormhole_got_unverified_key(self, key: bytes) -> None:
        self._report(self._await_answer)

    def wormhole_got_verifier(self, verifier: bytes) -> None:
        pass

    def wormhole_got_versions(self, versions: object) -> None:
        version = versions.get("protocol") if isinstance(versions, dict) else 0
        secret = self._wormhole.derive_key("ce-audio/coming-back", 32)
        self._report(partial(self._meet, version if type(version) is int else 0, secret))

    def wormhole_got_message(self, data: bytes) -> None:
        if self._allowance and self._allowance.spend():
            self._report(lambda: self.on_message(data))
        elif self._allowance:
            self._allowance = None
            self._report(partial(self._fail, Failure.FLOODED))

    def wormhole_closed(self, result: object) -> None:
        from . import library

        if isinstance(result, library.WrongPasswordError):
            failure = Failure.WRONG_CODE
        elif isinstance(result, library.ServerError) and result.args == ("crowded",):
            failure = Failure.NOBODY
        else:
            failure = Failure.UNREACHABLE
        if not self._ended.done():
            self._ended.set_result(None)
            self._report(partial(self._fail, failure))


def _finish_closing() -> None:
    """Before the program ends, so that last words are sent and no claim is left on the relay."""
    wait(_closing.copy(), FAREWELL_SECONDS)


@cache
def _network_thread() -> SimpleQueue[Callable[[], None]]:
    """Does what is put in the queue, in order, once the library has loaded."""
    asked: SimpleQueue[Callable[[], None]] = SimpleQueue()

    def pass_on() -> None:
        from .library import reactor

        options = {"installSignalHandlers": False}
        threading.Thread(target=reactor.run, kwargs=options, name="network", daemon=True).start()
        while True:
            reactor.callFromThread(asked.get())

    atexit.register(_finish_closing)
    threading.Thread(target=pass_on, name="to network", daemon=True).start()
    return asked
