"""Runs one match for a table's members: takes their moves, and has each keyboard's feed ready."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from random import choice, uniform

from ce_audio.engine import Action, Draw, IllegalAction, Keep, MatchEnded, Phase, View
from ce_audio.scheduler import Scheduler
from ce_audio.storage.record import UNREADABLE, Record, Status, decode_intent, encode_intent
from ce_audio.table.local import LocalTable, Luck
from ce_audio.table.packing import Unreadable

from .feed import Feed
from .protocol import Dealt, Terms

USUAL_THOUGHT = (1.5, 2.5, 4.0)
"""Seconds over a drawn card, until a player's own times are known."""
SHORTEST_THOUGHT, LONGEST_THOUGHT = 0.3, 8.0


class Dealer:
    def __init__(
        self,
        match: str,
        record: Record,
        keyboards: Iterable[Sequence[int]],
        luck: Luck,
        scheduler: Scheduler,
        clock: Callable[[], float],
        save: Callable[[Record], None],
    ) -> None:
        """`keyboards` are each member's seats. Raises `DamagedMatch`."""
        self.match = match
        self.record = record
        self.table = LocalTable(record, luck, scheduler, save)
        self.on_pause_over: Callable[[], None] = lambda: None
        self.latest_move_time = clock()
        self._terms = Terms.of(self.table.setup)
        self._feeds = {tuple(seats): Feed(self.table, seats) for seats in [(), *keyboards]}
        self._scheduler = scheduler
        self._clock = clock
        self._pause: list[int] | None = None
        """The seats of someone who has drawn, while nobody else is told what came of it."""
        self._drew_at = 0.0
        self._thoughts = defaultdict[int, deque[float]](lambda: deque(USUAL_THOUGHT, maxlen=8))

    @property
    def awaited_seat(self) -> int | None:
        """As far as the others know."""
        view = self.feed(()).view
        return view.turn if view and view.phase in (Phase.PLAY, Phase.NAME_SUIT) else None

    @property
    def winners(self) -> list[str]:
        """Empty until everyone may know."""
        end = self.feed(()).latest_event
        return [self.table.setup.names[seat] for seat in end.winners] if isinstance(end, MatchEnded) else []

    def feed(self, seats: Sequence[int]) -> Feed:
        return self._feeds[tuple(seats)]

    def dealt(self, seats: list[int], *, late: bool = False) -> Dealt:
        """Someone who is `late` is told where the match stands, and not every move that led there."""
        told = len(self.feed(seats).moves) if late else 0
        intent = encode_intent(self.record.intent) if late and self.table.turn in seats else ""
        return Dealt(self.match, self._terms, seats, self.record.practice, told=told, intent=intent)

    def publish(self) -> None:
        """Once all the moves so far are saved."""
        if self.record.status is Status.FINISHED:
            self._pause = None
        before = len(self.feed(()).moves)
        for feed in [self.feed(self._pause)] if self._pause else self._feeds.values():
            feed.catch_up()
        if not self._pause:
            self.table.forget_updates()
        if len(self.feed(()).moves) > before:
            self.latest_move_time = self._clock()

    def act(self, seats: list[int], number: int, action: Action) -> None:
        """Raises `IllegalAction` for a move that is repeated, stale or out of turn."""
        feed, turn = self.feed(seats), self.table.turn
        if not (seats and feed.view) or number != len(feed.moves):
            raise IllegalAction
        if turn in seats and feed.next_move == len(self.record.moves):
            self._time_draw(seats, feed.view, action)
        self.table.submit(turn if turn in seats else seats[0], feed.next_move, action)

    def intend(self, seats: list[int], text: str) -> None:
        """Raises `Unreadable`."""
        try:
            intent, view = decode_intent(text), self.feed(seats).view
        except UNREADABLE:
            raise Unreadable from None
        current = self.table.turn in seats and self.feed(seats).next_move == len(self.record.moves)
        if current and view and intent.wild in (None, *view.playable):
            self.table.intend(self.table.turn, intent)

    def close(self) -> None:
        self.table.close()
        self._pause = None

    def _time_draw(self, seats: list[int], view: View, action: Action) -> None:
        """A forced pass takes no thought, and a kept card does. So the others hear of both after a pause."""
        thoughts = self._thoughts[view.turn]
        if view.may_keep:
            thoughts.append(min(max(self._clock() - self._drew_at, SHORTEST_THOUGHT), LONGEST_THOUGHT))
            if not isinstance(action, Keep):
                self._pause = None
        elif action == Draw() and action in view.legal_actions and view.rules.keep_drawn and not view.penalty:
            self._pause, self._drew_at = list(seats), self._clock()
            self._scheduler.later(choice(thoughts) * uniform(0.8, 1.4), partial(self._end_pause, self._pause))

    def _end_pause(self, pause: list[int]) -> None:
        if self._pause is pause:
            self._pause = None
            self.on_pause_over()
