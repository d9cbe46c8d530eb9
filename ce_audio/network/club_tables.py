"""One player's way to a club's tables, from a console or from a page."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from ce_audio.options.friends import plain_name
from ce_audio.options.happenings import CLUB_REFUSALS, Happening
from ce_audio.scheduler import Scheduler
from ce_audio.storage.record import decode_setup
from ce_audio.storage.table_file import SavedTable
from ce_audio.table.saved_matches import SavedMatches

from .club_messages import Answer, Make, Request, Sit
from .membership import Membership
from .protocol import Terms
from .state import MembershipState, TableState


class ClubLine(Protocol):
    """Carries one player's requests, and their connection to a table."""

    address: str
    """Where a browser finds the club."""

    def ask(self, request: Request, then: Callable[[Answer], None]) -> None:
        """The answer may come at once. It is a refusal if the club cannot be reached."""

    def recall(self, table: str) -> MembershipState:
        """What this device has kept of its place there."""

    def connect(self, table: str, member: Membership) -> None:
        """Until the member closes."""


class ClubTables:
    def __init__(
        self, line: ClubLine, copies: SavedMatches | None, scheduler: Scheduler, clock: Callable[[], float]
    ) -> None:
        self.lobby = Answer()
        """As it was last told."""
        self.wants_name = False
        self._line, self._scheduler = line, scheduler
        self._member = partial(Membership, copies=copies, scheduler=scheduler, clock=clock)

    def link(self, code: str) -> str:
        return f"{self._line.address}/#{code}"

    def ask(self, request: Request, then: Callable[[Answer], None]) -> None:
        def take(answer: Answer) -> None:
            if not answer.refusal:
                self.lobby, self.wants_name = answer, not answer.name
            then(answer)

        self._line.ask(request, take)

    def saved(self) -> list[SavedTable]:
        return [
            SavedTable(
                each.id, plain_name(each.name), plain_name(each.host), each.hosted, False, each.in_progress
            )
            for each in self.lobby.own
        ]

    def host(self, state: TableState) -> Membership:
        onlookers = sum(each.onlooker for each in state.invitations)
        terms, guests = Terms.of(decode_setup(state.plan)), len(state.invitations) - onlookers
        return self._enter(Make(terms, state.name, guests, onlookers, state.hints, state.open, state.timed))

    def join(self, code: str, state: MembershipState) -> Membership:
        return self.sit(Sit(code))

    def sit(self, request: Sit) -> Membership:
        member = self._enter(request)
        member.joining = True
        return member

    def open(self, id: str, relay: str | None, amend: Callable[[TableState], None] | None) -> Membership:
        member = self._member(self._line.recall(id))
        self._line.connect(id, member)
        return member

    def watch(self, member: Membership, on_host: Callable[[], None]) -> None:
        """A club's table has no host to wait for."""

    def say_goodbyes(self, id: str) -> None:
        """The club tells the members of a closed table."""

    def _enter(self, request: Make | Sit) -> Membership:
        def answered(answer: Answer) -> None:
            if answer.refusal or not answer.table:
                member.end(refusal_in(answer))
            elif not member.closed:
                self._line.connect(answer.table, member)

        member = self._member(MembershipState("", ""))
        # The member has no listener yet.
        self._scheduler.post(partial(self.ask, request, answered))
        return member


def refusal_in(answer: Answer) -> Happening:
    """One that this release does not know must come from a later one."""
    return CLUB_REFUSALS.get(answer.refusal, Happening.CLUB_DIFFERS)
