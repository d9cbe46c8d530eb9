"""Answers a club's players, and looks after it. It has no sockets, and is given its file and the time."""

import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from functools import partial
from itertools import product
from typing import TypeVar

from msgspec.structs import replace

from ce_audio.engine import MAX_SEATS
from ce_audio.network import club_messages as ask
from ce_audio.network.club_messages import ALONE, Answer
from ce_audio.network.connection import Connection
from ce_audio.network.protocol import Terms
from ce_audio.options.friends import name_sound, plain_name
from ce_audio.options.happenings import Happening
from ce_audio.options.names import LONGEST_NAME, STOCK_NAMES, stock_person
from ce_audio.options.problems import BadInput
from ce_audio.options.settings import Settings
from ce_audio.options.setup import TableFlags
from ce_audio.scheduler import Scheduler
from ce_audio.storage.club import ClubFile, Player
from ce_audio.storage.errors import Unavailable
from ce_audio.table.packing import Unreadable

from . import limits
from .results import DailyResults
from .table import Entry
from .tables import Declined, Tables, new_code

TEND_SECONDS, EXPIRE_SECONDS = 2.0, 60.0
EXPIRED_AT_ONCE = 10
_Found = TypeVar("_Found")
log = logging.getLogger(__name__)


class Club:
    """A visitor is a player's id, or the id that they will have once they give a name."""

    def __init__(self, file: ClubFile, scheduler: Scheduler, clock: Callable[[], float]) -> None:
        self.file, self.clock = file, clock
        self.tables = Tables(file, scheduler, clock)
        self.allowances = limits.Allowances(clock)
        self.on_changed: Callable[[str], None] = lambda visitor: None
        """They are banned, deleted, or someone else now, so any page of theirs must start again."""
        self._scheduler = scheduler
        self._carried: dict[str, tuple[str, float]] = {}
        """By code: a player, and until when it takes them to another device."""
        self._banned: set[str] = set()
        self._results = DailyResults(file, scheduler, date.min)
        self._every(TEND_SECONDS, self._tend)
        self._every(EXPIRE_SECONDS, self._expire)

    def answer(
        self, visitor: str, address: str, request: ask.Request, then: Callable[[Answer], None]
    ) -> None:
        try:
            if not self.allowances.requests[address].take():
                raise Declined(Happening.TOO_MANY_TRIES)
            player = self.file.player(visitor)
            if player and player.banned:
                raise Declined(Happening.NOT_ADMITTED)
            answer = (
                self._serve(player, address, request) if player else self._greet(visitor, address, request)
            )
            if player and isinstance(request, ask.Results):
                self._todays_results().rank(lambda ranking: then(replace(answer, results=ranking)))
                return
        except Declined as declined:
            answer = Answer(declined.why)
        except Unavailable as error:
            log.error("A request could not be saved: %s.", error.detail)
            answer = Answer(Happening.CLUB_CANNOT_SAVE)
        except (BadInput, Unreadable):
            answer = Answer(Happening.CLUB_DIFFERS)
        then(answer)

    def connect(self, visitor: str, table: str, connection: Connection) -> None:
        try:
            seated = self.tables.connect(table, visitor, connection)
        except Unavailable:
            connection.close()
        else:
            self._note_visit(visitor, table if seated else "")

    def _greet(self, visitor: str, address: str, request: ask.Request) -> Answer:
        """Someone who has no name yet."""
        match request:
            case ask.Register(given, or_like_it):
                name = self._free_name(plain_name(given), or_like_it=or_like_it)
                if not self.allowances.names[address].take():
                    raise Declined(Happening.TOO_MANY_TRIES)
                player = self.file.add_player(visitor, name, self.clock())
                log.info("%s has joined the club, from %s.", name, address)
                return self.lobby(player)
            case ask.Carry(code):
                id, until = self._carried.get(code, ("", 0))
                player = self._guessed(address, self.file.player(id) if self.clock() < until else None)
                self.file.add_device(visitor, player.id)
                del self._carried[code]
                self.on_changed(visitor)
                return self._serve(player, address, ask.Arrive())
            case ask.Arrive() | ask.Look():
                return Answer()
        raise Declined(Happening.NOT_ADMITTED)

    def _free_name(self, wanted: str, *, or_like_it: bool) -> str:
        for name in _names_like(wanted) if or_like_it else [wanted]:
            if not (name_sound(name) in map(name_sound, STOCK_NAMES) or self.file.player_named(name)):
                return name
        raise Declined(Happening.CLUB_FULL if or_like_it else Happening.NAME_TAKEN)

    def _serve(self, player: Player, address: str, request: ask.Request) -> Answer:
        tables, file = self.tables, self.file
        match request:
            case ask.Arrive():
                self._note_visit(player.id, player.place)
                with suppress(Unavailable):
                    file.keep_latest(player.id, limits.MOST_MATCHES)
                at = next((each.id for each in tables.of(player.id) if each.id == player.place), "")
                return replace(self.lobby(player), table=at, alone=player.place == ALONE)
            case ask.Look(alone):
                self._note_visit(player.id, ALONE if alone else "")
            case ask.Make():
                return self._going_to(
                    (tables.amend if request.table else tables.make)(player, request), player
                )
            case ask.Sit():
                return self._going_to(self._seat(player, address, request), player)
            case ask.Carry():
                self._carried = {code: each for code, each in self._carried.items() if each[0] != player.id}
                code = new_code(self._carried)
                self._carried[code] = (player.id, self.clock() + limits.CARRY_SECONDS)
                return replace(self.lobby(player), code=code)
            case ask.Block(name, blocked):
                if not (other := file.player_named(name)) or other.id == player.id:
                    raise Declined(Happening.NO_SUCH_PLAYER)
                if blocked and len(file.blocked_by(player.id)) >= limits.MOST_BLOCKED:
                    raise Declined(Happening.TOO_MANY_BLOCKED)
                file.block(player.id, other.id, blocked)
            case ask.Results(day, rounds) if day == self._todays_results().day:
                self._results.take_in(player.id, rounds)
            case ask.Forget():
                self._delete(player.id)
                return Answer()
        return self.lobby(player)

    def lobby(self, player: Player) -> Answer:
        listed = partial(self.tables.listed, player=player.id)
        return Answer(
            name=player.name,
            own=list(map(listed, self.tables.of(player.id))),
            open=list(map(listed, self._open_to(player)[: limits.MOST_LISTED])),
            blocked=[each.name for each in self.file.blocked_by(player.id)],
            today=date.fromtimestamp(self.clock()),
        )

    def _open_to(self, player: Player) -> list[Entry]:
        shunned = {*(each.id for each in self.file.blocked_by(player.id)), *self.file.blockers_of(player.id)}
        return self.tables.open_to(player.id, shunned)

    def _going_to(self, entry: Entry, player: Player) -> Answer:
        return replace(self.lobby(player), table=entry.id)

    def _seat(self, player: Player, address: str, request: ask.Sit) -> Entry:
        tables = self.tables
        if request.code:
            entry = self._guessed(address, tables.with_code(request.code))
            tables.admit(entry, player, request.code)
            return entry
        for entry in self._open_to(player):
            waiting = tables.is_attended(entry) and not entry.state.match
            if entry.id == request.table or (waiting and not request.table):
                tables.admit(entry, player)
                return entry
        if request.table:
            raise Declined(Happening.NO_FREE_SEAT)
        lonely = (each for each in tables.of(player.id) if each.state.open and each.players == [player.id])
        plan = TableFlags({"opponents": 0}).setup(Settings(humans=2, opponents=0))
        return next(
            (each for each in lonely if each.free and not each.state.in_progress), None
        ) or tables.make(player, ask.Make(Terms.of(plan), open=True, timed=True))

    def _guessed(self, address: str, found: _Found | None) -> _Found:
        """What a code led to. Raises `Declined` for a wrong code, and for any once there have been too many."""
        guesses = self.allowances.guesses[address]
        if guesses.empty:
            raise Declined(Happening.TOO_MANY_TRIES)
        if found is None:
            guesses.take()
            if guesses.empty:
                log.warning("Too many wrong codes have come from %s.", address)
            raise Declined(Happening.NO_SUCH_CODE)
        return found

    def _note_visit(self, player: str, place: str) -> None:
        # A full disk must not keep anyone from hearing of it.
        with suppress(Unavailable):
            self.file.note_visit(player, place, self.clock())

    def _todays_results(self) -> DailyResults:
        if self._results.day != (today := date.fromtimestamp(self.clock())):
            self._results = DailyResults(self.file, self._scheduler, today)
        return self._results

    def _delete(self, player: str) -> None:
        self.tables.let_go(player, Happening.TABLE_CLOSED)
        self.file.delete_player(player)
        self._results.forget(player)
        self.on_changed(player)
        log.info("A player was deleted.")

    def _every(self, seconds: float, act: Callable[[], None]) -> None:
        def again() -> None:
            self._every(seconds, act)
            with suppress(Unavailable):
                act()

        self._scheduler.later(seconds, again)

    def _tend(self) -> None:
        """Bans are written to the file by another process."""
        self.tables.tend()
        banned = set(self.file.banned())
        for player in banned - self._banned:
            self.tables.let_go(player, Happening.YOU_WERE_REMOVED)
            self.on_changed(player)
        self._banned = banned

    def _expire(self) -> None:
        now = self.clock()
        self._carried = {code: each for code, each in self._carried.items() if now < each[1]}
        self.tables.expire(EXPIRED_AT_ONCE)
        for player in self.file.unseen_since(now - limits.PLAYER_SECONDS, EXPIRED_AT_ONCE):
            self._delete(player)


def _names_like(name: str) -> Iterator[str]:
    """With stock names added, since a number would be heard as a score."""
    words: list[str] = []
    while len(words) < MAX_SEATS:
        words.append(stock_person(words))
    for count in range(3):
        for added in product([word for word in words if word != name], repeat=count):
            ending = "".join(f" {word}" for word in added)
            yield name[: LONGEST_NAME - len(ending)].strip() + ending
