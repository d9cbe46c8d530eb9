"""One line of text to one command."""

import difflib
from collections.abc import Collection
from dataclasses import dataclass, field

from ce_audio.engine import Suit

from .cards import FILLERS, RANK_WORDS, RANKS, SUITS, CardChoice, card_choice, words_of
from .table import BY_KEY, BY_WORD, TABLE

LONGEST_LINE = 300
_WHOLE = BY_WORD | BY_KEY | {phrase.lower(): entry for entry in TABLE for phrase in entry.spoken}
_VOCABULARY = sorted(word for word in {*BY_WORD, *RANK_WORDS, *SUITS, "play", "wild"} if len(word) > 2)


@dataclass(frozen=True)
class SuitChoice:
    suit: Suit
    last: bool = False


@dataclass(frozen=True)
class Request:
    """A command from the table. `argument` is what followed it, as typed."""

    name: str
    argument: str = ""


@dataclass(frozen=True)
class NotUnderstood:
    nearest: str | None
    words: tuple[str, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class TooLong:
    pass


Command = CardChoice | SuitChoice | Request | NotUnderstood | TooLong


def parse(text: str, offered: Collection[Suit] = ()) -> Command:
    """While suits are `offered`, their letters mean them and not hand, draw, counts or scores."""
    if len(text) > LONGEST_LINE:
        return TooLong()
    text = "".join(char for char in text if char.isprintable() or char.isspace()).strip()
    return _understand(text, offered) or NotUnderstood(_nearest(words_of(text)), tuple(words_of(text)))


def _understand(text: str, offered: Collection[Suit]) -> Command | None:
    words = words_of(text)
    phrase = " ".join(words) or text
    if SUITS.get(phrase) in offered:
        return SuitChoice(SUITS[phrase])
    if entry := _WHOLE.get(phrase):
        return Request(entry.name, "unmute" if phrase == "unmute" else "")
    rest = [word for word in words if word not in ("last", "l")]
    last = len(rest) < len(words)
    if choice := card_choice(rest, last):
        return choice
    suit = " ".join(word for word in rest if word not in FILLERS)
    if suit in SUITS:
        return SuitChoice(SUITS[suit], last)
    if last and not suit:
        return Request("last")
    entry = _WHOLE.get(words[0]) if words else None
    if entry and entry.arguments is not None:
        argument = " ".join(text.split(maxsplit=1)[1:])
        return Request(entry.name, f"unmute {argument}" if words[0] == "unmute" else argument)
    return None


def _nearest(words: list[str]) -> str | None:
    def mend(word: str) -> str:
        known = word in RANKS or word in SUITS or word in FILLERS
        return word if known else next(iter(difflib.get_close_matches(word, _VOCABULARY, 1, 0.7)), word)

    mended = [mend(word) for word in words[:6]]
    for phrase in (" ".join(mended), *(word for word in mended if word in BY_WORD)):
        if phrase and _understand(phrase, ()):
            return phrase
    return None
