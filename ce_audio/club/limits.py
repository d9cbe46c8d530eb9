"""How much a club holds, for how long, and how much one address may ask of it."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from ipaddress import IPv6Address, ip_address, ip_network

from ce_audio.web.limits import GUESSES_AT_ONCE, SECONDS_A_GUESS, Bucket, Effort

DAY = 24 * 3600
MOST_CONNECTIONS, MOST_FROM_AN_ADDRESS = 5000, 100
MOST_TABLES, MOST_OWN_TABLES = 5000, 20
MOST_LISTED = 30
"""Of the open tables, and of the day's results."""
MOST_BLOCKED = 200
MOST_MATCHES = 1000
"""Of those that one player has played alone."""
MOST_UNSENT_BYTES = 2 * 1024 * 1024
CARRY_SECONDS = 600
UNUSED_TABLE_SECONDS, TABLE_SECONDS, PLAYER_SECONDS = 7 * DAY, 90 * DAY, 400 * DAY
"""Since anyone came. A table is unused if it has never had a match."""
WORK_AT_ONCE, WORK_A_SECOND = 3000, 250
"""Milliseconds of the server's own thread, for one address."""
_MOST_ADDRESSES = 50_000


class ByAddress:
    """An allowance for each address. Past a great many, the one that came first is forgotten."""

    def __init__(self, at_once: int, a_second: float, clock: Callable[[], float]) -> None:
        self._new = partial(Bucket, at_once, a_second, clock)
        self._buckets: dict[str, Bucket] = {}

    def __getitem__(self, address: str) -> Bucket:
        if address not in self._buckets:
            if len(self._buckets) >= _MOST_ADDRESSES:
                del self._buckets[next(iter(self._buckets))]
            self._buckets[address] = self._new()
        return self._buckets[address]


class Allowances:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.guesses = ByAddress(GUESSES_AT_ONCE, 1 / SECONDS_A_GUESS, clock)
        self.names = ByAddress(50, 1 / 120, clock)
        self.requests = ByAddress(400, 10, clock)


class LimitedEffort(Effort):
    """An address that has had more than its share is not read from for a while."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._work = ByAddress(WORK_AT_ONCE, WORK_A_SECOND, clock)

    @contextmanager
    def counting(self, address: str) -> Iterator[None]:
        began = time.thread_time()
        try:
            yield
        finally:
            self._work[address].charge((time.thread_time() - began) * 1000)

    async def wait_turn(self, address: str) -> None:
        # Messages that came together would otherwise be served before anyone else's.
        await asyncio.sleep(0)
        while self._work[address].empty:
            await asyncio.sleep(0.1)


def household(address: str) -> str:
    """Whoever has one IPv6 address has the whole network round it. Raises `ValueError`."""
    parsed = ip_address(address)
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return str(parsed)
