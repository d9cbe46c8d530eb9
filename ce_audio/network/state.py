"""What is stored of a table, and of a place at someone else's. New fields need defaults."""

import os
from enum import StrEnum, auto
from typing import Any

import msgspec
from msgspec import Struct, field

from ce_audio.options.friends import TURN_MINUTES
from ce_audio.storage.record import UNREADABLE, decode_setup


def new_secret() -> bytes:
    return os.urandom(32)


class StandIn(StrEnum):
    """Why a computer plays for a member, and so what ends it."""

    NONE = ""
    ABSENT = auto()
    """Their connecting."""
    SILENT = auto()
    """Their next key."""
    AWAY = auto()
    """Their saying that they are here."""


class _Stored(Struct, eq=False):
    def __repr__(self) -> str:
        """Without its secrets."""
        return f"{type(self).__name__}()"


class PastMatch(_Stored):
    match: str
    record: int
    seats: list[int]


class Member(_Stored):
    secret: bytes
    names: list[str]
    """Several, if people share the host's keyboard."""
    onlooker: bool = False
    host: bool = False
    """They may invite, deal, remove and close."""
    local: bool = False
    """Their client runs in the table's own process."""
    seats: list[int] = []
    """In the match in play. A player who came after its deal has none until the next."""
    stand_in: StandIn = StandIn.NONE
    heard: int = 0
    """The number of the latest chat that has reached them."""
    said: int = 0
    """Their own number for their latest chat, so that one which is sent again is said once."""
    finished: str = ""
    """The latest match whose end has reached them."""
    missed: list[PastMatch] = []
    old_meeting: int | None = None
    """Until they come with this protocol: the number by which their older game looks for the table."""
    muted: bool = False

    @property
    def name(self) -> str:
        return self.names[0]


class FormerMember(_Stored):
    """Kept until they have been told."""

    member: Member
    why: str
    since: float


class Invitation(_Stored):
    onlooker: bool = False
    name: str = ""
    """Of a member, if it gives them their own seat on another computer."""
    local: bool = False
    failed_tries: int = 0
    code: str = ""
    """Empty unless it can be used now."""
    secret: bytes = b""
    """That of whoever has used it, and has yet to give a name."""

    @property
    def for_new_player(self) -> bool:
        return not (self.onlooker or self.name)


class ChatLine(_Stored):
    name: str
    text: str
    number: int = 0
    """None is given until it is passed on."""


class Standings(_Stored):
    """Matches won, by name."""

    all_time: dict[str, int] = {}
    evening: dict[str, int] = {}
    latest_match: str = ""
    latest_time: float = 0


class TableState(_Stored, tag="Table"):
    relay: str
    plan: str
    """A stored `Setup`, for its rules and computer players."""
    members: list[Member]
    invitations: list[Invitation] = []
    hints: bool = True
    name: str = ""
    transit_port: int = 0
    vacant: set[int] = set()
    """The seats of those who have left the match in play."""
    match: str = ""
    """What the table and its members call the match in play."""
    record: int | None = None
    """Its number in the database."""
    in_progress: bool = False
    matches_dealt: int = 0
    standings: Standings = field(default_factory=Standings)
    chat: list[ChatLine] = []
    latest_chat: int = 0
    former: list[FormerMember] = []
    closed: bool = False
    open: bool = False
    """At a club: anyone may take a free seat."""
    timed: bool = False
    """At a club: it has a turn limit."""
    turn_minutes: int = TURN_MINUTES

    @property
    def has_phones(self) -> bool:
        return any(each.local for each in self.members[1:]) or any(each.local for each in self.invitations)


class MembershipState(_Stored, tag="Membership"):
    relay: str
    own_name: str
    secret: bytes = field(default_factory=new_secret)
    name: str = ""
    """The table's."""
    host: str = ""
    transit_port: int = 0
    heard: int = 0
    hints: bool = True
    match: str = ""
    record: int | None = None
    in_progress: bool = False
    rules: int = 0
    """A checksum of the latest that were played by, so that a change is told even a week later."""
    old_meeting: int | None = None
    server: str = ""
    """The club at which the table was reached, if that was in the relay's place."""
    left: float = 0
    """When it was given up, if the host has yet to be told."""


def read_state(data: bytes) -> TableState | MembershipState | None:
    """None if it is damaged."""
    try:
        state: TableState | MembershipState = msgspec.convert(
            _upgraded(msgspec.json.decode(data)), TableState | MembershipState
        )
        if isinstance(state, TableState):
            decode_setup(state.plan)
            return state if state.members[0].host and all(each.names for each in state.members) else None
    except (msgspec.MsgspecError, *UNREADABLE):
        return None
    return state


def _upgraded(old: dict[str, Any]) -> dict[str, Any]:
    """From the first format, in which a table lasted one sitting and its host was no member."""
    if old["type"] not in ("Hosting", "Visiting"):
        return old
    new = {**old, "name": "", "in_progress": bool(old["match"])}
    if old["type"] == "Visiting":
        return new | _pact(old) | {"type": "Membership", "own_name": old["name"]}
    own = Member(new_secret(), old["own"], host=True, local=True, seats=list(range(len(old["own"]))))
    members = [msgspec.to_builtins(own)]
    for each in old["members"]:
        seats = [] if each["seat"] is None else [each["seat"]]
        stand_in = StandIn.ABSENT if each["seat"] in old["stand_ins"] else StandIn.NONE
        members.append({**each, **_pact(each), "names": [each["name"]], "seats": seats, "stand_in": stand_in})
    return new | {
        "type": "Table",
        "name": own.name,
        "members": members,
        "invitations": [{}] * old["awaited"] + [{"onlooker": True}] * old["awaited_onlookers"],
        "vacant": set(old["stand_ins"]) - {each["seat"] for each in old["members"]},
        "matches_dealt": int(new["in_progress"]),
        # A guest takes only chat with a higher number than the last, and those were microseconds of the clock.
        "latest_chat": 2**52,
    }


def _pact(old: dict[str, Any]) -> dict[str, Any]:
    return {"secret": old["pact"]["secret"], "old_meeting": old["pact"]["meetings"]}
