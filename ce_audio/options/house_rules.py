"""The house rules as settings, and the way from those to `Rules` and back."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ce_audio.engine import (
    CARD_GROUPS,
    JOKER,
    PRESETS,
    REGIONAL_GAMES,
    RULE_RANGES,
    CardGroup,
    Colour,
    Effect,
    EffectKind,
    Follow,
    InvalidRules,
    Rules,
    Scoring,
    Stack,
)

from .cards import ENGLISH, words_of
from .problems import BadInput, Problem, impossible, nearest
from .values import SWITCH, Kind, Value, one_of

GAMES = {**PRESETS, **REGIONAL_GAMES}
REGIONAL_NAMES = {"mau-mau": "german", "maumau": "german", "pesten": "dutch"}
# The word that stands for None in `Rules`, since None in a setting follows the preset.
_UNLIMITED = {"draw": "until", "decks": "auto", "hand": "auto"}
_BY_CARD = {"card": "cards", "value": "values"}
_PAIR = re.compile(r"(.+?)\s*[=:]\s*(.+)|(.+?)\s+(draw\s*\d+|\S+)", re.IGNORECASE)


def _within(name: str, *words: str) -> Kind:
    return Kind({word: word for word in words}, bounds=(RULE_RANGES[name][0], RULE_RANGES[name][-1]))


COST = _within("values")


def read_group(given: str) -> str:
    words = words_of(given)
    colour = Colour(words[0]) if words and words[0] in tuple(Colour) else None
    choice = ENGLISH.choice(words[1:] if colour else words)
    if choice and choice.rank == JOKER.rank and choice.named is None and not colour:
        return str(CardGroup(None))
    if choice and choice.rank and choice.named is None and not (colour and choice.suit is not None):
        return str(CardGroup(choice.rank, colour, choice.suit))
    raise BadInput(
        Problem.UNKNOWN_CARDS, given=given, nearest=nearest(" ".join(words), map(str, CARD_GROUPS))
    )


def read_meaning(name: str, group: str, given: str) -> str:
    """The effect or the cost of some cards, for the house rule `card` or `value`."""
    if name == "value":
        return str(COST.read(group, given))
    try:
        return str(Effect.parse(re.sub(r"(?i)draw[ -]*", "draw ", given)))
    except InvalidRules:
        count = "".join(filter(str.isdecimal, given))[:2].lstrip("0") or "2"
        effects = [f"{kind} {count}" if kind is EffectKind.DRAW else kind.value for kind in EffectKind]
        closest = nearest(given.casefold(), effects)
        raise BadInput(Problem.UNKNOWN_EFFECT, cards=group, given=given, nearest=closest) from None


def pairs(listed: str) -> list[tuple[str, str]]:
    """The groups of cards, and their meanings, in a value of `card` or `value`."""
    return [
        (group, meaning) for group, _, meaning in (pair.partition("=") for pair in listed.split(", ") if pair)
    ]


def as_pairs(meanings: Mapping[str, object]) -> str:
    return ", ".join(f"{group}={meaning}" for group, meaning in meanings.items())


def _pair_list(name: str, example: str) -> Kind:
    def read(given: str) -> str:
        meanings = {}
        for pair in filter(None, map(str.strip, re.split("[,;]", given))):
            if not (found := _PAIR.fullmatch(pair)):
                raise BadInput(Problem.PAIR_NEEDED, given=pair, example=example)
            group = read_group(found[1] or found[3])
            meanings[group] = read_meaning(name, group, found[2] or found[4])
        return as_pairs(meanings)

    return Kind(text=read)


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
        "pack": Kind({"52": 52, "32": 32}),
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
        "card": _pair_list("card", "jack=wild"),
        "value": _pair_list("value", "jack=20"),
    }.items()
}
PLAIN_RULES = tuple(name for name in HOUSE_RULES if name not in _BY_CARD)
"""Those with one value, and not one for each group of cards."""


def combined(name: str, earlier: Value, later: Value) -> Value:
    """A later `card` or `value` adds to an earlier one. Any other setting replaces it."""
    if name in _BY_CARD and earlier and later:
        return as_pairs(dict(pairs(str(earlier)) + pairs(str(later))))
    return later


def laid_over(base: Rules, house: Mapping[str, Value]) -> Rules:
    fields: dict[str, Any] = {
        name.replace("-", "_"): None if value == _UNLIMITED.get(name) else value
        for name, value in house.items()
        if value is not None and name not in _BY_CARD
    }
    fields["cards"] = (*base.cards, *pairs(str(house.get("card") or "")))
    fields["values"] = (
        *base.values,
        *((group, int(cost)) for group, cost in pairs(str(house.get("value") or ""))),
    )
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
    ways = [
        (name, _differences(rules, base))
        for name, base in GAMES.items()
        if all(
            dict(getattr(base, field)).keys() <= dict(getattr(rules, field)).keys()
            for field in _BY_CARD.values()
        )
    ]
    return min(ways, key=lambda way: sum(1 + str(value).count(",") for value in way[1].values()))


def as_settings(rules: Rules) -> dict[str, Value]:
    name, house = nearest_game(rules)
    return {"rules": name, **dict.fromkeys(HOUSE_RULES), **house}


@lru_cache(maxsize=64)
def preset_name(rules: Rules) -> str:
    """A longer or shorter match is still the same game."""
    name, house = nearest_game(rules)
    return "custom" if house.keys() - {"target"} else name
