"""A match as it is stored, and the text that each part is stored as."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import lru_cache

from ce_audio.engine import (
    Action,
    Card,
    Deal,
    Demand,
    Done,
    Draw,
    Keep,
    NameSuit,
    NextRound,
    Play,
    Rank,
    Rules,
    Suit,
)
from ce_audio.options.levels import LEVEL
from ce_audio.options.setup import Setup
from ce_audio.options.values import Value

_SUITS = {suit.code: suit for suit in Suit}
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)
"""What decoding raises for text that this module did not write."""


@dataclass(frozen=True)
class Move:
    """An action by any seat, or None for the first deal, with the outcome of each shuffle it caused."""

    action: Action | None
    shuffles: tuple[tuple[Card, ...], ...] = ()
    seen: str = ""
    """In place of both, in a guest's record: what the host told of the move."""


@dataclass(frozen=True)
class Intent:
    """The half-made move of the person whose turn it is."""

    wild: Card | None = None
    last: bool = False


class Status(StrEnum):
    OPEN = auto()
    FINISHED = auto()
    LEFT = auto()
    """For another match. It is resumed only when asked for."""


@dataclass(eq=False)
class Record:
    setup: Setup
    practice: bool = False
    settings: dict[str, Value] = field(default_factory=dict)
    """The saved table settings when it was dealt, so that a rematch can tell what has changed since."""
    moves: list[Move] = field(default_factory=list)
    intent: Intent = field(default_factory=Intent)
    status: Status = Status.OPEN
    won: bool = False
    score: int = 0
    id: int | None = None
    saved_moves: int = 0
    unsaved_rounds: list[bool] = field(default_factory=list)
    """For each round ended since the last save, whether the person here won it."""
    friends: bool = False
    """It is played with other computers, so it cannot be resumed alone."""

    @property
    def counted(self) -> bool:
        return not self.practice and len(self.setup.here) == 1


def _codes(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def _cards(codes: str) -> tuple[Card, ...]:
    return tuple(map(Card.from_code, codes.split()))


def encode_move(move: Move) -> tuple[str, str]:
    if move.seen:
        return "seen", move.seen
    match move.action:
        case Play(card, suit, last):
            words = ["play", str(card), "" if suit is None else suit.code, "last" if last else ""]
        case NameSuit(suit):
            words = ["name", suit.code]
        case Demand(rank):
            words = ["demand", str(int(rank)) if rank else ""]
        case Draw():
            words = ["draw"]
        case Keep():
            words = ["keep"]
        case Done(last):
            words = ["done", "last" if last else ""]
        case NextRound():
            words = ["next"]
        case None:
            words = ["deal"]
    return " ".join(filter(None, words)), "".join(f"{_codes(cards)};" for cards in move.shuffles)


@lru_cache(maxsize=512)
def decode_move(text: str, shuffles: str) -> Move:
    if text == "seen":
        return Move(None, seen=shuffles)
    verb, *rest = text.split()
    action: Action | None
    if verb == "play":
        suit = _SUITS.get(rest[1]) if rest[1:] else None
        action = Play(Card.from_code(rest[0]), suit, rest[-1] == "last")
    elif verb == "name":
        action = NameSuit(_SUITS[rest[0]])
    elif verb == "demand":
        action = Demand(Rank(int(rest[0])) if rest else None)
    elif verb == "done":
        action = Done(rest == ["last"])
    else:
        plain: dict[str, Action | None] = {"draw": Draw(), "keep": Keep(), "next": NextRound(), "deal": None}
        action = plain[verb]
    return Move(action, tuple(map(_cards, shuffles.split(";")[:-1])))


def encode_setup(setup: Setup) -> str:
    parts: dict[str, object] = {
        "rules": setup.rules.as_data(),
        "names": setup.names,
        "levels": setup.levels,
        "title": setup.title,
    }
    if setup.elsewhere:
        parts["elsewhere"] = setup.elsewhere
    if setup.leader:
        parts["leader"] = setup.leader
    if deal := setup.deal:
        parts["deal"] = {
            "hands": list(map(_codes, deal.hands)),
            "starter": str(deal.starter),
            "stock": _codes(deal.stock),
        }
    return json.dumps(parts)


def decode_setup(text: str) -> Setup:
    parts = json.loads(text)
    rules, deal = Rules.from_data(parts["rules"]), None
    if fixed := parts.get("deal"):
        hands = tuple(map(_cards, fixed["hands"]))
        deal = Deal(hands, Card.from_code(fixed["starter"]), _cards(fixed["stock"]), rules=rules)
    title, elsewhere = parts.get("title", ""), tuple(parts.get("elsewhere", ()))
    setup = Setup(
        rules,
        tuple(parts["names"]),
        tuple(parts["levels"]),
        deal,
        title,
        elsewhere,
        int(parts.get("leader", 0)),
    )
    if setup.people < 1 or not set(setup.levels) <= set(LEVEL.words):
        raise ValueError(text)
    return setup


def encode_intent(intent: Intent) -> str:
    return json.dumps({"wild": intent.wild and str(intent.wild), "last": intent.last})


def decode_intent(text: str) -> Intent:
    parts = json.loads(text)
    return Intent(Card.from_code(parts["wild"]) if parts["wild"] else None, bool(parts["last"]))
