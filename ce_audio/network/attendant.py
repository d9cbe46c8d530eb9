"""The host's dealings with one guest: what they have been sent, and what is still due."""

import zlib

from msgspec.structs import replace

from ce_audio.engine import IllegalAction
from ce_audio.table.local import LocalTable
from ce_audio.table.packing import pack, unpack_action

from .allowance import Allowance
from .feed import Feed
from .link import Link
from .party import Member
from .protocol import MOVES_IN_A_MESSAGE, Act, Dealt, FromHost, Hello, Moves, Refusal, Terms, encode

CHATS_AT_ONCE, CHATS_A_SECOND = 10, 1.0


class Attendant:
    def __init__(self, member: Member) -> None:
        self.member = member
        self.link: Link
        self.code = ""
        """The one that they came by, in this run."""
        self.present = False
        self.asked = False
        """A `Hello` is due. No other is answered, since the answer can be long."""
        self.chat = Allowance(CHATS_AT_ONCE, CHATS_A_SECOND)
        self._feed: Feed | None = None
        self._dealt: Dealt | None = None
        self._sent = 0

    @property
    def in_step(self) -> bool:
        """Not between a new meeting and its `Hello`, when what the guest already has is unknown."""
        return self.present and self.link.present and not self.asked

    def send(self, message: FromHost) -> None:
        if self.in_step:
            self.link.send(encode(message))

    def seat_at(self, table: LocalTable, match: str) -> None:
        seat = self.member.seat
        self._feed, self._sent = Feed(table, seat, () if seat is None else (seat,)), 0
        self._dealt = Dealt(match, Terms.of(table.setup), seat, table.record.practice, self._packed(0), False)

    def go_on_from(self, hello: Hello) -> None:
        self._sent = 0
        if self._feed and self._dealt and hello.match == self._dealt.match:
            known = 0 < hello.moves <= len(self._feed.updates())
            if known and hello.checksum == checksum(self._packed(hello.moves - 1)):
                self._sent = hello.moves

    @property
    def behind(self) -> bool:
        return bool(self._feed and self._sent < len(self._feed.updates()))

    def send_moves(self) -> None:
        if not (self._feed and self._dealt and self.in_step):
            return
        made = len(self._feed.updates())
        if not self._sent:
            self.send(replace(self._dealt, more=made > 1))
        for first in range(self._sent or 1, made, MOVES_IN_A_MESSAGE):
            end = min(first + MOVES_IN_A_MESSAGE, made)
            self.send(Moves(first, list(map(self._packed, range(first, end))), end < made))
        self._sent = made

    def act(self, act: Act) -> None:
        """Raises `Unreadable`. A move that is repeated, stale or out of turn changes nothing."""
        action, seat = unpack_action(act.action), self.member.seat
        try:
            if not (self._feed and self._dealt) or seat is None or act.match != self._dealt.match:
                raise IllegalAction
            self._feed.submit(seat, act.number, action)
        except IllegalAction:
            self.send_moves()
            self.send(Refusal(act.number))

    def _packed(self, number: int) -> str:
        updates = self._feed.updates() if self._feed else ()
        return pack(updates[number], updates[number - 1].view if number else None)


def checksum(packed: str) -> int:
    return zlib.crc32(packed.encode())
