"""A match that keeps its own record, and can be rebuilt from one.

The engine stops to ask when a drawn card fits, or when a card could be added. At every keyboard but the mover's,
such a move is held back until its player has decided, and is then told with the decision, as one move.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import takewhile

from ce_audio.engine import (
    Action,
    Card,
    Done,
    IllegalAction,
    Keep,
    Match,
    NameSuit,
    NextRound,
    Phase,
    RoundEnded,
    Shuffle,
    Stopped,
    seen_by,
)
from ce_audio.storage.errors import DamagedMatch
from ce_audio.storage.record import Intent, Move, Record, Status

from .interface import Update

ONLOOKER = -1
"""In place of a seat: someone at another keyboard who has none."""
# Nearly every move shuffles nothing, so all matches can share those.
_unshuffled = cache(Move)


class RecordedMatch:
    """Deals a new record, or replays a stored one. Updates are made for the latest `kept` moves, or all."""

    def __init__(self, record: Record, shuffle: Shuffle, kept: int | None) -> None:
        self.record = record
        self._fresh_shuffle = shuffle
        self._shuffles: list[tuple[Card, ...]] = []
        self._replaying = bool(record.id or record.moves)
        people = record.setup.people
        seats: list[int | None] = [
            *[None] * (people > 1 or record.friends),
            *range(people),
            *[ONLOOKER] * record.friends,
        ]
        here = record.setup.here
        self._keyboards = {seat: here if seat is None or seat in here else (seat,) for seat in seats}
        self._held: dict[int | None, list[Update]] = {seat: [] for seat in seats}
        self._updates = {seat: deque[Update](maxlen=kept) for seat in seats}
        if self._replaying:
            try:
                self._replay(len(record.moves) - kept if kept else 0)
            except (IllegalAction, IndexError, ValueError) as error:
                raise DamagedMatch(record.id or 0) from error
        else:
            self._deal()
            self._write(None)

    def updates(self, seat: int | None, since: int) -> list[Update]:
        return list(takewhile(lambda update: update.number >= since, reversed(self._updates[seat])))[::-1]

    def forget_updates(self) -> None:
        for updates in self._updates.values():
            updates.clear()

    def apply(self, action: Action) -> None:
        """Make a move and add it to the record, or raise `IllegalAction`."""
        record = self.record
        move = self._act(len(record.moves), action)
        self._write(action)
        record.intent = Intent()
        record.unsaved_rounds += [event.winner == 0 for event in move.events if isinstance(event, RoundEnded)]
        if self.match.winners:
            record.status = Status.FINISHED
        record.won, record.score = 0 in self.match.winners, self.match.scores[0]

    def _deal(self) -> None:
        setup = self.record.setup
        self.match = Match(setup.rules, setup.seats, self._shuffle, deal=setup.deal, leader=setup.leader)
        self._share(Update(0, None, None, self.match.opening, self.match.view(0)))

    def _replay(self, first_kept: int) -> None:
        opening, *moves = self.record.moves
        self._shuffles = list(opening.shuffles)
        self._deal()
        for number, move in enumerate(moves, 1):
            if move.action is None:
                raise ValueError("a second opening deal")
            self._shuffles = list(move.shuffles)
            # Views are most of the cost of a move, and a long match has far more than anyone asks to hear.
            if number < first_kept:
                self.match.apply(move.action)
            else:
                self._act(number, move.action)
        if (wild := self.record.intent.wild) and wild not in self.match.view(self.match.turn).playable:
            raise ValueError("a wild that cannot be played")
        self._shuffles, self._replaying = [], False

    def _act(self, number: int, action: Action) -> Update:
        mover = None if isinstance(action, NextRound) else self.match.turn
        move = Update(number, mover, action, tuple(self.match.apply(action)), self.match.view(0))
        self._share(move)
        return move

    def _share(self, move: Update) -> None:
        """The one place where hidden cards are taken out, for each seat."""
        for seat, updates in self._updates.items():
            if seat is None or seat == ONLOOKER:
                view = replace(move.view, hand=(), playable=(), legal_actions=(), call_needed=False)
            else:
                view = self.match.view(seat)
            events = tuple(seen_by(event, seat, view.rules) for event in move.events)
            told, held = replace(move, events=events, view=view), self._held[seat]
            if move.mover in self._keyboards[seat]:
                updates.append(told)
                continue
            held.append(told)
            if not _undecided(told):
                updates += _joined(held)
                held.clear()

    def _write(self, action: Action | None) -> None:
        self.record.moves.append(
            Move(action, tuple(self._shuffles)) if self._shuffles else _unshuffled(action)
        )
        self._shuffles = []

    def _shuffle(self, cards: list[Card]) -> None:
        if not self._replaying:
            self._fresh_shuffle(cards)
            self._shuffles.append(tuple(cards))
            return
        outcome = self._shuffles.pop(0)
        if sorted(outcome) != sorted(cards):
            raise ValueError("a shuffle of other cards")
        cards[:] = outcome


def _undecided(update: Update) -> bool:
    view = update.view
    # A wild is played without its suit only when a card could be added to it.
    unnamed = isinstance(update.action, Done) and view.phase is Phase.NAME_SUIT
    return view.may_keep or bool(view.open_play) or unnamed


def _joined(moves: Sequence[Update]) -> list[Update]:
    told: list[Update] = []
    ending = 0
    for move in moves:
        events = move.events
        if told and isinstance(move.action, Keep | Done):
            earlier = told.pop().events
            ending, events = (
                len(earlier),
                (*earlier, *(each for each in events if not isinstance(each, Stopped))),
            )
        elif told and isinstance(move.action, NameSuit):
            earlier = told.pop().events
            events = (*earlier[:ending], events[0], *earlier[ending:], *events[1:])
        told.append(Update(move.number, move.mover, None, events, move.view))
    return told
