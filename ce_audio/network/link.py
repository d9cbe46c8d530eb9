"""A lasting tie to one friend: notices when they fall silent, and finds them again after either restarts.

The relay never says that the other side has gone. So each side always waits at a door of its own, where a
friend who has restarted is met at once. Every meeting moves both on to doors that nobody has yet died at.
The host notes a meeting before the guest does, so the guest's number is the host's or the next.
"""

import hmac
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ce_audio.scheduler import Scheduler

from . import protocol
from .channel import Channel, Failure
from .meeting import Vigil
from .party import Pact

BEAT = b"."
BEAT_SECONDS = 15.0
SILENCE_SECONDS = 40.0
CHECK_SECONDS = 2.5
# So that someone who has said goodbye has left their door before it is tried.
PARTING_SECONDS = 1.0


@dataclass(frozen=True)
class Reports:
    """Whom a link tells."""

    present: Callable[[bool], None]
    """Given True if it is the same channel as before, so that nothing sent has been missed."""
    absent: Callable[[], None]
    message: Callable[[bytes], None]
    flooded: Callable[[], None]
    other_version: Callable[[int], None]
    relay: Callable[[bool], None]
    pact_changed: Callable[[], None]


class Link:
    def __init__(self, scheduler: Scheduler, relay: str, pact: Pact, reports: Reports, *, host: bool) -> None:
        """Follow this with `adopt` at a first meeting, and otherwise with `seek`."""
        self.present = False
        self._scheduler = scheduler
        self._relay = relay
        self._pact = pact
        self._reports = reports
        self._host = host
        self._channel: Channel | None = None
        self._met_at = 0
        self._greeted = False
        self._vigils: dict[tuple[str, int], Vigil] = {}
        # By the wall clock, which goes on while a lid is closed.
        self._heard: float | None = None
        self._sent = 0.0
        self._closed = False
        scheduler.later(CHECK_SECONDS, self._check)

    def adopt(self, channel: Channel, number: int = 0) -> None:
        if channel.their_version != protocol.VERSION:
            channel.close()
            self._reports.other_version(channel.their_version)
            return
        self._drop_channel()
        self._channel, self._met_at, self._greeted = channel, number, False
        channel.on_message, channel.on_failed = self._receive, self._failed
        if self._host:
            self._pact.meetings = number
            self._reports.pact_changed()
            self.send(BEAT)
        # In case the greeting never comes.
        self._scheduler.later(CHECK_SECONDS, self.seek)

    def seek(self) -> None:
        """Wait at just those doors where the friend may turn up."""
        number = self._pact.meetings
        if self._closed:
            doors = []
        elif self._host:
            doors = [("host", number + 1)] if self.present else [("guest", number), ("guest", number + 1)]
        else:
            doors = [("guest", number)] if self.present else [("guest", number), ("host", number)]
        for door in self._vigils.keys() - doors:
            self._vigils.pop(door).close()
        for door in doors:
            if door not in self._vigils:
                self._vigils[door] = self._vigil(*door)
            self._vigils[door].restless = not self.present

    def send(self, data: bytes) -> None:
        if self._channel:
            self._sent = time.time()
            self._channel.send(data)

    def part(self) -> None:
        """The friend has said goodbye for now."""
        self._drop_channel()
        self._heard = None
        self._scheduler.later(PARTING_SECONDS, self.seek)

    def close(self) -> None:
        self._closed = True
        self.seek()
        self._drop_channel()

    def _vigil(self, owner: str, number: int) -> Vigil:
        key = hmac.digest(self._pact.secret, f"{owner} {number}".encode(), "sha256")
        met = partial(self.adopt, number=number)
        return Vigil(self._scheduler, self._relay, key, on_met=met, on_relay=self._reports.relay)

    def _drop_channel(self) -> None:
        if self._channel:
            self._channel.close()
        self._channel, self.present = None, False

    def _receive(self, data: bytes) -> None:
        self._heard = time.time()
        if not self.present:
            self.present = True
            if not self._host:
                self._pact.meetings = self._met_at + 1
                self._reports.pact_changed()
                self.send(BEAT)
            revived, self._greeted = self._greeted, True
            self._reports.present(revived)
            self.seek()
        if data != BEAT:
            self._reports.message(data)

    def _failed(self, failure: Failure) -> None:
        if failure is Failure.FLOODED:
            self._reports.flooded()
        else:
            self._drop_channel()
            self._miss()

    def _miss(self) -> None:
        self.present, self._heard = False, None
        self.seek()
        self._reports.absent()

    def _check(self) -> None:
        if self._closed:
            return
        self._scheduler.later(CHECK_SECONDS, self._check)
        if self._heard is not None and abs(time.time() - self._heard) > SILENCE_SECONDS:
            # The channel is kept, since the library may yet reconnect it.
            self._miss()
        elif self.present and abs(time.time() - self._sent) > BEAT_SECONDS:
            self.send(BEAT)
