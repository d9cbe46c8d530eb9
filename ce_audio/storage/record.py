"""A match as it is stored, and the text that each part is stored as."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field

from ce_audio.engine import Action, Card, Deal, Draw, NameSuit, NextRound, Play, Rules, Suit
from ce_audio.options.table import Table

_SUITS = {suit.code: suit for suit in Suit}
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError)
"""What decoding raises for text that this module did not write."""


@dataclass(frozen=True)
class Move:
    """An action by any seat, or None for the first deal, with the outcome of each shuffle it caused."""

    action: Action | None
    shuffles: tuple[tuple[Card, ...], ...] = ()


@dataclass(frozen=True)
class Intent:
    """The half-made move of the person whose turn it is."""

    wild: Card | None = None
    last: bool = False


@dataclass
class Record:
    table: Table
    practice: bool = False
    moves: list[Move] = field(default_factory=list)
    intent: Intent = field(default_factory=Intent)
    finished: bool = False
    won: bool = False
    score: int = 0
    id: int | None = None
    saved_moves: int = 0
    unsaved_rounds: list[bool] = field(default_factory=list)
    """For each round ended since the last save, whether the first seat won it."""

    @property
    def counted(self) -> bool:
        return not self.practice and self.table.people == 1


def _codes(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def _cards(codes: str) -> tuple[Card, ...]:
    return tuple(map(Card.from_code, codes.split()))


def encode_move(move: Move) -> tuple[str, str]:
    match move.action:
        case Play(card, suit, last):
            words = ["play", str(card), *([] if suit is None else [suit.code]), *["last"] * last]
        case NameSuit(suit):
            words = ["name", suit.code]
        case Draw():
            words = ["draw"]
        case NextRound():
            words = ["next"]
        case None:
            words = ["deal"]
    return " ".join(words), "".join(f"{_codes(cards)};" for cards in move.shuffles)


def decode_move(text: str, shuffles: str) -> Move:
    verb, *rest = text.split()
    action: Action | None
    if verb == "play":
        suit = _SUITS.get(rest[1]) if rest[1:] else None
        action = Play(Card.from_code(rest[0]), suit, rest[-1] == "last")
    elif verb == "name":
        action = NameSuit(_SUITS[rest[0]])
    else:
        plain: dict[str, Action | None] = {"draw": Draw(), "next": NextRound(), "deal": None}
        action = plain[verb]
    return Move(action, tuple(map(_cards, shuffles.split(";")[:-1])))


def encode_table(table: Table) -> str:
    setup = {"rules": asdict(table.rules), "names": table.names, "people": table.people, "level": table.level}
    if deal := table.deal:
        setup["deal"] = {
            "hands": list(map(_codes, deal.hands)),
            "starter": str(deal.starter),
            "stock": _codes(deal.stock),
        }
    return json.dumps(setup)


def decode_table(text: str) -> Table:
    setup = json.loads(text)
    deal = None
    if fixed := setup.get("deal"):
        deal = Deal(
            tuple(map(_cards, fixed["hands"])), Card.from_code(fixed["starter"]), _cards(fixed["stock"])
        )
    if setup["level"] not in ("easy", "normal", "hard") or not 1 <= setup["people"] <= len(setup["names"]):
        raise ValueError(text)
    return Table(Rules(**setup["rules"]), tuple(setup["names"]), setup["people"], setup["level"], deal)


def encode_intent(intent: Intent) -> str:
    return json.dumps({"wild": intent.wild and str(intent.wild), "last": intent.last})


def decode_intent(text: str) -> Intent:
    parts = json.loads(text)
    return Intent(Card.from_code(parts["wild"]) if parts["wild"] else None, bool(parts["last"]))
