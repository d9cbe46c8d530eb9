"""Suits, ranks and cards."""

from enum import IntEnum
from typing import NamedTuple, cast


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def code(self) -> str:
        return "CDHS"[self]


class Rank(IntEnum):
    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    @property
    def code(self) -> str:
        return {1: "A", 11: "J", 12: "Q", 13: "K"}.get(self) or str(self.value)


class _Blank(IntEnum):
    """Stand-ins for a rank or a suit. They are kept out of those enums, which programs loop over."""

    NO_RANK = 0
    NO_SUIT = 4
    JOKER = 14

    @property
    def code(self) -> str:
        return "JK" if self is _Blank.JOKER else ""


class Card(NamedTuple):
    """A card. Two copies from two decks are equal. A joker's rank and suit are those of no other card."""

    rank: Rank
    suit: Suit

    @classmethod
    def from_code(cls, code: str) -> "Card":
        """The card written as `str` writes it, such as `QH`, `10S` or `JK`, in either case."""
        try:
            return _BY_CODE[code.upper()]
        except KeyError:
            raise ValueError(f"not a card code: {code!r}") from None

    @property
    def is_joker(self) -> bool:
        return self == JOKER

    @property
    def value(self) -> int:
        """What the card costs under the presets. `Rules.value` knows any rules."""
        return _VALUES[self.rank]

    def __str__(self) -> str:
        return self.rank.code + self.suit.code

    def __repr__(self) -> str:
        return f"<Card {self}>"


DECK: tuple[Card, ...] = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
JOKER = Card(cast(Rank, _Blank.JOKER), cast(Suit, _Blank.NO_SUIT))
NO_RANK = cast(Rank, _Blank.NO_RANK)
_BY_CODE = {str(card): card for card in (*DECK, JOKER)}
_VALUES = {rank: min(rank.value, 10) for rank in Rank} | {Rank.EIGHT: 50, JOKER.rank: 50}
