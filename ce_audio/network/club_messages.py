"""What a player may ask of a club, and its answer, as JSON. At a table they speak `protocol` instead."""

from datetime import date
from typing import Annotated

import msgspec
from msgspec import Meta

from ce_audio.engine import MAX_SEATS
from ce_audio.options.friends import MOST_ONLOOKERS, TURN_MINUTES
from ce_audio.table.daily import ROUNDS
from ce_audio.table.packing import Unreadable

from .protocol import Terms

ALONE = "alone"
"""A player's place, while they play against the computers."""
LARGEST_ANSWER = 1024 * 1024

_Word = Annotated[str, Meta(max_length=100)]
# A console names a file after it.
_Id = Annotated[str, Meta(pattern=r"^[0-9a-f]{0,32}\Z")]
_Digits = Annotated[str, Meta(pattern=r"^[0-9]{0,20}\Z")]
_Minutes = Annotated[int, Meta(ge=1, le=24 * 60)]


class _Request(msgspec.Struct, frozen=True, tag=True):
    pass


class Arrive(_Request, frozen=True):
    """Who am I, and where was I?"""


class Look(_Request, frozen=True):
    """At the lobby."""

    alone: bool = False
    """They are going to play alone."""


class Register(_Request, frozen=True):
    name: _Word
    or_like_it: bool = False
    """If it is taken, the player will have it with a word added."""


class Carry(_Request, frozen=True):
    """Without a code it asks for one. With one, this new device becomes that player's."""

    code: _Digits = ""


class Make(_Request, frozen=True):
    terms: Terms
    name: _Word = ""
    guests: Annotated[int, Meta(ge=0, lt=MAX_SEATS)] = 1
    onlookers: Annotated[int, Meta(ge=0, le=MOST_ONLOOKERS)] = 0
    hints: bool = True
    open: bool = False
    timed: bool = False
    minutes: _Minutes = TURN_MINUTES
    code_each: bool = False
    """A code is for one person, as the relay's are."""
    seed: int | None = None
    fixed: str = ""
    """A stored `Setup`, for its deal. With this or a seed, the first sitting is practice."""
    table: _Id = ""
    """One of the player's own to amend, in place of a new one."""


class Sit(_Request, frozen=True):
    """At the table with this code, or at this open one. With neither, at any, which is opened if need be."""

    code: _Digits = ""
    table: _Id = ""


class Block(_Request, frozen=True):
    name: _Word
    blocked: bool = True


class Results(_Request, frozen=True):
    """Of today's deals. A console brings its own first tries, which the club did not run."""

    day: date | None = None
    rounds: Annotated[list[str], Meta(max_length=ROUNDS)] = []
    """Both players' actions in each, with commas between."""


class Forget(_Request, frozen=True):
    """Delete all that the club holds of this player."""


Request = Arrive | Look | Register | Carry | Make | Sit | Block | Results | Forget


class Listed(msgspec.Struct, frozen=True):
    id: _Id
    name: _Word
    host: _Word
    terms: Terms
    free: int = 0
    hosted: bool = False
    in_progress: bool = False
    your_turn: bool = False
    timed: bool = False
    minutes: _Minutes = TURN_MINUTES
    players: Annotated[int, Meta(ge=0, le=MAX_SEATS)] = 0


class Answer(msgspec.Struct, frozen=True):
    refusal: _Word = ""
    """A `Happening`."""
    name: _Word = ""
    """Empty until the player has given one."""
    table: _Id = ""
    """The one to go to."""
    alone: bool = False
    code: _Digits = ""
    own: list[Listed] = []
    open: list[Listed] = []
    blocked: list[_Word] = []
    results: list[tuple[_Word, int]] = []
    """Points against `hard`, the best first."""
    today: date | None = None


_REQUESTS: "msgspec.json.Decoder[Request]" = msgspec.json.Decoder(Request)


def read_request(data: bytes) -> Request:
    """Raises `Unreadable`."""
    try:
        return _REQUESTS.decode(data)
    except (msgspec.MsgspecError, ValueError, RecursionError):
        raise Unreadable from None
