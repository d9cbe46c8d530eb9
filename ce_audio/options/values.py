"""The kinds of value that a setting takes, each read from text."""

import unicodedata
from collections.abc import Callable, Mapping
from typing import NamedTuple

from .problems import BadInput, Problem, nearest

Value = str | int | float | bool | None
LONGEST_TEXT = 4000
AZERTY_DIGITS = dict(zip("&é\"'(-è_çà§!", "123456789068", strict=True))
"""What the keys of the digits type there without Shift. The last two are Belgium's."""


def plain(text: str) -> str:
    """Without case or accents."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("œ", "oe"))
    return "".join(char for char in letters if not unicodedata.combining(char))


def keyword(given: str) -> str:
    """As in `free-draw`, however it was spaced or capitalised."""
    return "-".join(unicodedata.normalize("NFKC", given).casefold().replace("_", " ").split())


class Kind(NamedTuple):
    """Any of: fixed `words`, numbers within `bounds`, or free text that `text` checks and tidies."""

    words: Mapping[str, Value] = {}
    synonyms: Mapping[str, Value] = {}
    bounds: tuple[float, float] | None = None
    text: Callable[[str], str] | None = None

    def read(self, name: str, given: str) -> Value:
        word = keyword(given)
        known = {**self.synonyms, **self.words}
        for spelling in (word, plain(word)):
            if spelling in known:
                return known[spelling]
        if self.text and len(given) <= LONGEST_TEXT and (text := self.text(given)):
            return text
        closest = nearest(word, self.words)
        # Only where there are fractions is a comma sure to be a decimal one.
        fractional = self.bounds and isinstance(self.bounds[0], float)
        if self.bounds and (number := _number(word.replace(",", ".") if fractional else word)) is not None:
            low, high = self.bounds
            allowed = max(low, min(high, number))
            allowed = round(allowed) if isinstance(low, int) else allowed
            if allowed == number:
                return allowed
            closest = f"{allowed:g}"
        raise BadInput(Problem.BAD_VALUE, name=name, choices=self, given=given, nearest=closest)

    def show(self, value: Value) -> str:
        for word, meaning in self.words.items():
            if meaning == value and type(meaning) is type(value):
                return word
        return f"{value:g}" if isinstance(value, float) else str(value)


def _number(word: str) -> float | None:
    try:
        return float(word.removesuffix("%").rstrip("-"))
    except ValueError:
        return None


def one_of(*words: str, **synonyms: str) -> Kind:
    return Kind({word: word for word in words}, {keyword(key): word for key, word in synonyms.items()})


def free_text(
    check: Callable[[str], str] = lambda given: given.strip() if given.isprintable() else "",
) -> Kind:
    return Kind({"default": ""}, {"": ""}, text=check)


SWITCH = Kind(
    {"on": True, "off": False},
    {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False},
)
