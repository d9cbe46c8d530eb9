"""The messages between a table and a member, as JSON. Their types bound their nesting, and nothing is trusted."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from ce_audio.engine import MAX_SEATS, MIN_SEATS, Rules
from ce_audio.options.friends import LONGEST_CHAT, MOST_ONLOOKERS, distinct_names, plain_name
from ce_audio.options.happenings import Happening, Presence
from ce_audio.options.setup import Setup
from ce_audio.storage.record import UNREADABLE
from ce_audio.table.packing import Unreadable

VERSION = 2
LARGEST_FROM_MEMBER = 16 * 1024
LARGEST_FROM_TABLE = 512 * 1024
MOVES_IN_A_MESSAGE = 40
MESSAGES_AT_ONCE, MESSAGES_A_SECOND = 2000, 500

_Number = Annotated[int, Meta(ge=0, le=2**62)]
_Word = Annotated[str, Meta(max_length=100)]
_Chat = Annotated[str, Meta(max_length=LONGEST_CHAT)]
_Code = Annotated[str, Meta(pattern=r"^[0-9]{0,9}\Z")]
_Rule = _Number | bool | _Word | list[tuple[_Word, int | _Word]] | None
_Message = TypeVar("_Message")
Orders = Literal["invite", "invite onlooker", "start", "hints on", "hints off", "stand in", "remove"]


class _Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class _Tagged(_Part, frozen=True, tag=True):
    pass


class Hello(_Tagged, frozen=True):
    """The first on each connection: what the member already has, so that it is sent only the rest."""

    name: _Word
    match: _Word = ""
    moves: _Number = 0
    checksum: _Number = 0
    """Of the last of those, in case the host lost some to a power cut."""
    heard: _Number = 0
    copy: bool = True
    """Whether they store their own copy of each match."""


class Act(_Tagged, frozen=True):
    """It names no seat, since a member has only their own."""

    match: _Word
    number: _Number
    action: _Word


class Say(_Tagged, frozen=True):
    text: _Chat


class Order(_Tagged, frozen=True):
    what: Orders
    name: _Word = ""


class Bye(_Tagged, frozen=True):
    how: Literal["for good", "removed"]


class Heartbeat(_Tagged, frozen=True):
    pass


class Terms(_Part, frozen=True):
    rules: dict[_Word, _Rule]
    title: _Word
    names: Annotated[list[_Word], Meta(min_length=MIN_SEATS, max_length=MAX_SEATS)]
    levels: list[Literal["easy", "normal", "hard"]]

    @classmethod
    def of(cls, setup: Setup) -> "Terms":
        return cls(setup.rules.as_data(), setup.title[:100], list(setup.names), list(setup.levels))  # type: ignore[arg-type]

    def setup(self, seats: Sequence[int]) -> Setup:
        """As it is for the people in these seats. Raises `Unreadable`."""
        people = range(len(self.names) - len(self.levels))
        try:
            rules = Rules.from_data(self.rules)
            rules.check_seats(len(self.names))
        except UNREADABLE:
            raise Unreadable from None
        if not people or not set(seats) <= set(people):
            raise Unreadable
        title = plain_name(self.title) if self.title else ""
        elsewhere = tuple(other for other in people if other not in seats)
        return Setup(rules, distinct_names(self.names), tuple(self.levels), None, title, elsewhere)


class Deal(_Tagged, frozen=True):
    """The rules and computer players of a new match. From a guest it is only a wish for one."""

    terms: Terms


class Person(_Part, frozen=True):
    name: _Word
    presence: Presence
    onlooker: bool


class Code(_Part, frozen=True):
    digits: _Code
    """Empty until it can be used."""
    onlooker: bool


class Roster(_Tagged, frozen=True):
    you: _Word
    people: Annotated[list[Person], Meta(min_length=1, max_length=MAX_SEATS + MOST_ONLOOKERS)]
    awaited: _Number
    hints: bool
    host: bool
    codes: Annotated[list[Code], Meta(max_length=MAX_SEATS + MOST_ONLOOKERS)]

    @property
    def players(self) -> int:
        return sum(not each.onlooker for each in self.people)

    @property
    def onlookers(self) -> int:
        return len(self.people) - self.players + sum(each.onlooker for each in self.codes)

    @property
    def getting_codes(self) -> bool:
        return not all(each.digits for each in self.codes)

    def plain(self) -> "Roster":
        people = [replace(each, name=plain_name(each.name)) for each in self.people]
        return replace(self, you=plain_name(self.you), people=people)


class Welcome(_Tagged, frozen=True):
    """Ends the answer to `Hello`, but for the moves."""

    terms: Terms
    more: bool
    """Here and below: moves that have already been made are still to come."""


class Dealt(_Tagged, frozen=True):
    match: _Word
    terms: Terms
    seats: Annotated[list[_Number], Meta(max_length=MAX_SEATS)]
    practice: bool
    opening: str = ""
    more: bool = False
    told: _Number = 0
    """How many of its moves are not to be told."""


class Moves(_Tagged, frozen=True):
    first: _Number
    moves: Annotated[list[str], Meta(max_length=MOVES_IN_A_MESSAGE)]
    more: bool


class Refusal(_Tagged, frozen=True):
    number: _Number


class Said(_Tagged, frozen=True):
    number: _Number
    name: _Word
    text: _Chat


class Notice(_Tagged, frozen=True):
    what: Happening
    name: _Word = ""
    code: _Code = ""


FromMember = Hello | Act | Say | Deal | Order | Bye | Heartbeat
FromTable = Roster | Welcome | Dealt | Moves | Refusal | Said | Notice | Bye | Heartbeat
_FROM_MEMBER: "msgspec.json.Decoder[FromMember]" = msgspec.json.Decoder(FromMember)
_FROM_TABLE: "msgspec.json.Decoder[FromTable]" = msgspec.json.Decoder(FromTable)


def encode(message: FromMember | FromTable) -> bytes:
    return msgspec.json.encode(message)


def from_member(data: bytes) -> FromMember:
    return _decode(_FROM_MEMBER, data, LARGEST_FROM_MEMBER)


def from_table(data: bytes) -> FromTable:
    return _decode(_FROM_TABLE, data, LARGEST_FROM_TABLE)


def _decode(decoder: "msgspec.json.Decoder[_Message]", data: bytes, largest: int) -> _Message:
    if len(data) > largest:
        raise Unreadable
    try:
        return decoder.decode(data)
    except (msgspec.MsgspecError, ValueError, RecursionError):
        raise Unreadable from None
