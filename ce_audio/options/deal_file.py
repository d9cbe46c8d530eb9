"""Reads a fixed deal from a file."""

from pathlib import Path

from ce_audio.engine import MAX_SEATS, MIN_SEATS, Card, Deal, InvalidDeal, Rules

from . import toml_file
from .cards import ENGLISH, words_of
from .problems import BadInput, File, Problem, nearest

_KEYS = ("hands", "starter", "stock")
_PROBLEMS = {
    "seats": Problem.DEAL_SEATS,
    "empty_hand": Problem.DEAL_EMPTY_HAND,
    "starter": Problem.DEAL_WILD_STARTER,
    "not_in_pack": Problem.DEAL_NOT_IN_PACK,
    "repeated": Problem.DEAL_REPEATED_CARD,
}


def read_deal(path: Path, rules: Rules) -> Deal:
    parts: dict[str, object] = {}
    for given, value in toml_file.read(path, File.DEAL).items():
        key = given.strip().casefold()
        if key not in _KEYS:
            raise BadInput(Problem.FILE_UNKNOWN_KEY, file=File.DEAL, given=given, nearest=nearest(key, _KEYS))
        if key in parts:
            raise BadInput(Problem.FILE_KEY_TWICE, file=File.DEAL, key=key)
        parts[key] = value
    for key in ("hands", "starter"):
        if key not in parts:
            raise BadInput(Problem.DEAL_KEY_MISSING, key=key)
    if not isinstance(hands := parts["hands"], list):
        raise BadInput(Problem.DEAL_HANDS_NOT_LISTED)
    if len(starter := _cards(parts["starter"], "starter")) != 1:
        raise BadInput(Problem.DEAL_NOT_ONE_STARTER)
    try:
        dealt = tuple(_cards(hand, "hands", seat) for seat, hand in enumerate(hands, 1))
        return Deal(dealt, starter[0], _cards(parts.get("stock", ""), "stock"), rules=rules)
    except InvalidDeal as error:
        raise BadInput(
            _PROBLEMS[error.problem], least=MIN_SEATS, most=MAX_SEATS, hands=len(hands), card=error.card
        ) from None


def _cards(value: object, key: str, hand: int | None = None) -> tuple[Card, ...]:
    pieces = value if isinstance(value, list) else [value]
    if not all(isinstance(piece, str) for piece in pieces):
        raise BadInput(Problem.DEAL_UNQUOTED, key=key)
    words = [word for piece in pieces for word in words_of(str(piece).replace(";", " "))]
    cards, unread = ENGLISH.leading_cards(words)
    if unread:
        problem = Problem.DEAL_UNKNOWN_CARD_IN_HAND if hand else Problem.DEAL_UNKNOWN_CARD
        raise BadInput(problem, given=unread[0], key=key, hand=hand)
    return tuple(cards)
