"""One line of text to one typed value."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from ce_audio.engine import Card, Demand, Suit
from ce_audio.narration.phrase import language
from ce_audio.narration.settings import heard_word, label, setting_heard_as
from ce_audio.narration.typed import argument, spelled
from ce_audio.options.cards import CardChoice, CardWords, words_of
from ce_audio.options.problems import BadInput
from ce_audio.options.settings import SETTINGS

from .declaration import Command, Commands
from .layouts import retyped
from .lexicon import Lexicon, in_another_script, lexicon, read_demand

LONGEST_LINE = 300
_LONGEST_COMMAND = 3  # In words.


class Cards(NamedTuple):
    """One card, or several to be played in a row."""

    choices: tuple[CardChoice, ...]


class SuitChoice(NamedTuple):
    suit: Suit
    last: bool = False


class Request(NamedTuple):
    command: Command
    arguments: tuple[object, ...] = ()


class BadArgument(NamedTuple):
    command: Command
    error: ValueError | BadInput


class NotUnderstood(NamedTuple):
    nearest: str | None = None
    other_script: bool = False
    """The keyboard has probably been left in another layout."""


class TooLong(NamedTuple):
    limit: int = LONGEST_LINE


class Blank:
    pass


Meaning = Cards | SuitChoice | Request | BadArgument | NotUnderstood | TooLong | Blank


class Line(NamedTuple):
    """What a line means, and what it would mean instead as an answer, which depends on when it is run."""

    meaning: Meaning
    text: str = ""
    suit: Suit | None = None
    answer: bool | None = None
    meant: str = ""
    """The text, or what its keys type in the layout in which they were understood."""

    def asks(self, *names: str) -> bool:
        return isinstance(self.meaning, Request) and self.meaning.command.name in names


def parse(text: str, commands: Commands) -> Line:
    if len(text) > LONGEST_LINE:
        return Line(TooLong())
    if not text.strip():
        return Line(Blank())
    text = "".join(char for char in text if char.isprintable() or char.isspace()).strip()
    known = lexicon(commands)
    meant, meaning = _read(text, known)
    words = words_of(meant)
    whole = " ".join(words)
    if meaning is None:
        nearest = _nearest(words, known)
        meaning = NotUnderstood(nearest, not nearest and in_another_script(text))
    return Line(meaning, text, known.cards.suits.get(whole), known.answers.get(whole), meant)


def _read(text: str, known: Lexicon) -> tuple[str, Meaning | None]:
    """The text as it stands, unless its keys make exactly one command in another layout."""
    meaning = _understand(text, known)
    # An accent or a comma is ignored, so `ç` is understood as C although it is the key of the 9.
    exact = spelled(text) == text.casefold() or (isinstance(meaning, Request) and meaning.arguments)
    # Only where AZERTY is the usual keyboard is a lone sign more likely a digit than a slip.
    signs = language() not in ("fr", "ru") and not any(map(str.isalpha, text))
    if signs or (exact and isinstance(meaning, Cards | SuitChoice | Request)):
        return text, meaning
    readings = [(other, _understand(other, known)) for other in retyped(text)]
    valid = [reading for reading in readings if isinstance(reading[1], Cards | SuitChoice | Request)]
    return valid[0] if len(valid) == 1 else (text, meaning)


def _understand(text: str, known: Lexicon) -> Meaning | None:
    words = words_of(text)
    first, _, after = text.partition(" ")
    opener, command = known.words.get(spelled(first)), known.commands.get(" ".join(words) or text)
    if after and opener and opener.argument and opener.argument.verbatim and command in (None, opener):
        return Request(opener, (opener.argument.read(after),))
    if command:
        return Request(command)
    rest = _without(words, known.last)
    last = len(rest) < len(words)
    rest = [word for word in _without(rest, known.play) if word not in known.cards.fillers]
    if choices := _cards(rest, last, known.cards):
        return Cards(choices)
    if choices := _cards_and_demand(_without(rest, known.demand), last, known.cards):
        return Cards(choices)
    if rest and " ".join(rest) in argument("none"):
        return Request(known.commands["demand"], (Demand(None),))
    if (suit := known.cards.suits.get(" ".join(rest))) is not None:
        return SuitChoice(suit, last)
    if last and not rest:
        return Request(known.commands["last"])
    for length in range(min(_LONGEST_COMMAND, len(words)), 0, -1):
        if (command := known.commands.get(" ".join(words[:length]))) and command.argument:
            try:
                return Request(
                    command, (command.argument.read("".join(text.split(maxsplit=length)[length:])),)
                )
            except (ValueError, BadInput) as error:
                return BadArgument(command, error)
    return None


def _without(words: list[str], phrases: Iterable[str]) -> list[str]:
    text = f" {' '.join(words)} "
    for phrase in phrases:
        while f" {phrase} " in text:
            text = text.replace(f" {phrase} ", " ")
    return text.split()


def _cards(words: list[str], last: bool, known: CardWords) -> tuple[CardChoice, ...]:
    if choice := known.choice(words, last):
        return (choice,)
    cards, rest = known.leading_cards(words)
    if len(cards) < 2 or not (final := known.choice([*_written_out(cards[-1]), *rest], last)):
        return ()
    return (*(CardChoice(*card, last=last) for card in cards[:-1]), final)


def _cards_and_demand(words: list[str], last: bool, known: CardWords) -> tuple[CardChoice, ...]:
    """As in `jh 9`. The card needs its suit, or any two ranks would be a play."""
    *cards, rank = re.sub(r"(?<=\D)(?=\d+$)", " ", " ".join(words), count=1).split() or [""]
    *first, final = _cards(cards, last, known) or [None]
    with suppress(ValueError):
        if final and final.suit is not None:
            return (*filter(None, first), final._replace(demand=read_demand(rank)))
    return ()


def _written_out(card: Card) -> list[str]:
    return ["joker"] if card.is_joker else [card.rank.name.lower(), card.suit.name.lower()]


def _nearest(words: list[str], known: Lexicon) -> str | None:
    """A line that is understood, and differs by at most one slip in each word."""
    typed = " ".join(words)
    for name in ("verbosity", "level", "rules", "language"):
        for value in (*SETTINGS[name].words, *SETTINGS[name].synonyms):
            if len(typed) > 2 and typed in (value, spelled(heard_word(value))) and typed != "auto":
                return f"{known.set_word} {label(name)} {heard_word(value)}"
    if words and words[0] not in known.commands:
        with suppress(BadInput):
            return " ".join([known.set_word, label(setting_heard_as(words[0])), *words[1:2]])
    exact = {*known.commands, *known.cards.ranks, *known.cards.suits}
    # A plural is no better a guess than its singular.
    plurals = {f"{word}s" for word in known.cards.ranks} | {"sixes"}
    vocabulary = sorted(word for word in exact - plurals if len(word) > 2)
    exact |= known.cards.fillers
    mended = " ".join(word if word in exact else _mended(word, vocabulary) for word in words[:6])
    meaning = _understand(mended, known) if mended and mended != typed else None
    return None if meaning is None or isinstance(meaning, BadArgument) else mended


def _mended(word: str, vocabulary: Iterable[str]) -> str:
    near = [meant for meant in vocabulary if len(word) > 2 and _one_slip_apart(word, meant)]
    # Three letters are one slip from too many words, unless the slip is a letter left out or two swapped.
    likely = [meant for meant in near if len(word) > 3 or len(meant) > 3 or sorted(meant) == sorted(word)]
    return max(likely, key=lambda meant: (sorted(meant) == sorted(word), len(meant)), default=word)


def _one_slip_apart(typed: str, meant: str) -> bool:
    """A letter added, left out or changed, or two letters swapped."""
    same = next((place for place, (a, b) in enumerate(zip(typed, meant, strict=False)) if a != b), None)
    if same is None:
        return abs(len(typed) - len(meant)) == 1
    typed, meant = typed[same:], meant[same:]
    return typed[1:] in (meant, meant[1:]) or typed == meant[1:] or typed == meant[1::-1] + meant[2:]
