"""One line of text to one typed value."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ce_audio.engine import Suit
from ce_audio.options.cards import (
    FILLERS,
    RANK_WORDS,
    RANKS,
    SUITS,
    CardChoice,
    card_choice,
    leading_cards,
    words_of,
)
from ce_audio.options.problems import BadInput
from ce_audio.options.settings import SETTINGS

from .declaration import Command, Commands

LONGEST_LINE = 300
_LAST = ("last", "l")
_ANSWERS = {"y": True, "yes": True, "n": False, "no": False}


@dataclass(frozen=True)
class Cards:
    """One card, or several to be played in a row."""

    choices: tuple[CardChoice, ...]


@dataclass(frozen=True)
class SuitChoice:
    suit: Suit
    last: bool = False


@dataclass(frozen=True)
class Request:
    command: Command
    arguments: tuple[object, ...] = ()


@dataclass(frozen=True)
class BadArgument:
    command: Command
    error: ValueError | BadInput


@dataclass(frozen=True)
class NotUnderstood:
    nearest: str | None = None


@dataclass(frozen=True)
class TooLong:
    pass


@dataclass(frozen=True)
class Blank:
    pass


Meaning = Cards | SuitChoice | Request | BadArgument | NotUnderstood | TooLong | Blank


@dataclass(frozen=True)
class Line:
    """What a line means, and what it would mean instead as an answer, which depends on when it is run."""

    meaning: Meaning
    text: str = ""
    suit: Suit | None = None
    answer: bool | None = None

    def asks(self, *names: str) -> bool:
        return isinstance(self.meaning, Request) and self.meaning.command.name in names


def parse(text: str, commands: Commands) -> Line:
    if len(text) > LONGEST_LINE:
        return Line(TooLong())
    text = "".join(char for char in text if char.isprintable() or char.isspace()).strip()
    if not text:
        return Line(Blank())
    spoken = {phrase.lower(): command for command in commands for phrase in command.spoken}
    known = spoken | commands.by_word() | commands.by_letter()
    words = words_of(text)
    meaning = _understand(text, known) or NotUnderstood(_nearest(words, known))
    return Line(meaning, text, SUITS.get(" ".join(words)), _ANSWERS.get(" ".join(words)))


def _understand(text: str, known: Mapping[str, Command]) -> Meaning | None:
    words = words_of(text)
    if command := known.get(" ".join(words) or text):
        return Request(command)
    rest = [word for word in words if word not in _LAST]
    last = len(rest) < len(words)
    if choices := _cards(rest, last):
        return Cards(choices)
    suit = " ".join(word for word in rest if word not in FILLERS)
    if suit in SUITS:
        return SuitChoice(SUITS[suit], last)
    if last and not suit:
        return Request(known["last"])
    for length in (2, 1):
        if (command := known.get(" ".join(words[:length]))) and command.argument:
            try:
                return Request(
                    command, (command.argument.read("".join(text.split(maxsplit=length)[length:])),)
                )
            except (ValueError, BadInput) as error:
                return BadArgument(command, error)
    return None


def _cards(words: list[str], last: bool) -> tuple[CardChoice, ...]:
    if choice := card_choice(words, last):
        return (choice,)
    cards, rest = leading_cards([word for word in words if word not in FILLERS])
    if len(cards) < 2 or not (final := card_choice([str(cards[-1]).lower(), *rest], last)):
        return ()
    return (*(CardChoice(*card, last=last) for card in cards[:-1]), final)


def _nearest(words: list[str], known: Mapping[str, Command]) -> str | None:
    """A line that is understood, and differs by at most one slip in each word."""
    typed = " ".join(words)
    for name in ("verbosity", "level", "rules"):
        if typed in (*SETTINGS[name].words, *SETTINGS[name].synonyms):
            return f"set {name} {typed}"
    if words and words[0] in SETTINGS and words[0] not in known:
        return " ".join(["set", *words[:2]])
    vocabulary = sorted(word for word in {*known, *RANK_WORDS, *SUITS, "wild", "joker"} if len(word) > 2)
    exact = {*known, *RANKS, *SUITS, *FILLERS}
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
