"""Suits, ranks and cards."""

from enum import IntEnum
from typing import NamedTuple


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


class Card(NamedTuple):
    """A card. Two copies from two decks are equal."""

    rank: Rank
    suit: Suit

    @classmethod
    def from_code(cls, code: str) -> "Card":
        """The card written as `str` writes it, such as `QH` or `10S`, in either case."""
        try:
            return _BY_CODE[code.upper()]
        except KeyError:
            raise ValueError(f"not a card code: {code!r}") from None

    @property
    def value(self) -> int:
        """What the card costs when it is left in a hand."""
        return _VALUES[self.rank]

    def __str__(self) -> str:
        return self.rank.code + self.suit.code

    def __repr__(self) -> str:
        return f"<Card {self}>"


DECK: tuple[Card, ...] = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
_BY_CODE = {str(card): card for card in DECK}
_VALUES = {rank: 50 if rank is Rank.EIGHT else min(rank.value, 10) for rank in Rank}
