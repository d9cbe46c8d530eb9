"""One player's way to a club's tables, from a console or from a page."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Protocol

from msgspec.structs import replace

from ce_audio.options.friends import plain_name
from ce_audio.options.happenings import CLUB_REFUSALS, Happening
from ce_audio.scheduler import Scheduler
from ce_audio.storage.errors import StorageError
from ce_audio.storage.record import decode_setup, encode_setup
from ce_audio.storage.table_file import SavedTable
from ce_audio.table.daily import ROUNDS
from ce_audio.table.interface import Table
from ce_audio.table.local import LocalTable
from ce_audio.table.packing import pack_action
from ce_audio.table.saved_matches import SavedMatches

from .club_messages import Answer, Listed, Make, Request, Results, Sit
from .membership import Membership
from .protocol import Terms
from .state import Member, MembershipState, TableState

MOST_FULL_LISTED = 10


class ClubLine(Protocol):
    """Carries one player's requests, and their connection to a table."""

    address: str
    """Where a browser finds the club."""

    def ask(self, request: Request, then: Callable[[Answer], None]) -> None:
        """The answer may come at once. It is a refusal if the club cannot be reached."""

    def glance(self) -> Answer | None:
        """The lobby as it is now, where that costs no request."""

    def recall(self, table: str) -> MembershipState:
        """What this device has kept of its place there."""

    def in_use(self, table: str) -> bool:
        """By another window of this device."""

    def connect(self, table: str, member: Membership) -> None:
        """Until the member closes."""


class ClubTables:
    def __init__(
        self,
        line: ClubLine,
        copies: SavedMatches | None,
        scheduler: Scheduler,
        clock: Callable[[], float],
        *,
        seed: int | None = None,
    ) -> None:
        self.address = line.address
        self.by_lobby = False
        """Otherwise the club only takes the relay's place."""
        self.lobby = Answer()
        """As it was last told."""
        self.wants_name = False
        self._line, self._scheduler, self._seed = line, scheduler, seed
        self._copies = copies
        self._handed_in: date | None = None
        self._member = partial(Membership, copies=copies, scheduler=scheduler, clock=clock)

    def link(self, code: str) -> str:
        return f"{self.address}/#{code}"

    def ask(self, request: Request, then: Callable[[Answer], None]) -> None:
        def take(answer: Answer) -> None:
            if not answer.refusal:
                self.lobby, self.wants_name = answer, not answer.name
                self.hand_in_daily()
            then(answer)

        self._line.ask(request, take)

    def follow_lobby(self) -> bool:
        """False if it can only be asked for. An open table that has filled stays, since it may be being read."""
        if not (now := self._line.glance()):
            return False
        fresh, own = {each.id: each for each in now.open}, {each.id for each in now.own}
        listed = [fresh.pop(each.id, replace(each, free=0)) for each in self.lobby.open if each.id not in own]
        full = [each for each in listed if not each.free][:-MOST_FULL_LISTED]
        self.lobby = replace(now, open=[*(each for each in listed if each not in full), *fresh.values()])
        return True

    def results(self) -> Results:
        """The request, with this console's first tries at the club's day if it has finished them."""
        day, matches = self.lobby.today, self._copies
        with suppress(StorageError):
            if day and matches and day != self._handed_in and day in matches.daily_days():
                rounds = (matches.daily_round(day, number + 1, True) for number in range(ROUNDS))
                return Results(day, list(map(_actions, rounds)))
        return Results()

    def hand_in_daily(self) -> None:
        def note(answer: Answer) -> None:
            self._handed_in = None if answer.refusal else request.day

        if (request := self.results()).rounds:
            self._line.ask(request, note)

    def saved(self) -> list[SavedTable]:
        return [
            SavedTable(
                each.id,
                plain_name(each.name),
                plain_name(each.host),
                each.hosted,
                in_progress=each.in_progress,
                server=self.address,
            )
            for each in self.lobby.own
        ]

    def host(self, state: TableState) -> Membership:
        return self._enter(self._make(state))

    def join(self, code: str, state: MembershipState) -> Membership:
        return self.sit(Sit(code))

    def sit(self, request: Sit) -> Membership:
        member = self._enter(request)
        member.joining = True
        return member

    def open(
        self, id: str, relay: str | None, amend: Callable[[TableState], None] | None
    ) -> Membership | None:
        if not self.by_lobby and self._line.in_use(id):
            return None
        hosted = next((each for each in self.lobby.own if each.id == id and each.hosted), None)
        if hosted and amend:
            amend(sketch := _sketch(hosted))
            return self._enter(self._make(sketch, id))
        member = self._seated(self._line.recall(id), will_host=bool(hosted))
        self._line.connect(id, member)
        return member

    def watch(self, member: Membership, on_host: Callable[[], None]) -> None:
        """A club's table has no host to wait for."""

    def say_goodbyes(self, id: str) -> None:
        """The club tells the members of a closed table."""

    def _make(self, state: TableState, table: str = "") -> Make:
        plan, onlookers = decode_setup(state.plan), sum(each.onlooker for each in state.invitations)
        guests = len(state.members[1:]) + len(state.invitations) - onlookers
        wanted = Make(Terms.of(plan), state.name, guests, onlookers, state.hints, state.open, state.timed)
        fixed = state.plan if plan.deal else ""
        return replace(
            wanted,
            minutes=state.turn_minutes,
            code_each=not self.by_lobby,
            seed=self._seed,
            fixed=fixed,
            table=table,
        )

    def _seated(self, state: MembershipState, *, will_host: bool) -> Membership:
        if not self.by_lobby:
            state.server, state.own_name = self.address, self.lobby.name or state.own_name
        member = self._member(state)
        member.will_host = will_host
        return member

    def _enter(self, request: Make | Sit) -> Membership:
        def answered(answer: Answer) -> None:
            if answer.refusal or not answer.table:
                member.end(refusal_in(answer))
            elif not member.closed:
                self._line.connect(answer.table, member)

        hosting = isinstance(request, Make)
        state = self._line.recall(request.table) if hosting and request.table else MembershipState("", "")
        member = self._seated(state, will_host=hosting)
        # The member has no listener yet.
        self._scheduler.post(partial(self.ask, request, answered))
        return member


def _actions(table: Table) -> str:
    assert isinstance(table, LocalTable)
    return ",".join(pack_action(move.action) for move in table.record.moves if move.action)


def _sketch(table: Listed) -> TableState:
    """As much of it as amending needs."""
    members = [Member(b"", [""], host=not number) for number in range(table.players or 1)]
    return TableState("", encode_setup(table.terms.setup()), members)


def refusal_in(answer: Answer) -> Happening:
    """One that this release does not know must come from a later one."""
    return CLUB_REFUSALS.get(answer.refusal, Happening.CLUB_DIFFERS)
