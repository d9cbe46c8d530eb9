"""What a player can do, and the phases in which they can do it."""

from dataclasses import dataclass
from enum import Enum, auto

from .cards import Card, Suit


class Phase(Enum):
    PLAY = auto()
    NAME_SUIT = auto()
    ROUND_OVER = auto()
    MATCH_OVER = auto()


@dataclass(frozen=True, slots=True)
class Play:
    """Play a card. A wild needs its `suit`, unless it is the last card. `last` calls "last card"."""

    card: Card
    suit: Suit | None = None
    last: bool = False


@dataclass(frozen=True, slots=True)
class Draw:
    """Take a pending penalty; or draw one freely; or, when stuck, draw and then play or pass."""


@dataclass(frozen=True, slots=True)
class NameSuit:
    """Name the suit for a wild that is already down: one just drawn, or one that went out in Countdown."""

    suit: Suit


@dataclass(frozen=True, slots=True)
class NextRound:
    """Deal the next round."""


Action = Play | Draw | NameSuit | NextRound
