"""What a card can do, and the groups of cards that a rule can name.

Both have a notation in English, which `str` writes and `parse` reads. It is a stored format, not wording.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import combinations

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
    SHIELD = "shield"
    COVER = "cover"
    DEMAND = "demand"
    SHED = "shed"
    ALL_DRAW = "all draw"
    PLAIN = "plain"

    @property
    def is_counted(self) -> bool:
        return self in ("draw", "all draw")

    @property
    def decides_turn(self) -> bool:
        return self in _RIVALS[RulesProblem.TWO_NEXT_TURNS]


_RIVALS = {
    RulesProblem.TWO_NEXT_TURNS: ("skip", "again", "draw", "cover", "demand"),
    RulesProblem.TWO_ANSWERS: ("draw", "cancel", "shield"),
    RulesProblem.TWO_NAMINGS: ("wild", "demand"),
}
"""A card can have only one effect of each row."""


@dataclass(frozen=True, slots=True)
class Effect:
    kind: EffectKind
    count: int = 0
    """The cards drawn for a `DRAW` or an `ALL_DRAW`."""

    @classmethod
    def parse(cls, text: str) -> "Effect":
        """The effect written as `skip` or `draw 2`, in any case and spacing."""
        found = re.fullmatch(r"(.*?)(?: ([1-9][0-9]?))?", _tidy(text))
        if found and found[1] in tuple(EffectKind) and EffectKind(found[1]).is_counted == bool(found[2]):
            return cls(EffectKind(found[1]), int(found[2] or 0))
        raise InvalidRules("cards", RulesProblem.UNKNOWN_EFFECT, given=text)

    def __str__(self) -> str:
        return f"{self.kind} {self.count}" if self.count else self.kind.value


def in_order(effects: Iterable[Effect]) -> tuple[Effect, ...]:
    return tuple(sorted(effects, key=lambda effect: (list(EffectKind).index(effect.kind), effect.count)))


@lru_cache(maxsize=256)
def effects_in(text: str) -> tuple[Effect, ...]:
    """Those of one card, written with commas between. Raises `InvalidRules` if two cannot go together."""
    effects = in_order(set(map(Effect.parse, text.split(","))))
    for one, other in combinations(effects, 2):
        problems = [
            problem for problem, kinds in _RIVALS.items() if one.kind in kinds and other.kind in kinds
        ]
        if one.kind is other.kind or other.kind is EffectKind.PLAIN:
            problems = [RulesProblem.CONTRADICTION]
        if problems:
            raise InvalidRules("cards", problems[0], given=(one, other))
    return effects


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
