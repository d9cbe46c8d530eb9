"""Reads cards and suits in the ways that people write them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ce_audio.engine import JOKER, Card, Demand, Rank, Suit

from .values import plain

_SYMBOLS = {"♣♧": "clubs", "♦♢": "diamonds", "♥♡❤": "hearts", "♠♤": "spades"}
_REWRITES = str.maketrans(
    {symbol: f" {suit} " for symbols, suit in _SYMBOLS.items() for symbol in symbols}
    # Emoji keyboards follow a suit with a variation selector.
    | {"\ufe0f": "", "\ufe0e": "", "\ufeff": "", ",": " ", "’": "'"}  # noqa: RUF001
)
_ELIDED_ARTICLE = re.compile(r"^\w'")
_LONGEST_SPELLING = 3  # As in `seven of hearts`.


class CardChoice(NamedTuple):
    """A card as far as the player described it. No `rank` means their wild."""

    rank: Rank | None
    suit: Suit | None = None
    named: Suit | None = None
    last: bool = False
    demand: Demand | None = None


def words_of(text: str) -> list[str]:
    return plain(unicodedata.normalize("NFKC", text)).translate(_REWRITES).rstrip(".!? \t\r\n").split()


@dataclass(frozen=True)
class CardWords:
    """One language's words and codes, each as `words_of` gives it."""

    suits: Mapping[str, Suit]
    ranks: Mapping[str, Rank | None]
    """The joker's rank is among them, and None is for the words that mean a wild."""
    fillers: frozenset[str]

    def choice(self, words: list[str], last: bool = False) -> CardChoice | None:
        words = [_ELIDED_ARTICLE.sub("", word) for word in words if word not in self.fillers]
        # In `wild 8 of spades` the word only describes the card.
        described = [word for word in words if self.ranks.get(word, word) is not None]
        for attempt in (described, words):
            for spelling in self._spellings:
                if found := spelling.fullmatch(" ".join(attempt)):
                    rank = self.ranks[found["rank"]]
                    suit, named = (
                        self.suits.get(found.groupdict().get(part, "")) for part in ("suit", "named")
                    )
                    return CardChoice(rank, JOKER.suit if rank == JOKER.rank else suit, named, last)
        return None

    def leading_cards(self, words: list[str]) -> tuple[list[Card], list[str]]:
        """The whole cards that the words begin with, and the words after them."""
        cards: list[Card] = []
        start = 0
        while start < len(words):
            ends = range(start + 1, start + _LONGEST_SPELLING + 1)
            card, end = next(
                ((card, end) for end in ends if (card := self._whole(words[start:end]))), (None, 0)
            )
            if card is None:
                break
            cards.append(card)
            start = end
        return cards, words[start:]

    def _whole(self, words: list[str]) -> Card | None:
        """The one card that these words spell in full."""
        choice = self.choice(words)
        if choice is None or choice.rank is None or choice.suit is None or choice.named is not None:
            return None
        return Card(choice.rank, choice.suit)

    @cached_property
    def _spellings(self) -> list[re.Pattern[str]]:
        joker = _any_of(word for word, rank in self.ranks.items() if rank == JOKER.rank)
        rank = _any_of(word for word, rank in self.ranks.items() if rank != JOKER.rank)
        suit = _any_of(self.suits)
        named = rf"(?: ?(?P<named>{suit}))?"
        return [
            re.compile(rf"(?P<rank>{joker}){named}"),
            re.compile(rf"(?P<rank>{rank})(?: ?(?P<suit>{suit}){named})?"),
            re.compile(rf"(?P<suit>{suit})[ -]?(?P<rank>{rank}){named}"),
        ]


def _any_of(words: Iterable[str]) -> str:
    """The longest first, or the s of `queens` would be read as spades."""
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_RANK_WORDS: dict[str, Rank | None] = {
    **{rank.name.lower(): rank for rank in (*Rank, JOKER.rank)},
    "one": Rank.ACE,
    "deuce": Rank.TWO,
    "wild": None,
}
WRITTEN_OUT = CardWords(
    {word: suit for suit in Suit for word in (suit.name.lower(), suit.name.lower()[:-1])},
    {
        **_RANK_WORDS,
        **{f"{word}{'es' if word == 'six' else 's'}": rank for word, rank in _RANK_WORDS.items()},
        **{str(rank.value): rank for rank in Rank if rank <= Rank.TEN},
    },
    frozenset({"play", "the", "of", "and", "name", "call", "card", "please"}),
)
"""English words and figures, which every language takes."""
ENGLISH = CardWords(
    {**WRITTEN_OUT.suits, **{suit.code.lower(): suit for suit in Suit}},
    {
        **WRITTEN_OUT.ranks,
        **{rank.code.lower(): rank for rank in (*Rank, JOKER.rank)},
        "t": Rank.TEN,
        "j k": JOKER.rank,
    },
    WRITTEN_OUT.fillers,
)
"""Also the language of files and flags."""
