"""Where a client gets its tables: a new one, an unfinished one, a past one or a lesson's."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from functools import partial

from ce_audio.engine import Rules
from ce_audio.options.setup import Setup
from ce_audio.options.values import Value
from ce_audio.scheduler import Scheduler
from ce_audio.storage import daily as daily_rounds
from ce_audio.storage import rating, statistics
from ce_audio.storage.database import PATIENCE, Database
from ce_audio.storage.errors import DamagedMatch, HistoryLost, StorageError
from ce_audio.storage.matches import Listing, Matches
from ce_audio.storage.recent import latest_counted
from ce_audio.storage.record import Record, Status
from ce_audio.storage.saver import News, Saver
from ce_audio.storage.statistics import Statistics, Tally

from . import daily
from .interface import Table
from .local import LocalTable, Luck
from .past import PastTable

LESSON_SEED = 8


class NotResumed(Enum):
    NO_SUCH_MATCH = auto()
    FINISHED = auto()
    IN_PLAY = auto()
    OPEN_ELSEWHERE = auto()
    OTHER_TABLE_WANTED = auto()
    WITH_FRIENDS = auto()


@dataclass(frozen=True)
class Resumed:
    table: Table
    next_move: int
    """The moves before this one were made in an earlier run."""


class SavedMatches:
    """One match is in play at a time. Playing never raises `StorageError`, but asking about the past may."""

    def __init__(
        self, database: Database, scheduler: Scheduler, seed: int | None = None, *, practice: bool = False
    ) -> None:
        self._database = database
        self._matches = Matches(database)
        self._saver = Saver(self._matches, scheduler)
        self._scheduler = scheduler
        self.luck = Luck(seed)
        self.practice = practice
        self._table: LocalTable | None = None
        self._record: Record | None = None
        """That of the match in play, which has no table here if it is with friends."""
        self._finished = False

    @property
    def settings_at_deal(self) -> Mapping[str, Value]:
        return self._record.settings if self._record else {}

    @property
    def resumes_later(self) -> bool:
        return bool(self._record and self._record.status is Status.OPEN and not self._record.practice)

    @property
    def with_friends(self) -> bool:
        return bool(self._record and self._record.friends)

    def news(self) -> list[News]:
        losses = self._take_losses()
        news, self._saver.news = self._saver.news, []
        return [*losses, *news]

    def deal(self, setup: Setup, settings: Mapping[str, Value]) -> LocalTable:
        """`settings` are the saved table settings, which are kept with the match."""
        return self._sit_at(self._table_for(Record(setup, self.practice, dict(settings))))

    def stored(self, number: int) -> Record | None:
        """A match with friends, to go on with. Raises `StorageError`."""
        record = self._matches.load(number)
        return record if record and record.friends and self._matches.hold(number) else None

    def save(self, record: Record) -> None:
        self._saver.save(record)

    def save_now(self, record: Record) -> None:
        """Raises `Unavailable`, and does not try again."""
        self._matches.save(record)

    def leave(self, record: Record) -> None:
        if record.status is Status.OPEN:
            record.status = Status.LEFT
            self._saver.save(record)

    def attend(self, record: Record) -> None:
        """A match with friends is in play. One that is played alone waits until they have gone."""
        if record is not self._record:
            self.stand_up()
            self._record, self._database.patience = record, 0

    def stand_up(self) -> None:
        if self._table:
            self._table.close()
        if self._record:
            self._matches.release(self._record.id or 0)
        self._table = self._record = None

    def resume_latest(self, wanted: Callable[[Setup], bool]) -> Resumed | NotResumed:
        """The unfinished match, if it is `wanted`. Otherwise it is left, to be taken up another time."""
        if self.practice:
            return NotResumed.NO_SUCH_MATCH
        try:
            numbers = self._matches.unfinished()
            number = next(filter(self._matches.hold, numbers), None)
            if number is None or not (record := self._matches.load(number)):
                return NotResumed.OPEN_ELSEWHERE if numbers else NotResumed.NO_SUCH_MATCH
            if wanted(record.setup):
                return self._resume(record)
            self.leave(record)
        except StorageError as error:
            self._saver.report(error)
            if isinstance(error, DamagedMatch):
                with suppress(StorageError):
                    self._matches.abandon(error.number)
            return NotResumed.NO_SUCH_MATCH
        return NotResumed.OTHER_TABLE_WANTED

    def take_up(self, number: int | None) -> Resumed | NotResumed:
        """Leave the match in play for an unfinished one: by default, the one that was left last."""
        number = number or self._matches.last_left()
        if not (record := self._load_asked(number)) or not number:
            return NotResumed.NO_SUCH_MATCH
        if record.status is Status.FINISHED:
            return NotResumed.FINISHED
        if record.friends:
            return NotResumed.WITH_FRIENDS
        if self._record and self._record.id == number:
            return NotResumed.IN_PLAY
        return self._resume(record) if self._matches.hold(number) else NotResumed.OPEN_ELSEWHERE

    def past(self, number: int | None) -> tuple[int, Table] | None:
        """A stored match and its number: by default, the latest."""
        number = number or next((match.id for match in self._matches.latest(1)[0]), None)
        record = self._load_asked(number)
        return (number, _past_table(record)) if number and record else None

    def lessons(self) -> Callable[[Setup], Table]:
        """A way to lay tables that save nothing, and deal the same cards every time."""
        luck = Luck(LESSON_SEED)
        return lambda setup: LocalTable(Record(setup, practice=True), luck, self._scheduler, lambda _: None)

    def again_from(self, table: Table, move: int) -> Table:
        """A copy of one person's match as it stood after that move, which saves nothing. Slow."""
        assert isinstance(table, LocalTable | PastTable)
        record = Record(table.record.setup, practice=True, moves=table.record.moves[: move + 1])
        return LocalTable(record, Luck(None), self._scheduler, lambda _: None)

    def recent(self, most: int) -> Callable[[], list[Table]]:
        """The latest matches that count, as far as they can be read. Replaying them is left as slow work."""
        records: list[Record] = []
        with suppress(StorageError):
            for number in latest_counted(self._database, most):
                with suppress(DamagedMatch):
                    records += filter(None, [self._matches.load(number)])
        return partial(_past_tables, records)

    def daily_round(self, day: date, number: int, on_time: bool) -> Table:
        """The first try at it, from where that was left. It is not the match in play."""
        stored = self._load_asked(daily_rounds.rounds_of(self._database, day).get(number))
        record = stored or Record(daily.SETUP, True, {"daily": str(day), "round": number, "on-time": on_time})
        table = LocalTable(record, Luck(0, daily.shuffle_for(day, number)), self._scheduler, self._saver.save)
        table.start()
        return table

    def daily_margins(self, day: date) -> list[int]:
        """Of that day's rounds, as far as they are finished."""
        records = map(self._matches.load, daily_rounds.rounds_of(self._database, day).values())
        finished = (record for record in records if record and record.status is Status.FINISHED)
        return [daily.margin(PastTable(record).updates(0, 0)[-1].view) for record in finished]

    def daily_days(self) -> set[date]:
        return daily_rounds.days_played(self._database, daily.ROUNDS)

    def results(self) -> list[rating.Result]:
        return rating.results(self._database)

    def listings(self, limit: int | None) -> tuple[list[Listing], int]:
        return self._matches.latest(limit)

    def has_played(self, rules: Rules) -> bool:
        """Before the match in play."""
        with suppress(StorageError):
            return self._matches.any_under(rules, but=self._record.id if self._record else None)
        return False

    def statistics(self) -> Statistics:
        return statistics.statistics(self._database)

    def reset_statistics(self) -> None:
        statistics.reset(self._database)

    def tallies_around_match(self) -> tuple[Tally, Tally] | None:
        """The statistics without and with the match in play, if it counts and is saved."""
        if self._record and self._record.counted and self._saver.all_saved:
            with suppress(StorageError):
                before = statistics.statistics(self._database, without=self._record.id)
                return before.overall, statistics.statistics(self._database).overall
        return None

    def finish(self) -> bool:
        """Stop play and make a last, patient try at saving. True if everything is saved."""
        self._finished = True
        if self._table:
            self._table.close()
        if not self._saver.all_saved:
            self._database.patience = PATIENCE / 2
            self._saver.flush()
            self._database.patience = 0
        return self._saver.all_saved

    def close(self) -> None:
        self.finish()
        self._matches.release_all()
        self._database.close()

    def _table_for(self, record: Record) -> LocalTable:
        return LocalTable(record, self.luck, self._scheduler, self._saver.save)

    def _resume(self, record: Record) -> Resumed:
        table, next_move = self._table_for(record), len(record.moves)
        record.status = Status.OPEN
        return Resumed(self._sit_at(table), next_move)

    def _sit_at(self, table: LocalTable) -> LocalTable:
        if self._table:
            self.leave(self._table.record)
        self.stand_up()
        self._table, self._record = table, table.record
        table.start()
        # From here on, a key is waiting for every answer.
        self._database.patience = 0
        return table

    def _load_asked(self, number: int | None) -> Record | None:
        """Raises `HistoryLost` if looking for the match is what brought its loss to light."""
        record = self._matches.load(number) if number else None
        if not record and (losses := self._take_losses()):
            self._saver.news += losses[1:]
            raise losses[0]
        return record

    def _take_losses(self) -> list[HistoryLost]:
        # Once play has finished nobody is listening, so they are left for the next launch.
        losses = [] if self._finished else self._database.take_losses()
        if losses and self._record:
            # It may be one of those lost.
            self._saver.save(self._record)
        return losses


def _past_tables(records: list[Record]) -> list[Table]:
    tables = []
    for record in records:
        with suppress(DamagedMatch):
            tables.append(_past_table(record))
    return tables


def _past_table(record: Record) -> Table:
    if not any(move.seen for move in record.moves):
        return PastTable(record)
    from .copied import CopiedTable  # Playing alone should not wait for its parser.

    return CopiedTable(record)
