"""What is stored of a table, and of a place at someone else's. New fields need defaults."""

import os
from typing import Any

import msgspec
from msgspec import Struct, field

from ce_audio.storage.record import UNREADABLE, decode_setup


def new_secret() -> bytes:
    return os.urandom(32)


class _Stored(Struct, eq=False):
    def __repr__(self) -> str:
        """Without its secrets."""
        return f"{type(self).__name__}()"


class Member(_Stored):
    secret: bytes
    names: list[str]
    """Several, if people share the host's keyboard."""
    onlooker: bool = False
    host: bool = False
    """They may invite, deal, remove and close."""
    seats: list[int] = []
    """In the match in play. A player who came after its deal has none until the next."""
    heard: int = 0
    """The number of the latest chat that is not for them."""

    @property
    def name(self) -> str:
        return self.names[0]


class Invitation(_Stored):
    onlooker: bool = False
    code: str = ""
    """Empty until it can be used."""
    secret: bytes = b""
    """That of whoever has used it, and has yet to give a name."""


class TableState(_Stored, tag="Table"):
    relay: str
    plan: str
    """A stored `Setup`, for its rules and computer players."""
    members: list[Member]
    invitations: list[Invitation] = []
    hints: bool = True
    stand_ins: set[int] = set()
    match: str = ""
    """What the table and its members call the match in play."""
    record: int | None = None
    """Its number in the database."""


class MembershipState(_Stored, tag="Membership"):
    relay: str
    name: str
    secret: bytes = field(default_factory=new_secret)
    heard: int = 0
    hints: bool = True
    match: str = ""
    record: int | None = None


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
    """From the first format, in which the host was no member."""
    if old["type"] == "Visiting":
        return {**old, **old["pact"], "type": "Membership"}
    if old["type"] != "Hosting":
        return old
    members = [Member(new_secret(), old["own"], host=True, seats=list(range(len(old["own"]))))]
    for each in old["members"]:
        seats = [] if each["seat"] is None else [each["seat"]]
        members.append(Member(each["pact"]["secret"], [each["name"]], each["onlooker"], seats=seats))
    invitations = [Invitation()] * old["awaited"] + [Invitation(onlooker=True)] * old["awaited_onlookers"]
    return {**old, **msgspec.to_builtins({"type": "Table", "members": members, "invitations": invitations})}
