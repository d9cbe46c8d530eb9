"""What can happen at a table with friends. `narration.friends` puts each into words."""

from enum import StrEnum, auto


class Happening(StrEnum):
    # The table sends these, so their values are part of the protocol.
    JOINED = auto()
    WATCHING = auto()
    AWAY = auto()
    BACK = auto()
    LEFT = auto()
    REMOVED = auto()
    STAND_IN = auto()
    SEAT_TAKEN_OVER = auto()
    YOU_ARE_AWAY = auto()
    YOU_WERE_SILENT = auto()
    YOU_ARE_HERE = auto()
    TOO_SOON = auto()
    NUDGED = auto()
    YOU_NUDGED = auto()
    NOBODY_TO_NUDGE = auto()
    HINTS_OFF = auto()
    HINTS_ON = auto()
    NAMED = auto()
    WANTS_REMATCH = auto()
    TOO_MUCH_CHAT = auto()
    HELD = auto()
    HELD_FULL = auto()
    HELD_READ_ONLY = auto()
    HELD_LOCKED = auto()
    RELEASED = auto()
    UNREACHABLE = auto()
    RELAY_REFUSES = auto()
    YOU_MUST_UPDATE = auto()
    HOST_MUST_UPDATE = auto()
    GUEST_MUST_UPDATE = auto()
    GUEST_BROKEN = auto()
    CODE = auto()
    ONLOOKER_CODE = auto()
    MEMBER_CODE = auto()
    CODE_SPENT = auto()
    CODE_EXPIRED = auto()
    CODE_WITHDRAWN = auto()
    NEW_HOST = auto()
    TURN_LIMIT = auto()
    OPENED = auto()
    MADE_PRIVATE = auto()
    MUTED = auto()
    UNMUTED = auto()
    YOU_ARE_MUTED = auto()

    # And these, as its reasons for a goodbye.
    TABLE_CLOSED = auto()
    YOU_WERE_REMOVED = auto()
    YOU_MOVED = auto()

    # A club gives these for refusing.
    NOT_ADMITTED = auto()
    NAME_TAKEN = auto()
    NO_SUCH_CODE = auto()
    NO_SUCH_PLAYER = auto()
    NO_FREE_SEAT = auto()
    TOO_MANY_TRIES = auto()
    TOO_MANY_TABLES = auto()
    TOO_MANY_BLOCKED = auto()
    CLUB_FULL = auto()
    CLUB_CANNOT_SAVE = auto()
    CLUB_DIFFERS = auto()
    CLUB_UNREACHABLE = auto()
    CLUB_UNTRUSTED = auto()

    # A member's own game finds the rest.
    SAID = auto()
    RELAY_SAYS = auto()
    RELAY_LOST = auto()
    RELAY_BACK = auto()
    NO_TRANSIT = auto()
    NOT_SAVED = auto()
    SEATED = auto()
    PRACTICE = auto()
    WRONG_CODE = auto()
    NOBODY_THERE = auto()
    HOST_AWAY = auto()
    HOST_BACK = auto()
    HOST_SLOW = auto()
    HOST_BROKEN = auto()
    MOVE_REFUSED = auto()


def _between(first: Happening, end: Happening) -> dict[str, Happening]:
    every = list(Happening)
    return {each: each for each in every[every.index(first) : every.index(end)]}


FROM_TABLE = _between(Happening.JOINED, Happening.TABLE_CLOSED)
GOODBYES = _between(Happening.TABLE_CLOSED, Happening.NOT_ADMITTED)
CLUB_REFUSALS = _between(Happening.NOT_ADMITTED, Happening.SAID)


def code_news(onlooker: bool, member: str) -> Happening:
    return Happening.MEMBER_CODE if member else Happening.ONLOOKER_CODE if onlooker else Happening.CODE


class Presence(StrEnum):
    HOST = auto()
    PLAYING = auto()
    WATCHING = auto()
    WAITING = auto()
    """For a seat at the next match."""
    AWAY = auto()
    EXPECTED = auto()
    """They have not come to this sitting."""
    STOOD_IN_FOR = auto()
