"""Reads what some cards do, cost, or score as the last one, in any of the game's languages.

A rule file goes to friends, and is read before the language is known, so every language is always understood.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache

from ce_audio.engine import (
    CARD_GROUPS,
    JOKER,
    RULE_RANGES,
    CardGroup,
    Colour,
    Effect,
    EffectKind,
    InvalidRules,
    Rank,
    Suit,
)
from ce_audio.engine.choices import DOUBLE
from ce_audio.engine.effects import effects_in

from .cards import ENGLISH, CardWords, words_of
from .languages import LANGUAGES, catalogue_of
from .numerals import FORMS, numeral
from .problems import BadInput, Problem, nearest
from .values import Kind

EFFECT_WORDS = "typed, for what a card does or scores"
"""The context of their entries in the catalogues."""
COST = Kind(bounds=(RULE_RANGES["values"][0], RULE_RANGES["values"][-1]))
FINISH = Kind({DOUBLE: DOUBLE}, bounds=(RULE_RANGES["finish"][0], RULE_RANGES["finish"][-1]))
_ENGLISH_WORDS = {
    **{kind.value: kind.value for kind in EffectKind},
    **{
        f"{kind} {cards}": kind.value for kind in EffectKind if kind.is_counted for cards in ("card", "cards")
    },
    "play again": EffectKind.AGAIN.value,
    DOUBLE: DOUBLE,
}
_PAIR = re.compile(r"(.+?)\s*[=:]\s*(.+)|(.+?)\s+((?:all[ -]*)?draw\s*\d+|[^\s\d]+\s+\d+|\S+)", re.IGNORECASE)
_LAST_WORD = re.compile(r"(.+?)\s*[=:]\s*(.+)|(.+?)\s+(\S+)")


def _spellings(language: str, context: str, english: str) -> list[str]:
    return [" ".join(words_of(word)) for word in catalogue_of(language).pgettext(context, english).split(",")]


@cache
def _translated_effects() -> dict[str, str]:
    return {
        spelling.replace("-", " "): english
        for language in LANGUAGES
        for english in (*map(str, EffectKind), DOUBLE)
        for spelling in _spellings(language, EFFECT_WORDS, english)
    }


@cache
def _card_words(language: str) -> CardWords:
    suits = {word: suit for suit in Suit for word in _spellings(language, "typed", suit.name.lower())}
    ranks = {
        word: rank
        for rank in (*Rank, JOKER.rank)
        for word in _spellings(language, "typed", rank.name.lower())
    }
    figures = {rank.code: rank for rank in Rank if rank.code.isdigit()}
    fillers = _spellings(
        language, "typed, and ignored around a card or after a command", "the, of, and, by, card, please"
    )
    return CardWords(suits, ranks | figures, frozenset(fillers))


@cache
def _colours() -> dict[str, Colour]:
    return {
        spelling: colour
        for language in LANGUAGES
        for colour in Colour
        for spelling in _spellings(language, "typed, for the colour of a card", colour.value)
    }


def _every_language() -> Iterator[CardWords]:
    yield ENGLISH
    yield from map(_card_words, LANGUAGES)


@cache
def _counts_in_words() -> list[tuple[str, int]]:
    """As the game itself counts cards, which are feminine in every language. The longest come first."""
    counts = {
        " ".join(words_of(numeral(count, language, form))): count
        for language in FORMS
        for form in ("f", "f_acc")
        for count in range(1, 100)
    }
    return sorted(counts.items(), key=lambda pair: -len(pair[0]))


def _in_digits(given: str) -> str:
    if re.search(r"[\d=]", given) or _effect_word(given):
        return given
    text = f" {' '.join(words_of(given))} "
    found = ((f" {words} ", f" {count} ") for words, count in _counts_in_words() if f" {words} " in text)
    return next((text.replace(*change) for change in found), given)


def _effect_word(given: str) -> str:
    words = " ".join(words_of(re.sub(r"[\d_-]", " ", given)))
    return _ENGLISH_WORDS.get(words) or _translated_effects().get(words, "")


def _in_english(given: str) -> str:
    """Without its number. It is empty if no language has such a word."""
    return _effect_word(_in_digits(given))


def read_group(given: str) -> str:
    words = words_of(given)
    # Every language is loaded only for words that English does not know.
    colours = {} if ENGLISH.choice(words) else _colours()
    colour = next((colours[word] for word in words if word in colours), None)
    rest = [word for word in words if colours.get(word, "") != colour]
    choice = next(filter(None, (known.choice(rest) for known in _every_language())), None)
    if choice and choice.rank == JOKER.rank and choice.named is None and not colour:
        return str(CardGroup(None))
    if choice and choice.rank and choice.named is None and not (colour and choice.suit is not None):
        return str(CardGroup(choice.rank, colour, choice.suit))
    raise BadInput(
        Problem.UNKNOWN_CARDS, given=given, nearest=nearest(" ".join(words), map(str, CARD_GROUPS))
    )


def _read_effect(group: str, given: str) -> Effect:
    numbers = re.findall(r"\d+", _in_digits(given))
    with suppress(InvalidRules):
        return Effect.parse(" ".join([_in_english(given), *numbers]))
    count = "".join(numbers)[:2].lstrip("0") or "2"
    effects = [f"{kind} {count}" if kind.is_counted else kind.value for kind in EffectKind]
    raise BadInput(
        Problem.UNKNOWN_EFFECT, cards=group, given=given, nearest=nearest(given.casefold(), effects)
    )


def read_meaning(name: str, group: str, given: str) -> str:
    """What the house rule `card`, `value` or `finish` gives some cards."""
    if name == "value":
        return str(COST.read(group, given))
    if name == "finish":
        doubles = not any(map(str.isdecimal, given)) and _in_english(given) == DOUBLE
        return str(FINISH.read(group, DOUBLE if doubles else given.replace("\u2212", "-")))
    parts = [part.strip() for part in re.split(r"(?i)[,;+&]|\band\b", given) if part.strip()]
    effects = [_read_effect(group, part) for part in parts or [given]]
    try:
        return ", ".join(map(str, effects_in(", ".join(map(str, effects)))))
    except InvalidRules as error:
        raise BadInput(error.problem, cards=group, effects=error.given) from None


def pairs(listed: str) -> list[tuple[str, str]]:
    """The groups of cards, and their meanings, in a value of `card`, `value` or `finish`."""
    return re.findall(r"([^=, ][^=,]*)=([^=]+?)(?=, [^=,]+=|$)", listed)


def as_pairs(meanings: Mapping[str, object]) -> str:
    return ", ".join(f"{group}={meaning}" for group, meaning in meanings.items())


def pair_list(name: str, example: str) -> Kind:
    def read(given: str) -> str:
        listed: list[tuple[str, str]] = []
        for part in filter(None, map(str.strip, re.split("[,;]", given))):
            found = _LAST_WORD.fullmatch(part)
            if name == "card" and (counted := _PAIR.fullmatch(part)) and _in_english(counted[4] or ""):
                found = counted
            if name == "card" and listed and _in_english(part) and not _begins_with_cards(found):
                listed[-1] = listed[-1][0], f"{listed[-1][1]}, {part}"
            elif found:
                listed.append((read_group(found[1] or found[3]), found[2] or found[4]))
            else:
                raise BadInput(Problem.PAIR_NEEDED, given=part, example=example)
        return as_pairs({group: read_meaning(name, group, meaning) for group, meaning in listed})

    return Kind(text=read)


def _begins_with_cards(pair: re.Match[str] | None) -> bool:
    """So `7 skip` is a pair of its own, while `draw 7` is a further effect of the cards before it."""
    with suppress(BadInput):
        return bool(pair and read_group(pair[1] or pair[3]))
    return False
