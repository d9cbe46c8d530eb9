"""Phrases in four verbosities, and the names of cards and players that fill them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from string import Formatter

from ce_audio.engine import Card, Rank, Suit

from . import phrase as whole

VERBOSITIES = ("terse", "normal", "full", "braille")
_VERB_FORM = re.compile(r"\[(?:(\w+)\|)?(\w+)\]")


@dataclass(frozen=True)
class Phrase:
    """Templates for one message. `terse` and `full` fall back on `normal`, and `braille` on `terse`.

    Verbs agree with the subject: `play[s]`, `[have|has]`. `{who}`, `{whom}` and `{whose}` are the subject,
    as in `You`, `you` and `Your`. `{field!c}` starts with a capital. A `full` template that starts with `+`
    is added to the `normal` one.
    """

    normal: str
    terse: str | None = None
    full: str | None = None
    braille: str | None = None

    def template(self, verbosity: str) -> str:
        if verbosity == "full" and self.full:
            return f"{self.normal} {self.full[1:]}" if self.full.startswith("+") else self.full
        if verbosity == "braille" and self.braille is not None:
            return self.braille
        if verbosity in ("terse", "braille") and self.terse is not None:
            return self.terse
        return self.normal


class _Capitals(Formatter):
    def convert_field(self, value: object, conversion: str | None) -> object:
        return capital(str(value)) if conversion == "c" else value


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], joiner: str = "and") -> str:
    """As in `clubs, hearts and spades`."""
    *others, last = words
    return f"{', '.join(others)} {joiner} {last}" if others else last


def suit_name(suit: Suit) -> str:
    return suit.name.lower()


def rank_name(rank: Rank) -> str:
    return str(rank.value) if Rank.TWO <= rank <= Rank.TEN else rank.name.lower()


def card_name(card: Card) -> str:
    return f"{rank_name(card.rank)} of {suit_name(card.suit)}"


@dataclass(frozen=True)
class Wording:
    verbosity: str
    names: tuple[str, ...]
    you: int | None = 0
    """The one person at the keyboard. None when there are several, who then go by name."""
    order: str = "suit"
    wild: Rank | None = None

    def suit(self, suit: Suit) -> str:
        return suit_name(suit)

    def say(self, phrase: Phrase | whole.Phrase, seat: int | None = None, **fields: object) -> str:
        """Fill in a phrase whose subject is `seat`."""
        if isinstance(phrase, whole.Phrase):
            return phrase.say(self.verbosity, **fields)
        yours = seat is None or seat == self.you
        template = _VERB_FORM.sub(
            lambda form: (form[1] or "") if yours else form[2], phrase.template(self.verbosity)
        )
        who = "You" if seat is None else self.name(seat)
        subject = {"who": who, "whom": "you" if yours else who, "whose": "Your" if yours else f"{who}'s"}
        return _Capitals().format(template, **subject, **fields)

    def name(self, seat: int) -> str:
        return "You" if seat == self.you else self.names[seat]

    def rank(self, rank: Rank) -> str:
        return rank.code if self.verbosity == "braille" else rank_name(rank)

    def card(self, card: Card, wild: Rank | None = None) -> str:
        """A card's name, which says `wild` if its rank is the one given."""
        if self.verbosity == "braille":
            name = str(card)
        elif self.verbosity == "terse":
            name = f"{rank_name(card.rank)} {suit_name(card.suit)}"
        else:
            name = card_name(card)
        return f"wild {name}" if card.rank == (wild or self.wild) else name

    def cards(self, cards: Iterable[Card], wild: Rank | None = None) -> str:
        return self.join(self.card(card, wild) for card in cards)

    def join(self, words: Iterable[str]) -> str:
        return (" " if self.verbosity == "braille" else ", ").join(words)

    def by_seat(self, numbers: Iterable[tuple[int, int]]) -> str:
        """As in `West 5, North 4`."""
        return ", ".join(f"{self.name(seat)} {number}" for seat, number in numbers)

    def arranged(self, cards: Iterable[Card], wild: Rank) -> list[Card]:
        """In the player's chosen order, wilds last."""
        by_suit = self.order == "suit"
        return sorted(cards, key=lambda card: (card.rank == wild, card.suit if by_suit else 0, card))

    def pan(self, seat: int) -> float:
        """Other seats spread from left to right, as they sit clockwise from the first."""
        others = len(self.names) - 1
        return 0.0 if seat == 0 or others == 1 else 0.8 * (2 * (seat - 1) / (others - 1) - 1)
