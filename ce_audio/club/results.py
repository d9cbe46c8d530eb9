"""How the club's players did at today's deals, worked out from the first tries that it holds."""

from collections.abc import Callable
from datetime import date
from functools import partial

from ce_audio.engine import IllegalAction
from ce_audio.scheduler import Scheduler
from ce_audio.storage.club import ClubFile, OwnMatches, Player
from ce_audio.storage.daily import rounds_of
from ce_audio.storage.errors import StorageError
from ce_audio.storage.matches import Matches
from ce_audio.storage.record import Record, Status
from ce_audio.table import daily
from ce_audio.table.packing import Unreadable, unpack_action
from ce_audio.table.recorded_match import RecordedMatch
from ce_audio.table.saved_matches import SavedMatches

from .limits import MOST_LISTED

Ranking = list[tuple[str, int]]


class DailyResults:
    def __init__(self, file: ClubFile, scheduler: Scheduler, day: date) -> None:
        self.day = day
        self._file, self._scheduler = file, scheduler
        self._par: int | None = None
        self._margins: dict[str, int | None] = {}
        self._asking: list[Callable[[Ranking], None]] = []

    def rank(self, then: Callable[[Ranking], None]) -> None:
        """Raises `Unavailable`."""
        players = self._file.daily_players(self.day, daily.ROUNDS)
        self._asking.append(then)
        if len(self._asking) == 1:
            self._go_on(players)

    def take_in(self, player: str, rounds: list[str]) -> None:
        """A console's. An earlier try in a browser stands. Raises `Unreadable` or `Unavailable`."""
        own = OwnMatches(self._file, player)
        tried = rounds_of(own, self.day)
        for record in [self._played(n, text) for n, text in enumerate(rounds, 1) if n not in tried]:
            Matches(own).save(record)
            self.forget(player)

    def forget(self, player: str) -> None:
        self._margins.pop(player, None)

    def _go_on(self, players: list[Player]) -> None:
        """A little at a time, so that no table waits."""
        if players and self._par is None:
            self._scheduler.background(self._find_par, partial(self._take_par, players))
        elif new := next((each for each in players if each.id not in self._margins), None):
            self._margins[new.id] = self._margin(new)
            self._scheduler.post(partial(self._go_on, players))
        else:
            margins = ((each.name, self._margins[each.id]) for each in players)
            leads = [(name, margin - (self._par or 0)) for name, margin in margins if margin is not None]
            asking, self._asking = self._asking, []
            for then in asking:
                then(sorted(leads, key=lambda each: -each[1])[:MOST_LISTED])

    def _played(self, number: int, actions: str) -> Record:
        record = Record(daily.SETUP, True, {"daily": str(self.day), "round": number, "on-time": True})
        match = RecordedMatch(record, daily.shuffle_for(self.day, number), 1)
        try:
            for action in actions.split(","):
                match.apply(unpack_action(action))
        except IllegalAction:
            raise Unreadable from None
        if record.status is not Status.FINISHED:
            raise Unreadable
        return record

    def _find_par(self) -> int:
        return sum(daily.par(self.day, number + 1) for number in range(daily.ROUNDS))

    def _take_par(self, players: list[Player], par: int) -> None:
        self._par = par
        self._go_on(players)

    def _margin(self, player: Player) -> int | None:
        """None unless every round was begun on the day itself."""
        matches = SavedMatches(OwnMatches(self._file, player.id), self._scheduler)
        try:
            return sum(matches.daily_margins(self.day)) if self.day in matches.daily_days() else None
        except StorageError:
            return None
