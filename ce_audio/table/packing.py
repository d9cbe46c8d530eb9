"""An update as text: what a member is sent, and what it stores. Reading checks every type and range."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import fields
from enum import Enum
from typing import Annotated, Any, get_args

import msgspec
from msgspec import Meta

from ce_audio.engine import (
    MAX_SEATS,
    Action,
    Card,
    DrawReason,
    Event,
    Phase,
    Rank,
    RoundStarted,
    Suit,
    View,
)
from ce_audio.engine.cards import NO_RANK
from ce_audio.engine.events import as_history
from ce_audio.options.setup import Setup
from ce_audio.storage.record import UNREADABLE, Move, decode_move, encode_move

from .interface import Update

_Count = Annotated[int, Meta(ge=0, le=10**9)]
_Score = Annotated[int, Meta(ge=-(10**9), le=10**9)]
_Field = _Count | bool | str | list[_Score | str] | None
_EVENTS = {kind.__name__: kind for kind in get_args(Event)}
_MOST_EVENTS = 100


class Unreadable(ValueError):
    """No table could have made this."""


class _Packed(msgspec.Struct, array_like=True):
    """A stored format: new fields go last, with defaults, here and in an event. Cards are codes with spaces between."""

    mover: _Count | None
    action: str
    events: Annotated[list[list[_Field]], Meta(max_length=_MOST_EVENTS)]
    phase: str
    round: _Count
    leader: _Count
    turn: _Count
    clockwise: bool
    hand: str
    playable: str
    legal_actions: list[str]
    call_needed: bool
    suit: str
    penalty: _Count
    discards_kept: _Count
    """How many of the discards before this move are still there."""
    discards_added: str
    stock: _Count
    reshuffles_left: _Count
    counts: list[_Count]
    scores: list[_Score]
    wilds: list[_Count]
    top_wild: bool
    may_keep: bool
    open_play: str
    skips: _Count = 0
    waits: Annotated[list[_Count], Meta(max_length=1000)] = []
    must_cover: bool = False
    may_demand: bool = False
    demand: _Count = 0
    demander: _Count | None = None
    out: Annotated[list[_Count], Meta(max_length=MAX_SEATS)] = []


def viewpoints(seats: Sequence[int]) -> list[int | None]:
    """Each has a line in a packed move. People who share a keyboard also need one that shows no hand."""
    return [*seats] if len(seats) == 1 else [None, *seats]


def pack_action(action: Action) -> str:
    return encode_move(Move(action))[0]


def unpack_action(text: str) -> Action:
    try:
        action = decode_move(text, "").action
    except UNREADABLE:
        raise Unreadable from None
    if action is None:
        raise Unreadable
    return action


def pack(update: Update, before: View | None) -> str:
    view = update.view
    kept = len(before.discards) if before and view.discards[: len(before.discards)] == before.discards else 0
    packed = _Packed(
        update.mover,
        pack_action(update.action) if update.action else "",
        [[type(e).__name__, *(_plain(getattr(e, f.name)) for f in fields(e))] for e in update.events],
        view.phase.name,
        view.round,
        view.leader,
        view.turn,
        view.clockwise,
        _codes(view.hand),
        _codes(view.playable),
        list(map(pack_action, view.legal_actions)),
        view.call_needed,
        view.suit.name,
        view.penalty,
        kept,
        _codes(view.discards[kept:]),
        view.stock,
        view.reshuffles_left,
        list(view.counts),
        list(view.scores),
        list(map(int, view.wilds)),
        view.top_wild,
        view.may_keep,
        _codes(view.open_play),
        view.skips,
        list(view.waits),
        view.must_cover,
        view.may_demand,
        int(view.demand or 0),
        view.demander,
        list(view.out),
    )
    parts = msgspec.structs.astuple(packed)
    # Stored moves are known again by their checksums, so one that needs no newer field is written as it was.
    newer = len(_Packed.__struct_defaults__)
    return msgspec.json.encode(parts if any(parts[-newer:]) else parts[:-newer]).decode()


def checksum(text: str) -> int:
    """Of a packed move, by parts that every release packs alike."""
    move = msgspec.json.decode(text.rpartition("\n")[2], type=_Packed)
    position = (move.round, move.turn, move.hand, move.discards_added, move.stock, move.counts, move.scores)
    return zlib.crc32(msgspec.json.encode(position))


def unpack(text: str, number: int, setup: Setup, seat: int | None, before: View | None) -> Update:
    """Raises `Unreadable`."""
    try:
        packed = msgspec.json.decode(text, type=_Packed)
        reader = _Reader(setup)
        events = tuple(reader.event(*parts) for parts in packed.events)
        view = reader.view(packed, seat or 0, events, before)
        mover = None if packed.mover is None else reader.seat(packed.mover)
        _require(bool(events) and (mover is None) == isinstance(events[0], RoundStarted))
        _require(before is not None or mover is None)
        return Update(number, mover, unpack_action(packed.action) if packed.action else None, events, view)
    except (*UNREADABLE, msgspec.MsgspecError):
        raise Unreadable from None


class _Reader:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup

    def seat(self, given: object) -> int:
        return range(self._setup.seats).index(_whole(given))

    def event(self, name: Any, *values: Any) -> Event:
        readers: dict[str, Callable[[Any], object]] = {
            **dict.fromkeys(("seat", "leader", "winner"), self.seat),
            **dict.fromkeys(("count", "left", "total"), _whole),
            **dict.fromkeys(("wild", "final", "clockwise"), bool),
            **dict.fromkeys(("card", "starter"), Card.from_code),
            **dict.fromkeys(("points", "scores"), lambda given: self._by_seat(_whole, given)),
            "number": lambda given: _whole(given) if name == "RoundStarted" else _number(given),
            "cards": _cards,
            "hands": lambda given: self._by_seat(_cards, given),
            "winners": lambda given: tuple(map(self.seat, [given[0], *given[1 : self._setup.seats]])),
            "suit": lambda given: Suit[given],
            "rank": lambda given: None if given is None else Rank[given],
            "reason": lambda given: DrawReason[given],
        }
        kind = _EVENTS[name]
        event: Event = kind(
            *(
                readers[f.name](value)
                for f, value in zip(fields(kind), values[: len(fields(kind))], strict=True)
            )
        )
        return event

    def view(self, packed: _Packed, seat: int, events: tuple[Event, ...], before: View | None) -> View:
        setup = self._setup
        earlier = before.history if before and not isinstance(events[0], RoundStarted) else ()
        kept = before.discards[: packed.discards_kept] if before else ()
        return View(
            rules=setup.rules,
            seat=seat,
            phase=Phase[packed.phase],
            round=packed.round,
            leader=self.seat(packed.leader),
            turn=self.seat(packed.turn),
            clockwise=packed.clockwise,
            hand=_cards(packed.hand),
            playable=_cards(packed.playable),
            legal_actions=tuple(map(unpack_action, packed.legal_actions)),
            call_needed=packed.call_needed,
            suit=Suit[packed.suit],
            penalty=packed.penalty,
            discards=kept + _cards(packed.discards_added),
            stock=packed.stock,
            reshuffles_left=packed.reshuffles_left,
            counts=self._by_seat(_whole, packed.counts),
            scores=self._by_seat(_whole, packed.scores),
            wilds=self._by_seat(lambda rank: Rank(rank) if rank else NO_RANK, packed.wilds),
            history=earlier + as_history(events, setup.rules),
            top_wild=packed.top_wild,
            may_keep=packed.may_keep,
            open_play=_cards(packed.open_play),
            skips=packed.skips,
            waits=tuple(map(self.seat, packed.waits)),
            must_cover=packed.must_cover,
            may_demand=packed.may_demand,
            demand=Rank(packed.demand) if packed.demand else None,
            demander=None if packed.demander is None else self.seat(packed.demander),
            out=tuple(map(self.seat, packed.out)),
        )

    def _by_seat(self, read: Callable[[Any], Any], given: list[Any]) -> tuple[Any, ...]:
        _require(isinstance(given, list) and len(given) == self._setup.seats)
        return tuple(map(read, given))


def _plain(value: Any) -> Any:
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, tuple):
        return _codes(value) if all(isinstance(part, Card) for part in value) else list(map(_plain, value))
    return value


def _codes(cards: tuple[Card, ...]) -> str:
    return " ".join(map(str, cards))


def _cards(codes: str) -> tuple[Card, ...]:
    return tuple(map(Card.from_code, codes.split()))


def _whole(given: object) -> int:
    if type(given) is not int:
        raise Unreadable
    return given


def _number(given: object) -> int:
    """A player's in Countdown, or a place."""
    return range(len(Rank) + 1).index(_whole(given))


def _require(true: bool) -> None:
    if not true:
        raise Unreadable
