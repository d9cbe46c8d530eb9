"""What each side stores, so that it can go back to its table. A stored format: new fields need defaults."""

import msgspec

from ce_audio.storage.party_file import PartyFile


class Pact(msgspec.Struct):
    """What two games agreed at their first meeting, and the number of their latest."""

    secret: bytes
    meetings: int = 0

    def __repr__(self) -> str:
        return "Pact()"


class Member(msgspec.Struct, eq=False):
    pact: Pact
    onlooker: bool
    name: str = ""
    seat: int | None = None
    """In the match in play. A player who came after its deal has none until the next."""
    joined: int = 0
    """The number of the latest chat before they came."""


class Hosting(msgspec.Struct, tag=True):
    relay: str
    plan: str
    """A stored `Setup`, for its rules and computer players."""
    own: list[str]
    """The people at the host's keyboard."""
    awaited: int
    """Players who have a code, and have yet to come."""
    awaited_onlookers: int = 0
    hints: bool = True
    members: list[Member] = []
    stand_ins: set[int] = set()
    match: str = ""
    """What both sides call the match in play."""
    record: int | None = None
    """Its number in the database."""


class Visiting(msgspec.Struct, tag=True):
    relay: str
    pact: Pact
    name: str
    heard: int = 0
    """The number of the latest chat."""
    hints: bool = True
    match: str = ""
    record: int | None = None


def read_party(file: PartyFile) -> Hosting | Visiting | None:
    """None if it is damaged."""
    try:
        party: Hosting | Visiting = msgspec.json.decode(file.read(), type=Hosting | Visiting)
    except (msgspec.MsgspecError, ValueError, RecursionError):
        return None
    return party
