"""The messages between a table and a member, as JSON. Nothing in them is trusted.

A reader ignores the fields, the kinds of message and the words that it does not know. So a release may add any
of those, with defaults, and raise only `REVISION`. Raising `VERSION` turns away every older game.
"""

from collections.abc import Sequence
from typing import Annotated, Any, get_args

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from ce_audio.engine import MAX_SEATS, MIN_SEATS, Rules
from ce_audio.options.friends import LONGEST_CHAT, MOST_ONLOOKERS, distinct_names, plain_name
from ce_audio.options.happenings import Presence
from ce_audio.options.levels import LEVEL
from ce_audio.options.setup import Setup
from ce_audio.storage.record import UNREADABLE
from ce_audio.table.packing import Unreadable

VERSION = 2
REVISION = 0
LARGEST_FROM_MEMBER = 16 * 1024
LARGEST_FROM_TABLE = 512 * 1024
MOVES_IN_A_MESSAGE = 40
MESSAGES_AT_ONCE, MESSAGES_A_SECOND = 4000, 500
MOST_MEMBERS = MAX_SEATS + MOST_ONLOOKERS

_Number = Annotated[int, Meta(ge=0, le=2**62)]
_Word = Annotated[str, Meta(max_length=100)]
_Chat = Annotated[str, Meta(max_length=LONGEST_CHAT)]
_Code = Annotated[str, Meta(pattern=r"^[0-9]{0,9}\Z")]
_Rule = _Number | bool | _Word | list[tuple[_Word, int | _Word]] | None


class _Part(msgspec.Struct, frozen=True):
    pass


class _Tagged(_Part, frozen=True, tag=True):
    pass


class Heartbeat(_Tagged, frozen=True):
    pass


class Bye(_Tagged, frozen=True):
    """For good. From a table it gives the `Happening`, and is answered with another."""

    why: _Word = ""


class Terms(_Part, frozen=True):
    rules: dict[_Word, _Rule]
    title: _Word
    names: Annotated[list[_Word], Meta(min_length=MIN_SEATS, max_length=MAX_SEATS)]
    levels: list[_Word]

    @classmethod
    def of(cls, setup: Setup) -> "Terms":
        return cls(setup.rules.as_data(), setup.title[:100], list(setup.names), list(setup.levels))

    def setup(self, seats: Sequence[int] = ()) -> Setup:
        """As it is for the people in these seats. Raises `Unreadable`."""
        people = range(len(self.names) - len(self.levels))
        try:
            rules = Rules.from_data(self.rules)
            rules.check_seats(len(self.names))
        except UNREADABLE:
            raise Unreadable from None
        if not (people and set(seats) <= set(people) and set(self.levels) <= set(LEVEL.words)):
            raise Unreadable
        title = plain_name(self.title) if self.title else ""
        elsewhere = tuple(other for other in people if other not in seats)
        return Setup(rules, distinct_names(self.names), tuple(self.levels), None, title, elsewhere)


# From a member.


class Hello(_Tagged, frozen=True):
    """The first on each connection: what the member already has, so that it is sent only the rest."""

    name: _Word
    version: _Number
    revision: _Number = 0
    match: _Word = ""
    finished: bool = False
    moves: _Number = 0
    checksum: _Number = 0
    """Of the last of those, in case the table lost some with a damaged file."""
    heard: _Number = 0
    copy: bool = True
    """Whether they store their own copy of each match."""
    fresh: bool = True
    """They have just sat down, and have not merely been reconnected."""


class Received(_Tagged, frozen=True):
    """The latest chat, and the latest end of a match, which the table need keep no longer."""

    heard: _Number
    finished: _Word


class Act(_Tagged, frozen=True):
    """It names no seat, since a member has only their own."""

    match: _Word
    number: _Number
    action: _Word


class Intend(_Tagged, frozen=True):
    """A half-made move, from a member who has no copy to keep it in."""

    intent: _Word


class Say(_Tagged, frozen=True):
    text: _Chat
    number: _Number


class Deal(_Tagged, frozen=True):
    """The rules and computer players of a new match. From a guest it is only a wish for one."""

    terms: Terms
    now: bool = True


class Order(_Tagged, frozen=True):
    what: _Word
    """The English name of the command."""
    name: _Word = ""


# From a table.


class Person(_Part, frozen=True):
    name: _Word
    presence: _Word
    onlooker: bool = False
    host: bool = False
    wins: _Number = 0
    wins_this_evening: _Number = 0


class Code(_Part, frozen=True):
    digits: _Code
    """Empty unless it can be used now."""
    onlooker: bool = False
    name: _Word = ""


class Roster(_Tagged, frozen=True):
    you: _Word
    table: _Word
    people: Annotated[list[Person], Meta(min_length=1, max_length=MOST_MEMBERS)]
    awaited: _Number = 0
    hints: bool = True
    host: bool = False
    codes: Annotated[list[Code], Meta(max_length=2 * MOST_MEMBERS)] = []
    stand_in: _Word = ""
    held: _Word = ""
    """The `Happening` that says why nothing can be saved."""
    revision: _Number = 0
    dealt: bool = False
    """This sitting has had a match, so the next is dealt only when the host asks."""

    @property
    def players(self) -> list[Person]:
        return [each for each in self.people if not each.onlooker]

    @property
    def expected(self) -> list[str]:
        """The players who have not come to this sitting, and would not be dealt in."""
        return [each.name for each in self.players if each.presence == Presence.EXPECTED]

    @property
    def getting_codes(self) -> bool:
        return not all(each.digits for each in self.codes)

    def plain(self) -> "Roster":
        people = [replace(each, name=plain_name(each.name)) for each in self.people]
        codes = [replace(each, name=each.name and plain_name(each.name)) for each in self.codes]
        return replace(
            self, you=plain_name(self.you), table=plain_name(self.table), people=people, codes=codes
        )


class Welcome(_Tagged, frozen=True):
    """Follows the first `Roster`. Then come the missed matches, the missed chat and the match in play."""

    terms: Terms
    more: bool = False
    """Here and below: moves that have already been made are still to come."""
    known: bool = True
    """Whether the table still has the member's match."""
    chats: _Number = 0


class Plan(_Tagged, frozen=True):
    """The terms of the next match have changed."""

    terms: Terms


class Dealt(_Tagged, frozen=True):
    match: _Word
    terms: Terms
    seats: Annotated[list[_Number], Meta(max_length=MAX_SEATS)]
    practice: bool = False
    opening: str = ""
    more: bool = False
    told: _Number = 0
    """How many of its moves are not to be told."""
    past: bool = False
    """Here and below: it ended while the member was away, so only its result is told."""
    intent: _Word = ""


class Moves(_Tagged, frozen=True):
    first: _Number
    moves: Annotated[list[str], Meta(max_length=MOVES_IN_A_MESSAGE)]
    more: bool = False
    past: bool = False


class Refusal(_Tagged, frozen=True):
    number: _Number


class Said(_Tagged, frozen=True):
    number: _Number
    name: _Word
    text: _Chat


class Notice(_Tagged, frozen=True):
    what: _Word
    name: _Word = ""
    code: _Code = ""
    number: _Number = 0
    """Of the member's own chat, if it is about one."""


FromMember = Hello | Received | Act | Intend | Say | Deal | Order | Bye | Heartbeat
FromTable = Roster | Welcome | Plan | Dealt | Moves | Refusal | Said | Notice | Bye | Heartbeat
_FROM_MEMBER: "msgspec.json.Decoder[FromMember]" = msgspec.json.Decoder(FromMember)
_FROM_TABLE: "msgspec.json.Decoder[FromTable]" = msgspec.json.Decoder(FromTable)
_KNOWN = {kind.__name__ for kind in get_args(FromMember | FromTable)}


class _AnyKind(_Part, frozen=True):
    type: _Word


def encode(message: FromMember | FromTable) -> bytes:
    return msgspec.json.encode(message)


def from_member(data: bytes) -> FromMember:
    message: FromMember = _decode(_FROM_MEMBER, data, LARGEST_FROM_MEMBER)
    return message


def from_table(data: bytes) -> FromTable:
    message: FromTable = _decode(_FROM_TABLE, data, LARGEST_FROM_TABLE)
    return message


def _decode(decoder: "msgspec.json.Decoder[Any]", data: bytes, largest: int) -> Any:
    """Raises `Unreadable`. A kind of message from a later release does no more than a heartbeat."""
    if len(data) > largest:
        raise Unreadable
    try:
        return (
            decoder.decode(data) if msgspec.json.decode(data, type=_AnyKind).type in _KNOWN else Heartbeat()
        )
    except (msgspec.MsgspecError, ValueError, RecursionError):
        raise Unreadable from None
