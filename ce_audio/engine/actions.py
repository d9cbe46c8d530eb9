"""What a player can do, and the phases in which they can do it."""

from dataclasses import dataclass
from enum import Enum, auto

from .cards import Card, Rank, Suit


class Phase(Enum):
    PLAY = auto()
    NAME_SUIT = auto()
    ROUND_OVER = auto()
    MATCH_OVER = auto()


@dataclass(frozen=True, slots=True)
class Play:
    """Play a card. `last` calls "last card".

    A wild needs its `suit`, unless it is the last card or another can be added to it. A suit ends the play.
    """

    card: Card
    suit: Suit | None = None
    last: bool = False


@dataclass(frozen=True, slots=True)
class _Bare:
    """Shared, since making each dataclass slows every launch."""


class Draw(_Bare):
    """Take a pending penalty or skip; or draw one freely; or, when stuck, draw and then play or pass."""

    __slots__ = ()


class Keep(_Bare):
    """End the turn without playing the card just drawn."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Done:
    """End a play to which another card could be added. `last` calls "last card"."""

    last: bool = False


@dataclass(frozen=True, slots=True)
class NameSuit:
    """Name the suit for a wild that is already down."""

    suit: Suit


@dataclass(frozen=True, slots=True)
class Demand:
    """Name a rank, or none, for a `demand` card that is already down."""

    rank: Rank | None = None


class NextRound(_Bare):
    """Deal the next round."""

    __slots__ = ()


Action = Play | Draw | Keep | Done | NameSuit | Demand | NextRound
