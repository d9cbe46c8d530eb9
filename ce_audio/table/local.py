"""A table in this process: takes people's moves, makes the computers', and saves each before it is told."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from ce_audio.bots.levels import BOTS, SLOW
from ce_audio.engine import Action, Phase, Shuffle
from ce_audio.options.setup import Setup
from ce_audio.scheduler import Scheduler
from ce_audio.storage.record import Intent, Record

from .interface import OutOfTurn, Update
from .recorded_match import RecordedMatch

KEPT_MOVES = 1000
STAND_IN_LEVEL = "normal"


class Luck:
    """Kept apart, so that a seed deals the same cards however the opponents choose."""

    def __init__(self, seed: int | None, shuffle: Shuffle | None = None) -> None:
        self.shuffle = shuffle or Random(seed).shuffle
        self.choices = Random(None if seed is None else f"opponents {seed}")


class LocalTable:
    def __init__(
        self, record: Record, luck: Luck, scheduler: Scheduler, save: Callable[[Record], None]
    ) -> None:
        """Raises `DamagedMatch`. Nothing moves, and nothing is saved, until `start`."""
        self.record = record
        # A guest may need any move sent again.
        self._recorded = RecordedMatch(record, luck.shuffle, None if record.friends else KEPT_MOVES)
        self._stand_ins: Collection[int] = ()
        self._setup = replace(record.setup, deal=None)
        self._choices = luck.choices
        self._scheduler = scheduler
        self._save = save
        self._closed = False

    @property
    def setup(self) -> Setup:
        return self._setup

    @property
    def turn(self) -> int:
        return self._recorded.match.turn

    def start(self, stand_ins: Collection[int] = ()) -> None:
        self._stand_ins = stand_ins
        self._go_on()

    def close(self) -> None:
        """Drop the move of a computer that is still thinking."""
        self._closed = True

    def stand_in_for(self, seats: Collection[int]) -> None:
        """Have a computer play for just these people."""
        self._stand_ins = seats
        if self._recorded.match.turn in seats and not self._closed:
            self._go_on()

    def submit(self, seat: int, move_number: int, action: Action) -> None:
        match = self._recorded.match
        its_turn = seat == match.turn or match.phase is Phase.ROUND_OVER
        if not (its_turn and 0 <= seat < self._setup.people and move_number == len(self.record.moves)):
            raise OutOfTurn
        self._move_and_go_on(action)

    def updates(self, seat: int | None, since: int) -> Sequence[Update]:
        return self._recorded.updates(seat, since)

    def forget_updates(self) -> None:
        """Once they have all been taken."""
        self._recorded.forget_updates()

    def intent(self, seat: int) -> Intent:
        return self.record.intent if seat == self._recorded.match.turn else Intent()

    def intend(self, seat: int, intent: Intent) -> None:
        if seat != self._recorded.match.turn:
            raise OutOfTurn
        self.record.intent = intent
        self._save(self.record)

    def _move_and_go_on(self, action: Action) -> None:
        if not self._closed:
            self._recorded.apply(action)
            self._go_on()

    def _go_on(self) -> None:
        """Nobody can ask for updates until this returns, so a whole lap waits for the disk only once."""
        thinking = self._move_computers()
        self._save(self.record)
        if thinking:
            self._scheduler.background(thinking, self._move_and_go_on)

    def _move_computers(self) -> Callable[[], Action] | None:
        """Go on to the next thing that a person must decide, or give what a computer has to think about."""
        match = self._recorded.match
        while match.phase not in (Phase.ROUND_OVER, Phase.MATCH_OVER):
            level = STAND_IN_LEVEL if match.turn in self._stand_ins else self._setup.level_at(match.turn)
            if not level:
                break
            view = match.view(match.turn)
            choose = partial(BOTS[level], view, self._choices)
            if level in SLOW and len(view.legal_actions) > 1:
                return choose
            self._recorded.apply(choose())
        return None
