"""The house rules as settings, and the way from those to `Rules` and back."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ce_audio.engine import (
    PRESETS,
    REGIONAL_GAMES,
    RULE_RANGES,
    AnswerSkip,
    Follow,
    InvalidRules,
    Rules,
    Scoring,
    Stack,
)
from ce_audio.engine.choices import DOUBLE
from ce_audio.engine.rulebook import PACKS

from .card_rules import as_pairs, pair_list, pairs
from .problems import impossible
from .values import SWITCH, Kind, Value, one_of

GAMES = {**PRESETS, **REGIONAL_GAMES}
_LOCAL_NAMES = {
    "german": ("mau-mau",),
    "dutch": ("pesten",),
    "british": ("black-jack",),
    "russian": ("101", "сто-одно"),
    "czech": ("prsi",),
    "polish": ("makao",),
    "swiss": ("tschau-sepp",),
    "french": ("8-americain", "huit-americain"),
}
REGIONAL_NAMES = {
    spelling: game
    for game, names in _LOCAL_NAMES.items()
    for name in names
    for spelling in (name, name.replace("-", ""))
}
_OWN_GAMES = {
    "en": (*PRESETS, "british"),
    "de": ("german", "swiss"),
    "fr": ("french", "swiss"),
    "nl": ("dutch",),
    "pt": ("german",),
    "ru": ("russian",),
}
# The word that stands for None in `Rules`, since None in a setting follows the preset.
_UNLIMITED = {"draw": "until", "decks": "auto", "hand": "auto"}
_BY_CARD = {"card": "cards", "value": "values", "finish": "finish"}


def _within(name: str, *words: str) -> Kind:
    return Kind({word: word for word in words}, bounds=(RULE_RANGES[name][0], RULE_RANGES[name][-1]))


HOUSE_RULES = {
    name: kind._replace(words={**kind.words, "preset": None})
    for name, kind in {
        "draw": Kind({"until": "until"}, bounds=(1, 104)),
        "free-draw": SWITCH,
        "last-card": SWITCH,
        "powers": SWITCH,
        "reshuffle": SWITCH,
        "scoring": one_of(*(scoring.value for scoring in Scoring)),
        "target": Kind(bounds=(1, 100_000)),
        "pack": Kind({str(size): size for size in PACKS}),
        "decks": _within("decks", "auto"),
        "jokers": _within("jokers"),
        "hand": _within("hand", "auto"),
        "stack": one_of(*(stack.value for stack in Stack), false="off", no="off"),
        "play-after-penalty": SWITCH,
        "keep-drawn": SWITCH,
        "wild-on-wild": SWITCH,
        "special-finish": SWITCH,
        "reverse-skips": SWITCH,
        "follow": one_of(*(follow.value for follow in Follow), false="off", no="off"),
        "forgot": _within("forgot"),
        "starter-acts": SWITCH,
        "finish-acts": SWITCH,
        "play-drawn": SWITCH,
        "answer-skip": one_of(*(answer.value for answer in AnswerSkip), false="off", no="off"),
        "card": pair_list("card", "jack=wild"),
        "value": pair_list("value", "jack=20"),
        "finish": pair_list("finish", "jack=double"),
    }.items()
}
PLAIN_RULES = tuple(name for name in HOUSE_RULES if name not in _BY_CARD)
"""Those with one value, and not one for each group of cards."""


def games_for(language: str) -> list[str]:
    """Those that its speakers know come first."""
    return list(dict.fromkeys([*_OWN_GAMES.get(language, ()), *GAMES]))


def combined(name: str, earlier: Value, later: Value) -> Value:
    """A later `card`, `value` or `finish` adds to an earlier one. Any other setting replaces it."""
    if name in _BY_CARD and earlier and later:
        return as_pairs(dict(pairs(str(earlier)) + pairs(str(later))))
    return later


def laid_over(base: Rules, house: Mapping[str, Value]) -> Rules:
    fields: dict[str, Any] = {
        name.replace("-", "_"): None if value == _UNLIMITED.get(name) else value
        for name, value in house.items()
        if value is not None and name not in _BY_CARD
    }
    for name, field in _BY_CARD.items():
        added = pairs(str(house.get(name) or ""))
        numbered = ((group, text if name == "card" or text == DOUBLE else int(text)) for group, text in added)
        fields[field] = (*getattr(base, field), *numbered)
    try:
        return replace(base, **fields)
    except InvalidRules as error:
        raise impossible(error) from None


def rule_value(rules: Rules, name: str) -> Value:
    """One of the `PLAIN_RULES`, as the setting that would give it."""
    value = getattr(rules, name.replace("-", "_"))
    return _UNLIMITED[name] if value is None else str(value) if isinstance(value, str) else value


def _differences(rules: Rules, base: Rules) -> dict[str, Value]:
    found = {
        name: value for name in PLAIN_RULES if (value := rule_value(rules, name)) != rule_value(base, name)
    }
    for name, field in _BY_CARD.items():
        if added := {
            group: meaning
            for group, meaning in getattr(rules, field)
            if (group, meaning) not in getattr(base, field)
        }:
            found[name] = as_pairs(added)
    return found


def nearest_game(rules: Rules) -> tuple[str, dict[str, Value]]:
    """The game that the fewest house rules turn into these, and those house rules."""
    for name, base in GAMES.items():
        if rules == base:
            return name, {}
    ways = [
        (name, _differences(rules, base))
        for name, base in GAMES.items()
        if all(
            dict(getattr(base, field)).keys() <= dict(getattr(rules, field)).keys()
            for field in _BY_CARD.values()
        )
    ]
    return min(
        ways,
        key=lambda way: sum(1 + str(value).count("=", str(value).find("=") + 1) for value in way[1].values()),
    )


def as_settings(rules: Rules) -> dict[str, Value]:
    name, house = nearest_game(rules)
    return {"rules": name, **dict.fromkeys(HOUSE_RULES), **house}


@lru_cache(maxsize=64)
def preset_name(rules: Rules) -> str:
    """A longer or shorter match is still the same game."""
    name, house = nearest_game(rules)
    return "custom" if house.keys() - {"target"} else name
