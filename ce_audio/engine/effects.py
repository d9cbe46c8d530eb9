"""What a card can do, and the groups of cards that a rule can name.

Both have a notation in English, which `str` writes and `parse` reads. It is a stored format, not wording.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum

from .cards import JOKER, Card, Rank, Suit
from .errors import InvalidRules, RulesProblem

MAX_PENALTY = 99


class EffectKind(StrEnum):
    WILD = "wild"
    SKIP = "skip"
    REVERSE = "reverse"
    AGAIN = "again"
    DRAW = "draw"
    CANCEL = "cancel"
    PLAIN = "plain"


@dataclass(frozen=True, slots=True)
class Effect:
    kind: EffectKind
    count: int = 0
    """The cards owed for a `DRAW`."""

    @classmethod
    def parse(cls, text: str) -> "Effect":
        """The effect written as `skip` or `draw 2`, in any case and spacing."""
        try:
            return _EFFECTS[_tidy(text)]
        except KeyError:
            raise InvalidRules("cards", RulesProblem.UNKNOWN_EFFECT, given=text) from None

    def __str__(self) -> str:
        return f"{self.kind} {self.count}" if self.kind is EffectKind.DRAW else self.kind.value


class Colour(StrEnum):
    BLACK = "black"
    RED = "red"

    @property
    def suits(self) -> tuple[Suit, Suit]:
        return (Suit.CLUBS, Suit.SPADES) if self is Colour.BLACK else (Suit.DIAMONDS, Suit.HEARTS)


@dataclass(frozen=True, slots=True)
class CardGroup:
    """A rank, or those of it in one `colour` or one `suit`. With no rank, the jokers."""

    rank: Rank | None
    colour: Colour | None = None
    suit: Suit | None = None

    @classmethod
    def parse(cls, text: str) -> "CardGroup":
        """The group written as `8`, `black jack`, `queen of spades` or `joker`, in any case and spacing."""
        try:
            return _GROUPS[_tidy(text)]
        except KeyError:
            raise InvalidRules("cards", RulesProblem.UNKNOWN_CARDS, given=text) from None

    @classmethod
    def covering(cls, cards: Iterable[Card]) -> tuple["CardGroup", ...]:
        """The fewest groups that hold just these cards, by rank."""
        left, groups = set(cards), []
        for group in CARD_GROUPS:
            if left.issuperset(group.cards):
                left.difference_update(group.cards)
                groups.append(group)
        return tuple(groups)

    @property
    def cards(self) -> tuple[Card, ...]:
        if self.rank is None:
            return (JOKER,)
        suits: Collection[Suit] = self.colour.suits if self.colour else tuple(Suit)
        return tuple(Card(self.rank, suit) for suit in suits if self.suit in (None, suit))

    def __str__(self) -> str:
        if self.rank is None:
            return "joker"
        rank = self.rank.code if self.rank.code.isdigit() else self.rank.name.lower()
        if self.suit is not None:
            return f"{rank} of {self.suit.name.lower()}"
        return f"{self.colour} {rank}" if self.colour else rank


def _tidy(text: object) -> str:
    return " ".join(str(text).lower().split())


def _groups_of(rank: Rank) -> list[CardGroup]:
    by_colour = [CardGroup(rank, colour) for colour in Colour]
    return [CardGroup(rank), *by_colour, *(CardGroup(rank, suit=suit) for suit in Suit)]


CARD_GROUPS: tuple[CardGroup, ...] = (
    *(group for rank in Rank for group in _groups_of(rank)),
    CardGroup(None),
)
"""Every group, by rank, with a wider one before those inside it."""
_GROUPS = {str(group): group for group in CARD_GROUPS}
_EFFECTS = {
    str(effect): effect
    for effect in (
        *(Effect(kind) for kind in EffectKind if kind is not EffectKind.DRAW),
        *(Effect(EffectKind.DRAW, count) for count in range(1, MAX_PENALTY + 1)),
    )
}
