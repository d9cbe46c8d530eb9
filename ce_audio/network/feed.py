"""A match as it is told at one keyboard, without what other players' pauses would give away.

The engine stops to ask when a drawn card fits, or when a card could be added. Here such a move is held back
until its player has decided. It is then told with the decision, as one move.
So that the count of moves tells nothing either, a feed numbers its own.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ce_audio.engine import Action, Done, Keep, NameSuit, Phase, Stopped
from ce_audio.engine.events import as_history
from ce_audio.options.setup import Setup
from ce_audio.table.interface import Intent, OutOfTurn, Table, Update


class Feed:
    def __init__(self, table: Table, seat: int | None, here: Collection[int]) -> None:
        """`here` are the seats at the keyboard. Feeds with the same ones have the same numbers."""
        self._table = table
        self._seat = seat
        self._here = here
        self._updates: list[Update] = []
        self._held: list[Update] = []
        self._taken = 0

    def updates(self) -> Sequence[Update]:
        for update in self._table.updates(self._seat, self._taken):
            self._taken += 1
            self._held.append(update)
            if update.mover in self._here or not _undecided(update):
                for told in self._held if update.mover in self._here else _joined(self._held):
                    self._add(told)
                self._held = []
        return self._updates

    def submit(self, seat: int, move_number: int, action: Action) -> None:
        if seat not in self._here or move_number != len(self.updates()):
            raise OutOfTurn
        self._table.submit(seat, self._taken, action)

    def _add(self, update: Update) -> None:
        earlier = self._updates[-1].view.history if update.mover is not None else ()
        history = earlier + as_history(update.events, update.view.rules)
        action = update.action if update.mover in self._here else None
        view = replace(update.view, history=history)
        self._updates.append(Update(len(self._updates), update.mover, action, update.events, view))


class HostTable:
    """The table as the people at the host's own keyboard have it."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._feeds = {seat: Feed(table, seat, table.setup.here) for seat in (None, *table.setup.here)}

    @property
    def setup(self) -> Setup:
        return self._table.setup

    def submit(self, seat: int, move_number: int, action: Action) -> None:
        self._feeds[seat].submit(seat, move_number, action)

    def updates(self, seat: int | None, since: int) -> Sequence[Update]:
        return self._feeds[seat].updates()[since:]

    def intent(self, seat: int) -> Intent:
        return self._table.intent(seat)

    def intend(self, seat: int, intent: Intent) -> None:
        self._table.intend(seat, intent)


def _undecided(update: Update) -> bool:
    view = update.view
    # A wild is played without its suit only when a card could be added to it.
    unnamed = isinstance(update.action, Done) and view.phase is Phase.NAME_SUIT
    return view.may_keep or bool(view.open_play) or unnamed


def _joined(moves: Sequence[Update]) -> list[Update]:
    told: list[Update] = []
    ending = 0
    for move in moves:
        if isinstance(move.action, Keep | Done):
            ending = len(told[-1].events)
            events = [*told[-1].events, *(event for event in move.events if not isinstance(event, Stopped))]
        elif isinstance(move.action, NameSuit) and told:
            named, *effects = move.events
            events = [*told[-1].events[:ending], named, *told[-1].events[ending:], *effects]
        else:
            told.append(move)
            continue
        told[-1] = replace(move, events=tuple(events))
    return told
