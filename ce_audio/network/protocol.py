"""The messages between a host and a guest, as JSON. Their types bound their nesting, and nothing is trusted."""

from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta

from ce_audio.engine import MAX_SEATS, MIN_SEATS, Rules
from ce_audio.options.friends import LONGEST_CHAT, MOST_ONLOOKERS, distinct_names, plain_name
from ce_audio.options.happenings import Happening, Presence
from ce_audio.options.setup import Setup
from ce_audio.storage.record import UNREADABLE
from ce_audio.table.packing import Unreadable

VERSION = 1
LARGEST_FROM_GUEST = 4 * 1024
LARGEST_FROM_HOST = 512 * 1024
MOVES_IN_A_MESSAGE = 40

_Number = Annotated[int, Meta(ge=0, le=2**62)]
_Word = Annotated[str, Meta(max_length=100)]
_Chat = Annotated[str, Meta(max_length=LONGEST_CHAT)]
_Rule = _Number | bool | _Word | list[tuple[_Word, _Number | _Word]] | None
_Message = TypeVar("_Message")


class _Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class _Tagged(_Part, frozen=True, tag=True):
    pass


class Hello(_Tagged, frozen=True):
    """The answer to `Who`: what the guest already has, so that it is sent only the rest."""

    name: _Word
    match: _Word = ""
    moves: _Number = 0
    checksum: _Number = 0
    """Of the last of those, in case the host lost some to a power cut."""
    heard: _Number = 0


class Act(_Tagged, frozen=True):
    """It names no seat, since a guest has only its own."""

    match: _Word
    number: _Number
    action: _Word


class Say(_Tagged, frozen=True):
    text: _Chat


class Rematch(_Tagged, frozen=True):
    pass


class Bye(_Tagged, frozen=True):
    how: Literal["for now", "for good", "removed"]


class Who(_Tagged, frozen=True):
    pass


class Terms(_Part, frozen=True):
    rules: dict[_Word, _Rule]
    title: _Word
    names: Annotated[list[_Word], Meta(min_length=MIN_SEATS, max_length=MAX_SEATS)]
    levels: list[Literal["easy", "normal", "hard"]]

    @classmethod
    def of(cls, setup: Setup) -> "Terms":
        return cls(setup.rules.as_data(), setup.title[:100], list(setup.names), list(setup.levels))  # type: ignore[arg-type]

    def setup(self, seat: int | None) -> Setup:
        """As it is for the guest in this seat, or for an onlooker. Raises `Unreadable`."""
        people = range(len(self.names) - len(self.levels))
        try:
            rules = Rules.from_data(self.rules)
            rules.check_seats(len(self.names))
        except UNREADABLE:
            raise Unreadable from None
        if not people or seat not in (None, *people):
            raise Unreadable
        title = plain_name(self.title) if self.title else ""
        elsewhere = tuple(other for other in people if other != seat)
        return Setup(rules, distinct_names(self.names), tuple(self.levels), None, title, elsewhere)


class Person(_Part, frozen=True):
    name: _Word
    presence: Presence


class Roster(_Tagged, frozen=True):
    you: _Word
    people: Annotated[list[Person], Meta(min_length=1, max_length=MAX_SEATS + MOST_ONLOOKERS)]
    awaited: _Number
    hints: bool


class Welcome(_Tagged, frozen=True):
    """Ends the answer to `Hello`, but for the moves."""

    terms: Terms
    more: bool
    """Here and below: moves that have already been made are still to come."""


class Dealt(_Tagged, frozen=True):
    match: _Word
    terms: Terms
    seat: _Number | None
    practice: bool
    opening: str
    more: bool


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


FromGuest = Hello | Act | Say | Rematch | Bye
FromHost = Who | Roster | Welcome | Dealt | Moves | Refusal | Said | Notice | Bye
_FROM_GUEST: "msgspec.json.Decoder[FromGuest]" = msgspec.json.Decoder(FromGuest)
_FROM_HOST: "msgspec.json.Decoder[FromHost]" = msgspec.json.Decoder(FromHost)


def encode(message: FromGuest | FromHost) -> bytes:
    return msgspec.json.encode(message)


def from_guest(data: bytes) -> FromGuest:
    return _decode(_FROM_GUEST, data, LARGEST_FROM_GUEST)


def from_host(data: bytes) -> FromHost:
    return _decode(_FROM_HOST, data, LARGEST_FROM_HOST)


def _decode(decoder: "msgspec.json.Decoder[_Message]", data: bytes, largest: int) -> _Message:
    if len(data) > largest:
        raise Unreadable
    try:
        return decoder.decode(data)
    except (msgspec.MsgspecError, ValueError, RecursionError):
        raise Unreadable from None
