"""All of a club's tables. One is awake, with its match in memory, only while it is in use."""

import logging
import secrets
from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

import msgspec

from ce_audio.network import protocol
from ce_audio.network.club_messages import Listed, Make
from ce_audio.network.connection import Connection
from ce_audio.network.roster import invite_up_to
from ce_audio.network.seating import count_seats
from ce_audio.network.state import Member, TableState
from ce_audio.options.friends import plain_name
from ce_audio.options.happenings import Happening
from ce_audio.options.setup import Setup
from ce_audio.scheduler import Scheduler
from ce_audio.storage.club import ClubFile, Player
from ce_audio.storage.errors import Unavailable
from ce_audio.storage.record import UNREADABLE, decode_setup, encode_setup
from ce_audio.table.packing import Unreadable

from .limits import MOST_OWN_TABLES, MOST_TABLES, TABLE_SECONDS, UNUSED_TABLE_SECONDS
from .scheduling import Share
from .table import ClubTable, Entry, player_of, with_stock_names

IDLE_SECONDS = 120
log = logging.getLogger(__name__)


class Declined(Exception):
    def __init__(self, why: Happening) -> None:
        self.why = why


def new_code(taken: Collection[str]) -> str:
    while (code := str(10**8 + secrets.randbelow(9 * 10**8))) in taken:
        pass
    return code


def stored_entries(file: ClubFile) -> list[Entry]:
    entries = []
    for id, data in file.tables().items():
        try:
            entries.append(msgspec.json.decode(data, type=Entry))
        except (msgspec.MsgspecError, ValueError):
            log.error("Table %s is damaged, and is left as it is.", id)
    return entries


@lru_cache(maxsize=256)
def _terms(plan: str) -> protocol.Terms:
    return protocol.Terms.of(decode_setup(plan))


def _plan(wanted: Make) -> Setup:
    """Raises `BadInput` or `Unreadable`."""
    plan = with_stock_names(wanted.terms.setup())
    count_seats(plan, wanted.guests + 1)
    if not wanted.fixed:
        return plan
    try:
        fixed = decode_setup(wanted.fixed)
    except UNREADABLE:
        raise Unreadable from None
    if fixed.rules != plan.rules:
        raise Unreadable
    return replace(plan, deal=fixed.deal)


class Tables:
    """Any method may raise `Unavailable`."""

    def __init__(self, file: ClubFile, scheduler: Scheduler, clock: Callable[[], float]) -> None:
        self.entries: dict[str, Entry] = {}
        self.awake: dict[str, ClubTable] = {}
        self._by_code: dict[str, Entry] = {}
        self._file, self._scheduler, self._clock = file, scheduler, clock
        self._joined = defaultdict[str, set[str]](set)
        """By player. It may still have tables that they have left."""
        self._turns: dict[str, Member | None] = {}
        """Who is awaited at the tables that have gone to sleep in this run."""
        self._busy: dict[str, float] = {}
        self._seeds: dict[str, int | None] = {}
        """For a table's first sitting."""
        self.held = False
        for entry in stored_entries(file):
            self._index(entry)

    def of(self, player: str) -> list[Entry]:
        """The latest first."""
        entries = (self.entries.get(id) for id in self._joined.get(player, ()))
        own = [each for each in entries if each and not each.state.closed and player in each.players]
        return sorted(own, key=lambda each: -each.used)

    def with_code(self, code: str) -> Entry | None:
        entry = self._by_code.get(code)
        return entry if entry and not entry.state.closed else None

    def open_to(self, player: str, shunned: set[str]) -> list[Entry]:
        """Those where someone is waiting for a deal come first, and then those where anyone is."""
        found = [
            each
            for each in self.entries.values()
            if each.state.open and each.free and player not in each.removed
            if {player, *shunned}.isdisjoint(each.players)
        ]
        return sorted(found, key=lambda each: (not self.is_attended(each), each.state.in_progress, each.free))

    def is_attended(self, entry: Entry) -> bool:
        return entry.id in self.awake and bool(self.awake[entry.id].attendance.sessions)

    def listed(self, entry: Entry, player: str) -> Listed:
        state, awaited = entry.state, None
        if state.in_progress and player in entry.players:
            awaited = self._turns[entry.id] if entry.id in self._turns else self._wake(entry).awaited
        return Listed(
            entry.id,
            state.name,
            entry.host.name,
            _terms(state.plan),
            entry.free,
            hosted=player_of(entry.host) == player,
            in_progress=state.in_progress,
            your_turn=bool(awaited and player_of(awaited) == player),
            timed=state.timed,
            minutes=state.turn_minutes,
            players=sum(not each.onlooker for each in state.members),
        )

    def make(self, player: Player, wanted: Make) -> Entry:
        """Raises `Declined`, `BadInput` or `Unreadable`."""
        self._require_room(player)
        if len(self.entries) >= MOST_TABLES:
            raise Declined(Happening.CLUB_FULL)
        plan = _plan(wanted)
        host, name = (
            Member(player.id.encode(), [player.name], host=True),
            plain_name(wanted.name or player.name),
        )
        state = TableState("", encode_setup(plan), [host], hints=wanted.hints, name=name)
        state.open, state.timed = wanted.open, wanted.open and wanted.timed
        state.turn_minutes = wanted.minutes
        invite_up_to(state, plan, wanted.guests, wanted.onlookers)
        code = new_code(self._by_code)
        entry = Entry(secrets.token_hex(8), state, code, new_code({code, *self._by_code}), self._clock())
        entry.code_each = wanted.code_each
        self._file.save_table(entry.id, msgspec.json.encode(entry))
        self._index(entry)
        self._seeds[entry.id] = wanted.seed
        log.info("Table %s was made.", entry.id)
        return entry

    def amend(self, player: Player, wanted: Make) -> Entry:
        """Raises as `make` does."""
        entry = self.entries.get(wanted.table)
        if not entry or entry.state.closed or player_of(entry.host) != player.id:
            raise Declined(Happening.NO_FREE_SEAT)
        plan = _plan(wanted)
        self._end_deserted_sitting(entry)
        self._wake(entry).amend(plan, wanted.guests, wanted.onlookers, hints=wanted.hints, seed=wanted.seed)
        return entry

    def admit(self, entry: Entry, player: Player, code: str = "") -> None:
        """Raises `Declined`."""
        if player.id not in entry.players:
            self._require_room(player)
            if player.id in entry.removed or player_of(entry.host) in self._file.blockers_of(player.id):
                raise Declined(Happening.NO_FREE_SEAT)
            if not self._wake(entry).admit(player.id, player.name, code):
                raise Declined(Happening.NO_FREE_SEAT)
            if code not in (entry.code, entry.onlooker_code):
                self._by_code.pop(code, None)
            self._joined[player.id].add(entry.id)

    def connect(self, id: str, player: str, connection: Connection) -> bool:
        """False if the table is not theirs, which they are told."""
        entry = self.entries.get(id)
        if not entry or entry.state.closed or player not in entry.players:
            why = Happening.YOU_WERE_REMOVED if entry and player in entry.removed else Happening.TABLE_CLOSED
            connection.send(protocol.encode(protocol.Bye(why)))
            connection.close()
            return False
        entry.used = self._clock()
        self._end_deserted_sitting(entry)
        self._wake(entry).connect(player.encode(), connection)
        return True

    def let_go(self, player: str, why: Happening) -> None:
        """From every table of theirs."""
        for entry in self.of(player):
            self._wake(entry).let_go(player, why)
        self._joined.pop(player, None)

    def tend(self) -> None:
        """Every few seconds: keep time, and put idle tables to sleep."""
        now, held = self._clock(), any(table.held for table in self.awake.values())
        if held != self.held:
            log.error("Tables are held, since nothing can be saved." if held else "Saving works again.")
        self.held = held
        for id, table in list(self.awake.items()):
            table.keep_time()
            if table.attendance.sessions:
                table.entry.used = self._busy[id] = now
            elif now - self._busy[id] >= IDLE_SECONDS and not table.held:
                self._put_to_sleep(table)

    def expire(self, most: int) -> None:
        def is_due(entry: Entry) -> bool:
            kept = TABLE_SECONDS if entry.state.matches_dealt else UNUSED_TABLE_SECONDS
            return entry.state.closed or self._clock() - entry.used > kept

        for entry in [each for each in self.entries.values() if is_due(each)][:most]:
            self._delete(entry)

    def stop(self) -> None:
        for table in list(self.awake.values()):
            self._put_to_sleep(table)

    def _require_room(self, player: Player) -> None:
        if len(self.of(player.id)) >= MOST_OWN_TABLES:
            raise Declined(Happening.TOO_MANY_TABLES)

    def _index(self, entry: Entry) -> None:
        self.entries[entry.id] = self._by_code[entry.code] = self._by_code[entry.onlooker_code] = entry
        self._by_code.update((each.code, entry) for each in entry.state.invitations if each.code)
        for player in entry.players:
            self._joined[player].add(entry.id)

    def _wake(self, entry: Entry) -> ClubTable:
        if entry.id not in self.awake:
            codes, seed = partial(self._new_code, entry), self._seeds.pop(entry.id, None)
            table = self.awake[entry.id] = ClubTable(
                entry, self._file, Share(self._scheduler), self._clock, new_code=codes, seed=seed
            )
            table.on_change = partial(self._follow, entry)
            self._turns.pop(entry.id, None)
        self._busy[entry.id] = self._clock()
        return self.awake[entry.id]

    def _new_code(self, entry: Entry) -> str:
        self._by_code[code := new_code(self._by_code)] = entry
        return code

    def _end_deserted_sitting(self, entry: Entry) -> None:
        """Whoever comes after its last match begins another, as they would next week."""
        table, state = self.awake.get(entry.id), entry.state
        if table and state.match and not (state.in_progress or table.attendance.sessions or table.held):
            self._put_to_sleep(table)

    def _follow(self, entry: Entry) -> None:
        def delete() -> None:
            # Otherwise it is left to `expire`.
            with suppress(Unavailable):
                self._delete(entry)

        if entry.state.closed:
            self._scheduler.post(delete)

    def _put_to_sleep(self, table: ClubTable) -> None:
        id, table.on_change = table.entry.id, lambda: None
        table.save()
        self._turns[id] = table.awaited
        table.stop()
        del self.awake[id], self._busy[id]

    def _delete(self, entry: Entry) -> None:
        if entry.id in self.awake:
            self._put_to_sleep(self.awake[entry.id])
        if entry.id in self.entries:
            self._file.delete_table(entry.id)
            del self.entries[entry.id]
            self._by_code = {code: each for code, each in self._by_code.items() if each is not entry}
            self._seeds.pop(entry.id, None)
            self._turns.pop(entry.id, None)
            log.info("Table %s was deleted.", entry.id)
