"""Where two games meet: the first time at a code that is read out, and later at codes made from a secret."""

import hmac
import secrets
from collections.abc import Callable, Collection
from functools import partial
from random import uniform

from ce_audio.scheduler import Scheduler

from .channel import Channel, Failure

PLACE_DIGITS = 4
FIRST_MEETING_SECONDS = 10.0
ANSWER_SECONDS = 4.0
FIRST_WAIT, LONGEST_WAIT = 4.0, 60.0
MOST_PLACES = 50


def new_code(in_use: Collection[str]) -> str:
    while True:
        code = str(10**8 + secrets.randbelow(9 * 10**8))
        if all(code[:PLACE_DIGITS] != other[:PLACE_DIGITS] for other in in_use):
            return code


def meet_at(scheduler: Scheduler, relay: str, code: str) -> Channel:
    return Channel(scheduler, relay, f"{code[:PLACE_DIGITS]}-{code[PLACE_DIGITS:]}", FIRST_MEETING_SECONDS)


class Vigil:
    """Waits for a friend at one door, which is a row of meeting places that only the two of them can name.

    A game that dies spoils its place for a quarter of an hour, so each side takes the first that is sound.
    Places recover, so a side that is `restless` begins the row again now and then.
    """

    def __init__(
        self,
        scheduler: Scheduler,
        relay: str,
        key: bytes,
        *,
        on_met: Callable[[Channel], None],
        on_relay: Callable[[bool], None],
    ) -> None:
        """`on_relay` is told whether the relay could be reached, at each try."""
        self.restless = False
        self._scheduler = scheduler
        self._relay = relay
        self._key = key
        self._on_met = on_met
        self._on_relay = on_relay
        self._wait = FIRST_WAIT
        self._channel: Channel | None = None
        self._closed = False
        self._try(0)

    def close(self) -> None:
        self._closed = True
        if self._channel:
            self._channel.close()

    def _try(self, place: int) -> None:
        if self._closed:
            return
        digest = hmac.digest(self._key, str(place).encode(), "sha256")
        code = f"{int.from_bytes(digest[:8])}-{digest[8:].hex()}"
        channel = self._channel = Channel(self._scheduler, self._relay, code, ANSWER_SECONDS)
        channel.on_reached = partial(self._on_relay, True)
        channel.on_met = partial(self._met, channel)
        channel.on_failed = partial(self._failed, place)
        self._begin_again_later(channel)

    def _met(self, channel: Channel) -> None:
        self._channel = None
        # Usually it is closed by then, since they will have agreed on new doors.
        self._try_later()
        self._on_met(channel)

    def _failed(self, place: int, failure: Failure) -> None:
        self._channel = None
        if failure is Failure.UNREACHABLE:
            self._on_relay(False)
        if failure is Failure.UNREACHABLE or place == MOST_PLACES:
            self._try_later()
        else:
            self._try(place + 1)

    def _try_later(self) -> None:
        self._scheduler.later(self._wait, partial(self._try, 0))
        self._wait = min(self._wait * 1.5, LONGEST_WAIT)

    def _begin_again_later(self, channel: Channel) -> None:
        channel.after(self._wait * uniform(1, 1.5), partial(self._begin_again, channel))

    def _begin_again(self, channel: Channel) -> None:
        if channel is not self._channel or channel.answering or self._closed:
            return
        if not self.restless:
            self._begin_again_later(channel)
        else:
            channel.close()
            self._wait = min(self._wait * 1.5, LONGEST_WAIT)
            self._channel = None
            # The place must be free again before it is tried, or this game would meet its own claim.
            channel.after_closing(partial(self._try, 0))
