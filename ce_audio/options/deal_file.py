"""Reads a fixed deal from a file."""

from pathlib import Path

from ce_audio.commands.cards import whole_card, words_of
from ce_audio.engine import MAX_SEATS, MIN_SEATS, Card, Deal, InvalidDeal

from . import toml_file
from .values import BadInput, nearest, quoted

_FILE = "The deal file"
_KEYS = ("hands", "starter", "stock")
_LONGEST_SPELLING = 3  # As in `seven of hearts`.


def read_deal(path: Path) -> Deal:
    parts: dict[str, object] = {}
    for given, value in toml_file.parse(toml_file.read_text(path, _FILE), _FILE).items():
        key = given.strip().casefold()
        if key not in _KEYS:
            raise BadInput(
                f"{_FILE} has an unknown key, {quoted(given)}; the nearest is {nearest(key, _KEYS)}."
            )
        if key in parts:
            raise BadInput(f"{_FILE} gives {key} twice.")
        parts[key] = value
    for key in ("hands", "starter"):
        if key not in parts:
            raise BadInput(f"{_FILE} has no {key}, so it may be cut off.")
    if not isinstance(hands := parts["hands"], list):
        raise BadInput(
            f"{_FILE} must give hands as a list in square brackets, one quoted hand for each seat."
        )
    if len(starter := _cards(parts["starter"], "the starter")) != 1:
        raise BadInput(f"{_FILE} must give exactly one card as the starter.")
    try:
        dealt = tuple(_cards(hand, f"hand {seat}") for seat, hand in enumerate(hands, 1))
        return Deal(dealt, starter[0], _cards(parts.get("stock", ""), "the stock"))
    except InvalidDeal as error:
        problems = {
            "seats": f"needs {MIN_SEATS} to {MAX_SEATS} hands, and has {len(hands)}",
            "empty_hand": "has an empty hand",
            "starter": "has an 8 as the starter, which is never allowed",
            "repeated": f"repeats the card {error.card} more often than the pack holds it",
        }
        raise BadInput(f"{_FILE} {problems[error.problem]}.") from None


def _cards(value: object, place: str) -> tuple[Card, ...]:
    pieces = value if isinstance(value, list) else [value]
    if not all(isinstance(piece, str) for piece in pieces):
        raise BadInput(f'{_FILE} must give {place} as cards in quotes, such as "7h kc".')
    words = [word for piece in pieces for word in words_of(str(piece).replace(";", " "))]
    cards = []
    while words:
        for length in range(1, _LONGEST_SPELLING + 1):
            if card := whole_card(words[:length]):
                break
        else:
            raise BadInput(f"{_FILE} has an unknown card, {quoted(words[0])}, in {place}.")
        cards.append(card)
        del words[:length]
    return tuple(cards)
