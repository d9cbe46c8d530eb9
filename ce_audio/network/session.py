"""The table's dealings with one connection: who has greeted it, and how much of a match they have been sent."""

from collections.abc import Callable

from msgspec.structs import replace

from ce_audio.table.packing import checksum

from .allowance import Allowance
from .connection import Connection
from .feed import Feed
from .protocol import (
    MESSAGES_A_SECOND,
    MESSAGES_AT_ONCE,
    MOVES_IN_A_MESSAGE,
    Dealt,
    FromTable,
    Hello,
    Moves,
    encode,
)

ORDERS_AT_ONCE, ORDERS_A_SECOND = 30, 1.0


class Session:
    def __init__(self, connection: Connection, clock: Callable[[], float]) -> None:
        self.connection = connection
        self.hello: Hello | None = None
        self.present = False
        """They have been welcomed."""
        self.messages = Allowance(MESSAGES_AT_ONCE, MESSAGES_A_SECOND, clock)
        self.orders = Allowance(ORDERS_AT_ONCE, ORDERS_A_SECOND, clock)
        self._match = ""
        self._sent = 0

    def send(self, message: FromTable) -> None:
        self.connection.send(encode(message))

    def lacks_moves(self, match: str, feed: Feed) -> bool:
        return self._moves_held(match, feed) < len(feed.moves)

    def send_moves(self, feed: Feed, dealt: Dealt) -> None:
        """Those that the member does not have."""
        sent, made = self._moves_held(dealt.match, feed), len(feed.moves)
        if made and not sent:
            self.send(replace(dealt, opening=feed.moves[0], more=made > 1))
        for first in range(sent or 1, made, MOVES_IN_A_MESSAGE):
            end = min(first + MOVES_IN_A_MESSAGE, made)
            self.send(Moves(first, feed.moves[first:end], end < made, dealt.past))
        if made:
            self._match, self._sent = dealt.match, made

    def _moves_held(self, match: str, feed: Feed) -> int:
        if match == self._match:
            return self._sent
        if not (hello := self.hello) or hello.match != match:
            return 0
        if hello.finished:
            return len(feed.moves)
        known = 0 < hello.moves <= len(feed.moves) and hello.checksum == checksum(feed.moves[hello.moves - 1])
        return hello.moves if known else 0
