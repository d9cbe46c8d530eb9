"""All that can be typed in the language in use: its own words and letters, and whole English words."""

import unicodedata
from collections.abc import Iterator
from functools import cache

from ce_audio.engine import JOKER, Demand, Rank, Suit
from ce_audio.narration import nouns, typed
from ce_audio.narration.phrase import UNTRANSLATED, catalogue
from ce_audio.narration.typed import spelled, spellings
from ce_audio.options.cards import ENGLISH, WRITTEN_OUT, CardWords, words_of

from .declaration import Command, Commands
from .layouts import retyped


class Lexicon:
    def __init__(self, commands: Commands) -> None:
        self.cards = card_words()
        self.letters = {
            spelled(command.own_letter) or command.letter: command for command in commands if command.letter
        }
        yes, no, last = map(commands.named, ("yes", "no", "last"))
        self.answers = {
            **dict.fromkeys([*yes.spellings, spelled(yes.own_letter)], True),
            **dict.fromkeys([*no.spellings, spelled(typed.NO_LETTER())], False),
        }
        # The letter for yes may be a rank's too, as in Russian. It is yes only at a question.
        if spelled(yes.own_letter) in self.cards.ranks:
            del self.letters[spelled(yes.own_letter)]
        self.words = {word: command for command in commands for word in command.spellings}
        spoken = {spelled(phrase): command for command in commands for phrase in command.spoken}
        self.commands: dict[str, Command] = spoken | self.words | self.letters
        self.last = sorted([*last.spellings, spelled(last.own_letter)], key=len, reverse=True)
        """The call of last card, which can stand before or after a play."""
        self.play = commands.named("play").spellings
        self.demand = commands.named("demand").spellings
        self.set_word = commands.named("set").own_name


def lexicon(commands: Commands) -> Lexicon:
    return _lexicon(commands, catalogue())


@cache
def _lexicon(commands: Commands, _: object) -> Lexicon:
    return Lexicon(commands)


def card_words() -> CardWords:
    return ENGLISH if catalogue() is UNTRANSLATED else _card_words(catalogue())


@cache
def _card_words(_: object) -> CardWords:
    return CardWords(
        {**WRITTEN_OUT.suits, **dict(suit_spellings())},
        {**WRITTEN_OUT.ranks, **dict(rank_spellings())},
        WRITTEN_OUT.fillers | {*spellings(typed.FILLERS)},
    )


def read_demand(text: str) -> Demand:
    """A rank, or the word for none. Raises `ValueError`."""
    if spelled(text) in typed.argument("none"):
        return Demand(None)
    choice = card_words().choice(words_of(text))
    if not choice or not choice.rank or choice.suit is not None:
        raise ValueError(text)
    return Demand(choice.rank)


def suit_spellings() -> Iterator[tuple[str, Suit]]:
    for suit, text in typed.SUITS.items():
        for word in (*typed.listed(text), nouns.suit_name(suit), nouns.SUIT_CODES[suit]()):
            yield spelled(word), suit


def rank_spellings() -> Iterator[tuple[str, Rank | None]]:
    for rank, text in typed.RANKS.items():
        for word in (*typed.listed(text), nouns.rank_name(rank), nouns.rank_code(rank)):
            yield spelled(word), rank
    yield spelled(" ".join(nouns.rank_code(JOKER.rank))), JOKER.rank
    for word in spellings(typed.WILD):
        yield word, None


def begins_a_code(char: str) -> bool:
    firsts = {"1", *(spelled(nouns.rank_code(rank))[0] for rank in typed.RANKS)}
    return any(spelled(reading) in firsts for reading in (char, *retyped(char)))


def in_another_script(text: str) -> bool:
    """Whether it has letters, and none in the language's own alphabet."""
    scripts = {_script(char) for char in text if char.isalpha()}
    return bool(scripts) and _script(nouns.suit_name(Suit.HEARTS)[0]) not in scripts


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]
