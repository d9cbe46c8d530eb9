"""A match that keeps its own record, and can be rebuilt from one."""

from collections.abc import Callable
from dataclasses import dataclass

from ce_audio.engine import (
    Action,
    Card,
    Event,
    IllegalAction,
    Match,
    RoundEnded,
    Shuffle,
    Suit,
    View,
    seen_by,
)
from ce_audio.narration import moves
from ce_audio.narration.message import Message
from ce_audio.narration.wording import Wording
from ce_audio.options.table import Table
from ce_audio.storage.matches import DamagedMatch
from ce_audio.storage.record import Intent, Move, Record


@dataclass(frozen=True)
class Step:
    """One move, as the people at the keyboard may know it."""

    table: Table
    seat: int | None
    """None for a deal."""
    events: tuple[Event, ...]
    suit_before: Suit
    view: View

    def told(self, wording: Wording) -> list[Message]:
        return moves.tell(wording, self.events, self.suit_before, self.view, self.table.people)


class RecordedMatch:
    def __init__(self, record: Record, shuffle: Shuffle, on_past: Callable[[Step], None]) -> None:
        """Deal a new record, or replay a stored one. Each step so far goes to `on_past`."""
        self.record = record
        self.table = table = record.table
        self._fresh_shuffle = shuffle
        self._shuffles: list[tuple[Card, ...]] = []
        self._replaying = record.id is not None
        try:
            if self._replaying:
                self._shuffles = list(record.moves[0].shuffles)
            self.match = Match(table.rules, table.seats, self._shuffle, deal=table.deal)
            if not self._replaying:
                self._write(None)
            on_past(self._step(None, self.match.opening, self.match.view(0).suit))
            for move in record.moves[1:]:
                if move.action is None:
                    raise ValueError("a second opening deal")
                self._shuffles = list(move.shuffles)
                on_past(self._act(move.action))
            if (wild := record.intent.wild) and wild not in self.match.view(self.match.turn).playable:
                raise ValueError("a wild that cannot be played")
        except (IllegalAction, IndexError, ValueError) as error:
            if record.id is None:
                raise
            raise DamagedMatch(record.id) from error
        self._shuffles, self._replaying = [], False

    def apply(self, action: Action) -> Step:
        """Make a move and add it to the record, or raise `IllegalAction`."""
        step = self._act(action)
        self._write(action)
        record = self.record
        record.intent = Intent()
        record.unsaved_rounds += [event.winner == 0 for event in step.events if isinstance(event, RoundEnded)]
        record.finished, record.won = bool(self.match.winners), 0 in self.match.winners
        record.score = self.match.scores[0]
        return step

    def _act(self, action: Action) -> Step:
        before = self.match.view(0)
        events = self.match.apply(action)
        dealt = self.match.view(0).round != before.round
        return self._step(None if dealt else before.turn, tuple(events), before.suit)

    def _step(self, seat: int | None, events: tuple[Event, ...], suit_before: Suit) -> Step:
        seen = tuple(seen_by(event, self.table.you) for event in events)
        return Step(self.table, seat, seen, suit_before, self.match.view(0))

    def _write(self, action: Action | None) -> None:
        self.record.moves.append(Move(action, tuple(self._shuffles)))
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
