"""Who is connected to a table, and what each is told of the others."""

from collections.abc import Callable

from ce_audio.options.happenings import Happening, Presence

from . import protocol
from .protocol import Code, Notice, Person, Roster
from .roster import this_evening
from .session import Session
from .state import Member, TableState


class Attendance:
    def __init__(self, state: TableState, clock: Callable[[], float]) -> None:
        self.sessions: dict[bytes, Session] = {}
        """By secret."""
        self.came: set[Member] = set()
        """To this sitting. They are dealt in even if they are away for the moment."""
        self.held = ""
        self._state = state
        self._clock = clock

    def session_of(self, member: Member) -> Session | None:
        session = self.sessions.get(member.secret)
        return session if session and session.present else None

    def present(self) -> list[tuple[Member, Session]]:
        return [(each, session) for each in self._state.members if (session := self.session_of(each))]

    def tell(self, member: Member, what: Happening, name: str = "", code: str = "") -> None:
        if session := self.session_of(member):
            session.send(Notice(what, name, code))

    def tell_hosts(self, what: Happening, name: str = "", code: str = "") -> None:
        """And the member who is named, if it is about a code of theirs."""
        self.send_rosters()
        for member in self._state.members:
            if member.host or (code and member.name == name):
                self.tell(member, what, name, code)

    def announce(self, what: Happening, name: str = "", but: Member | None = None) -> None:
        self.send_rosters()
        for member in self._state.members:
            if member is not but:
                self.tell(member, what, name)

    def send_rosters(self) -> None:
        state = self._state
        wins, evening = state.standings.all_time, this_evening(state.standings, self._clock())
        people = [
            Person(
                name, self._presence(each), each.onlooker, each.host, wins.get(name, 0), evening.get(name, 0)
            )
            for each in state.members
            for name in each.names
        ]
        awaited = sum(each.for_new_player for each in state.invitations)
        codes = [
            Code(each.code, each.onlooker, each.name)
            for each in state.invitations
            if not (each.secret or each.local)
        ]
        for member, session in self.present():
            own = [each for each in codes if member.host or each.name == member.name]
            yours = (member.host, own, member.stand_in, self.held, protocol.REVISION, bool(state.match))
            session.send(Roster(member.name, state.name, people, awaited, state.hints, *yours))

    def _presence(self, member: Member) -> Presence:
        if member.stand_in and member.seats:
            return Presence.STOOD_IN_FOR
        if not self.session_of(member):
            return Presence.AWAY if member in self.came else Presence.EXPECTED
        if member.host or member.onlooker:
            return Presence.HOST if member.host else Presence.WATCHING
        return Presence.WAITING if self._state.match and not member.seats else Presence.PLAYING
