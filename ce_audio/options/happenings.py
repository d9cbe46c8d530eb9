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
    HINTS_OFF = auto()
    HINTS_ON = auto()
    WANTS_REMATCH = auto()
    TOO_MUCH_CHAT = auto()
    NOT_SAVED = auto()
    UNREACHABLE = auto()
    YOU_MUST_UPDATE = auto()
    CODE = auto()
    ONLOOKER_CODE = auto()
    CODE_SPENT = auto()
    GUEST_MUST_UPDATE = auto()
    GUEST_BROKEN = auto()

    SAID = auto()
    RELAY_LOST = auto()
    RELAY_BACK = auto()
    SEATED = auto()
    PRACTICE = auto()
    WRONG_CODE = auto()
    NOBODY_THERE = auto()
    HOST_MUST_UPDATE = auto()
    HOST_AWAY = auto()
    HOST_BACK = auto()
    HOST_SLOW = auto()
    HOST_BROKEN = auto()
    MOVE_REFUSED = auto()
    TABLE_CLOSED = auto()
    YOU_WERE_REMOVED = auto()


PASSED_ON = tuple(Happening)[: tuple(Happening).index(Happening.SAID)]


class Presence(StrEnum):
    HOST = auto()
    PLAYING = auto()
    WATCHING = auto()
    WAITING = auto()
    """For a seat at the next match."""
    AWAY = auto()
    STOOD_IN_FOR = auto()
