"""The kinds of value that a setting takes, each read from text."""

import difflib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

Value = str | int | float | bool | None


class BadInput(Exception):
    """Carries the one sentence that tells the player what is wrong."""


def quoted(text: object, limit: int = 40) -> str:
    """Someone's own text, made safe to print and short enough to hear."""
    shown = "".join(char if char.isprintable() else "?" for char in str(text)[: limit + 1])
    return f'"{shown[:limit]}..."' if len(shown) > limit else f'"{shown}"'


def nearest(word: str, choices: Iterable[str]) -> str:
    return difflib.get_close_matches(word[:40], list(choices), 1, 0)[0]


@dataclass(frozen=True)
class Kind:
    """Any of: fixed `words`, numbers within `bounds`, or free `text`."""

    words: Mapping[str, Value] = field(default_factory=dict)
    synonyms: Mapping[str, Value] = field(default_factory=dict)
    bounds: tuple[float, float] | None = None
    text: bool = False

    def read(self, name: str, given: str) -> Value:
        word = "-".join(given.casefold().replace("_", " ").split())
        known = {**self.synonyms, **self.words}
        if word in known:
            return known[word]
        if self.text and given.strip() and given.isprintable() and len(given) <= 250:
            return given.strip()
        if self.bounds is None:
            closest = nearest(word, self.words)
        else:
            low, high = self.bounds
            try:
                number = float(word.removesuffix("%").rstrip("-"))
            except ValueError:
                closest = next(iter(difflib.get_close_matches(word[:40], list(self.words), 1)), "")
            else:
                allowed = max(low, min(high, number))
                allowed = round(allowed) if isinstance(low, int) else allowed
                if allowed == number:
                    return allowed
                closest = f"{allowed:g}"
        advice = f"; the nearest is {closest}" if closest else ""
        raise BadInput(f"{name} takes {self.choices()}, not {quoted(given)}{advice}.")

    def choices(self) -> str:
        numbers = ["{:g} to {:g}".format(*self.bounds)] if self.bounds else []
        *others, last = [*numbers, *["a name"] * self.text, *self.words]
        return f"{', '.join(others)} or {last}" if others else last

    def show(self, value: Value) -> str:
        for word, meaning in self.words.items():
            if meaning == value and type(meaning) is type(value):
                return word
        return f"{value:g}" if isinstance(value, float) else str(value)


def one_of(*words: str, **synonyms: str) -> Kind:
    return Kind(
        {word: word for word in words}, {key.replace("_", "-"): word for key, word in synonyms.items()}
    )


SWITCH = Kind(
    {"on": True, "off": False},
    {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False},
)
