"""What each effect does at the end of a play. Nothing else in the program restates these.

A power is given the effect's `count`, and the `times` that its card ends the play. It returns true if it has
decided what comes next. Otherwise the turn goes to the next seat.
"""

from collections.abc import Callable

from .choices import AnswerSkip
from .effects import EffectKind
from .events import (
    AnotherTurn,
    DrawReason,
    Event,
    MustCover,
    OthersDraw,
    PenaltyCancelled,
    PenaltyRaised,
    Reversed,
    Shed,
    Skipped,
    SkipRaised,
)
from .position import Position


def _skip(at: Position, count: int, times: int, events: list[Event]) -> bool:
    if at.rules.answer_skip is AnswerSkip.OFF:
        # Nobody is skipped by their own cards.
        skipped = at.others()[:times]
        events += map(Skipped, skipped)
        at.turn = skipped[-1]
        at.advance(events)
    else:
        at.skips = at.skips + times if at.rules.answer_skip is AnswerSkip.ADD else 1
        at.advance(events)
        events.append(SkipRaised(at.turn, at.skips))
    return True


def _reverse(at: Position, count: int, times: int, events: list[Event]) -> bool:
    for _ in range(times):
        at.direction = -at.direction
        events.append(Reversed(clockwise=at.direction == 1))
    alone = not any(effect.kind.decides_turn for effect in at.book.acts[at.top])
    return at.rules.reverse_skips and alone and len(at.others()) == 1 and _again(at, count, times, events)


def _again(at: Position, count: int, times: int, events: list[Event]) -> bool:
    if at.turn in at.out:
        return False
    at.advance(events, 0)
    events.append(AnotherTurn(at.turn))
    return True


def _draw(at: Position, count: int, times: int, events: list[Event]) -> bool:
    at.penalty += times * count
    at.advance(events)
    events.append(PenaltyRaised(at.turn, at.penalty))
    return True


def _cancel(at: Position, count: int, times: int, events: list[Event]) -> bool:
    if at.penalty:
        events.append(PenaltyCancelled(at.turn, at.penalty))
        at.penalty = 0
    return False


def _cover(at: Position, count: int, times: int, events: list[Event]) -> bool:
    at.advance(events, 0)
    at.must_cover = True
    events.append(MustCover(at.turn))
    return True


def _demand(at: Position, count: int, times: int, events: list[Event]) -> bool:
    at.may_demand = at.turn not in at.out
    if not at.may_demand:
        at.end_demand(events)
    return at.may_demand


def _all_draw(at: Position, count: int, times: int, events: list[Event]) -> bool:
    events.append(OthersDraw(at.turn, times * count))
    for seat in at.others():
        at.take(seat, times * count, DrawReason.PENALTY, events)
    return False


def shed(at: Position, events: list[Event]) -> None:
    """This acts before the others, since it can leave one card to call, or none."""
    if cards := at.shed_by(at.top):
        hand = at.hands[at.turn]
        hand[:] = [card for card in hand if card not in cards]
        at.piles.discards[-1:-1] = cards
        events.append(Shed(at.turn, len(cards), tuple(cards)))


POWERS: dict[EffectKind, Callable[[Position, int, int, list[Event]], bool]] = {
    EffectKind.SKIP: _skip,
    EffectKind.REVERSE: _reverse,
    EffectKind.AGAIN: _again,
    EffectKind.DRAW: _draw,
    EffectKind.CANCEL: _cancel,
    EffectKind.SHIELD: _cancel,
    EffectKind.COVER: _cover,
    EffectKind.DEMAND: _demand,
    EffectKind.ALL_DRAW: _all_draw,
}
