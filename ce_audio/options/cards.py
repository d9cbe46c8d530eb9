"""Reads cards and suits in the ways that people write them."""

import re
import unicodedata
from dataclasses import dataclass

from ce_audio.engine import JOKER, Card, Rank, Suit

SUITS = {
    word: suit for suit in Suit for word in (suit.name.lower(), suit.name.lower()[:-1], suit.code.lower())
}
RANK_WORDS = {rank.name.lower(): rank for rank in Rank} | {"one": Rank.ACE, "deuce": Rank.TWO}
RANKS = RANK_WORDS | {rank.code.lower(): rank for rank in Rank} | {"t": Rank.TEN, "1": Rank.ACE}
FILLERS = frozenset({"play", "the", "of", "and", "name", "call", "card", "please"})

_SYMBOLS = {"♣♧": "clubs", "♦♢": "diamonds", "♥♡❤": "hearts", "♠♤": "spades"}
_REWRITES = str.maketrans(
    {symbol: f" {suit} " for symbols, suit in _SYMBOLS.items() for symbol in symbols}
    # Emoji keyboards follow a suit with a variation selector.
    | {"\ufe0f": "", "\ufe0e": "", "\ufeff": "", ",": " ", "’": "'"}  # noqa: RUF001
)
_SUIT = "|".join(sorted(SUITS, key=len, reverse=True))
_RANK = "|".join(["wild", *sorted(RANKS, key=len, reverse=True)])
_SPELLINGS = (
    re.compile(rf"(?P<rank>{_RANK})(?: ?(?P<suit>{_SUIT})(?: ?(?P<named>{_SUIT}))?)?"),
    re.compile(rf"(?P<suit>{_SUIT}) ?(?P<rank>{_RANK})(?: ?(?P<named>{_SUIT}))?"),
)
_JOKER = re.compile(rf"(?:jokers?|j ?k)(?: ?(?P<named>{_SUIT}))?")
_LONGEST_SPELLING = 3  # As in `seven of hearts`.
# Left alone, the s of `queens` would be read as spades.
_PLURALS = {f"{word}{'es' if word == 'six' else 's'}": word for word in (*RANK_WORDS, "wild")}


@dataclass(frozen=True)
class CardChoice:
    """A card as far as the player described it. No `rank` means their wild."""

    rank: Rank | None
    suit: Suit | None = None
    named: Suit | None = None
    last: bool = False


def words_of(text: str) -> list[str]:
    return unicodedata.normalize("NFKC", text).casefold().translate(_REWRITES).rstrip(".!? \t\r\n").split()


def card_choice(words: list[str], last: bool = False) -> CardChoice | None:
    phrase = " ".join(_PLURALS.get(word, word) for word in words if word not in FILLERS)
    # In `wild 8 of spades` the word only describes the card.
    for attempt in (phrase.removeprefix("wild "), phrase):
        if found := _JOKER.fullmatch(attempt):
            return CardChoice(*JOKER, SUITS.get(found["named"]), last)
        for spelling in _SPELLINGS:
            if found := spelling.fullmatch(attempt):
                suit, named = (SUITS.get(found[part]) for part in ("suit", "named"))
                return CardChoice(RANKS.get(found["rank"]), suit, named, last)
    return None


def whole_card(words: list[str]) -> Card | None:
    """The one card that these words spell in full."""
    choice = card_choice(words)
    if choice is None or choice.rank is None or choice.suit is None or choice.named is not None:
        return None
    return Card(choice.rank, choice.suit)


def leading_cards(words: list[str]) -> tuple[list[Card], list[str]]:
    """The whole cards that the words begin with, and the words after them."""
    cards: list[Card] = []
    start = 0
    while start < len(words):
        ends = range(start + 1, start + _LONGEST_SPELLING + 1)
        card, end = next(((card, end) for end in ends if (card := whole_card(words[start:end]))), (None, 0))
        if card is None:
            break
        cards.append(card)
        start = end
    return cards, words[start:]


def suit_or_rank(text: str) -> Suit | Rank | None:
    if whole_card([text]) == JOKER:
        return JOKER.rank
    return SUITS[text] if text in SUITS else RANKS.get(_PLURALS.get(text, text))
