"""The table's dealings with one member: their connection, and how much of the match they have been sent."""

from collections.abc import Callable

from msgspec.structs import replace

from .allowance import Allowance
from .connection import Connection
from .feed import Feed, checksum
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

CHATS_AT_ONCE, CHATS_A_SECOND = 10, 1.0


class Session:
    def __init__(self, connection: Connection, clock: Callable[[], float]) -> None:
        self.connection = connection
        self.hello: Hello | None = None
        self.messages = Allowance(MESSAGES_AT_ONCE, MESSAGES_A_SECOND, clock)
        self.chat = Allowance(CHATS_AT_ONCE, CHATS_A_SECOND, clock)
        self._match = ""
        self._sent = 0

    def send(self, message: FromTable) -> None:
        self.connection.send(encode(message))

    def go_on_from(self, hello: Hello, dealt: Dealt, feed: Feed) -> bool:
        """Leave out the moves that the member has. True if there are others."""
        known = hello.match == dealt.match and 0 < hello.moves <= len(feed.moves)
        if known and hello.checksum == checksum(feed.moves[hello.moves - 1]):
            self._match, self._sent = dealt.match, hello.moves
        return self._sent < len(feed.moves)

    def send_moves(self, dealt: Dealt, feed: Feed) -> None:
        if not (made := len(feed.moves)):
            return
        if self._match != dealt.match:
            self._match, self._sent = dealt.match, 1
            self.send(replace(dealt, opening=feed.moves[0], more=made > 1))
        for first in range(self._sent, made, MOVES_IN_A_MESSAGE):
            end = min(first + MOVES_IN_A_MESSAGE, made)
            self.send(Moves(first, feed.moves[first:end], end < made))
        self._sent = made
