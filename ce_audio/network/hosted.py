"""Runs a table for several people. It is given its connections, its storage and the time."""

import secrets
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Protocol

from msgspec.structs import replace

from ce_audio.engine import IllegalAction
from ce_audio.options.friends import MOST_ONLOOKERS, plain_chat, plain_name
from ce_audio.options.happenings import Happening, Presence
from ce_audio.options.problems import BadInput
from ce_audio.options.setup import Setup
from ce_audio.scheduler import Scheduler
from ce_audio.storage.errors import Unavailable
from ce_audio.storage.record import Record, Status, decode_setup
from ce_audio.table.local import LocalTable, Luck
from ce_audio.table.packing import Unreadable, unpack_action

from . import protocol
from .connection import Connection
from .feed import Feed
from .protocol import (
    Act,
    Bye,
    Code,
    Deal,
    Dealt,
    Hello,
    Notice,
    Order,
    Person,
    Refusal,
    Roster,
    Said,
    Say,
    Terms,
)
from .seating import count_seats, seated
from .session import Session
from .state import Invitation, Member, TableState

KEPT_CHATS = 20
RETRY_SECONDS = 0.25


class Store(Protocol):
    """Each method raises `Unavailable` if it cannot be done now."""

    luck: Luck
    practice: bool

    def load_match(self, number: int) -> Record | None: ...

    def save_match(self, record: Record) -> None: ...

    def save_table(self, state: TableState) -> None: ...


class HostedTable:
    """Whoever carries its connections gives its invitations their codes, and looks again at each `on_change`."""

    def __init__(
        self, state: TableState, store: Store, scheduler: Scheduler, clock: Callable[[], float]
    ) -> None:
        """Raises `StorageError`."""
        self.state = state
        self.on_change: Callable[[], None] = lambda: None
        self.match: LocalTable | None = None
        self.closed = False
        self._store = store
        self._scheduler = scheduler
        self._clock = clock
        self._sessions: dict[bytes, Session] = {}
        self._feeds: dict[tuple[int, ...], Feed] = {}
        self._chat: deque[Said] = deque(maxlen=KEPT_CHATS)
        self._unsaved: list[Record] = []
        self._changed = self._held = False
        state.invitations = [Invitation(each.onlooker) for each in state.invitations]
        if record := store.load_match(state.record) if state.record else None:
            self._lay(record)

    @property
    def plan(self) -> Setup:
        return self.match.setup if self.match else decode_setup(self.state.plan)

    def connect(self, secret: bytes, connection: Connection) -> None:
        """For the member with this secret, or for whoever has used an invitation and been given it."""
        self._disconnect(secret)
        session = self._sessions[secret] = Session(connection, self._clock)
        connection.on_message = partial(self._receive, secret, session)
        connection.on_lost = partial(self._disconnect, secret)

    def tell_hosts(self, what: Happening, name: str = "", code: str = "") -> None:
        self._send_rosters()
        for member, session in self._present():
            if member.host:
                session.send(Notice(what, name, code))

    def close(self, *, for_good: bool = False) -> None:
        if self.match:
            self.match.close()
            if for_good:
                self._leave_match()
                self._commit()
        self.closed = True
        for session in self._sessions.values():
            if for_good:
                session.send(Bye("for good"))
            session.connection.close()
        self._sessions.clear()
        self.on_change()

    def _present(self) -> list[tuple[Member, Session]]:
        sessions = ((member, self._sessions.get(member.secret)) for member in self.state.members)
        return [(member, session) for member, session in sessions if session and session.hello]

    def _member(self, secret: bytes) -> Member | None:
        return next((member for member in self.state.members if member.secret == secret), None)

    def _disconnect(self, secret: bytes) -> None:
        if session := self._sessions.pop(secret, None):
            session.connection.close()
            if session.hello and (member := self._member(secret)):
                self._announce(Happening.AWAY, member.name)

    def _receive(self, secret: bytes, session: Session, data: bytes) -> None:
        member = self._member(secret)
        try:
            message = protocol.from_member(data)
            if not session.messages.spend():
                raise Unreadable
            if isinstance(message, Hello) and not session.hello:
                self._welcome(member or self._admit(secret, message.name), session, message, new=not member)
            elif member and session.hello:
                self._obey(member, session, message)
        except Unreadable:
            if member and not member.host:
                self.tell_hosts(Happening.GUEST_BROKEN, member.name)
                self._dismiss(member, Happening.REMOVED)
            self._disconnect(secret)

    def _obey(self, member: Member, session: Session, message: protocol.FromMember) -> None:
        match message:
            case Act():
                self._act(member, session, message)
            case Bye() if member.host:
                self.close(for_good=True)
            case Bye():
                self._dismiss(member, Happening.LEFT)
            case Deal(terms) if member.host:
                self._deal(terms.setup(()))
            case Order() if member.host:
                self._carry_out(message)
            case Say() | Deal() if not session.chat.spend():
                session.send(Notice(Happening.TOO_MUCH_CHAT))
            case Deal():
                self._announce(Happening.WANTS_REMATCH, member.name, but=member)
            case Say(text) if plain_chat(text):
                # Taken from the clock, so that numbers go on rising after a restart.
                number = max(int(self._clock() * 1e6), self._chat[-1].number + 1 if self._chat else 0)
                self._chat.append(Said(number, member.name, plain_chat(text)))
                for other, theirs in self._present():
                    if other is not member:
                        theirs.send(self._chat[-1])

    def _carry_out(self, order: Order) -> None:
        """The host's own game has refused, in words, whatever cannot be done."""
        named = next((each for each in self.state.members if each.name == order.name and not each.host), None)
        match order.what:
            case "invite" | "invite onlooker":
                self._invite(onlooker=order.what != "invite")
            case "start" if not self.match:
                self._deal(self.plan)
            case "hints on" | "hints off":
                self.state.hints = order.what == "hints on"
                self._save()
                self._announce(Happening.HINTS_ON if self.state.hints else Happening.HINTS_OFF)
            case "stand in" if named and self._presence(named) is Presence.AWAY:
                self._stand_in(named, Happening.STAND_IN)
            case "remove" if named:
                self._dismiss(named, Happening.REMOVED)

    def _invite(self, *, onlooker: bool) -> None:
        state = self.state
        alike = sum(len(each.names) for each in state.members if each.onlooker == onlooker)
        alike += sum(each.onlooker == onlooker for each in state.invitations)
        with suppress(BadInput):
            if alike < MOST_ONLOOKERS if onlooker else count_seats(self.plan, alike + 1):
                state.invitations.append(Invitation(onlooker))
                self._send_rosters()
                self.on_change()

    def _admit(self, secret: bytes, wanted: str) -> Member:
        state, plan = self.state, self.plan
        if not (invitation := next((each for each in state.invitations if each.secret == secret), None)):
            raise Unreadable
        taken = [name for member in state.members for name in member.names]
        name = plain_name(wanted, [*taken, *plan.names[0 if self.match else plan.people :]])
        state.invitations.remove(invitation)
        heard = self._chat[-1].number if self._chat else 0
        state.members.append(Member(secret, [name], invitation.onlooker, heard=heard))
        self._save()
        return state.members[-1]

    def _welcome(self, member: Member, session: Session, hello: Hello, *, new: bool) -> None:
        state = self.state
        if state.stand_ins.intersection(member.seats):
            state.stand_ins.difference_update(member.seats)
            self._save()
        session.hello = hello
        arrival = Happening.WATCHING if member.onlooker else Happening.JOINED
        self._announce(arrival if new else Happening.BACK, member.name, but=member)
        dealt, feed = self._dealt(member), self._feeds.get(tuple(member.seats))
        session.send(protocol.Welcome(dealt.terms, bool(feed and session.go_on_from(hello, dealt, feed))))
        for said in self._chat:
            if said.number > max(hello.heard, member.heard) and said.name != member.name:
                session.send(said)
        if feed:
            late = not hello.copy or bool(feed.moves[1:] and not member.seats)
            # Without seats or a copy, they are told where the match stands, and not every move that led there.
            session.send_moves(replace(dealt, told=len(feed.moves) * late), feed)
        elif state.members[1:] and all(each.onlooker for each in state.invitations):
            self._deal(self.plan)

    def _dismiss(self, member: Member, why: Happening) -> None:
        self.state.members.remove(member)
        if why is Happening.REMOVED and member.secret in self._sessions:
            self._sessions[member.secret].send(Bye("removed"))
        self._disconnect(member.secret)
        self._save()
        self._announce(why, member.name)
        self._stand_in(member, Happening.SEAT_TAKEN_OVER)

    def _stand_in(self, member: Member, how: Happening) -> None:
        if self.match and self.match.record.status is Status.OPEN and member.seats:
            self.state.stand_ins.update(member.seats)
            self._save()
            self._announce(how, member.name)
            self.match.stand_in_for(self.state.stand_ins)

    def _presence(self, member: Member) -> Presence:
        if member not in dict(self._present()):
            return Presence.STOOD_IN_FOR if self.state.stand_ins.intersection(member.seats) else Presence.AWAY
        if member.host or member.onlooker:
            return Presence.HOST if member.host else Presence.WATCHING
        return Presence.WAITING if self.match and not member.seats else Presence.PLAYING

    def _announce(self, what: Happening, name: str = "", but: Member | None = None) -> None:
        self._send_rosters()
        for member, session in self._present():
            if member is not but:
                session.send(Notice(what, name))

    def _send_rosters(self) -> None:
        state = self.state
        people = [Person(name, self._presence(m), m.onlooker) for m in state.members for name in m.names]
        awaited = sum(not each.onlooker for each in state.invitations)
        codes = [Code(each.code, each.onlooker) for each in state.invitations if not each.secret]
        for member, session in self._present():
            session.send(Roster(member.name, people, awaited, state.hints, member.host, codes * member.host))

    def _deal(self, plan: Setup) -> None:
        state = self.state
        # If too few have come, the host is told why on typing start.
        with suppress(BadInput):
            setup = seated(plan, [member for member in state.members if not member.onlooker])
            self._leave_match()
            state.match, state.stand_ins, self._changed = secrets.token_hex(8), set(), True
            self._lay(Record(setup, self._store.practice, friends=True))

    def _leave_match(self) -> None:
        if self.match and self.match.record.status is Status.OPEN:
            self.match.close()
            self.match.record.status = Status.LEFT
            self._unsaved.append(self.match.record)

    def _lay(self, record: Record) -> None:
        match = self.match = LocalTable(record, self._store.luck, self._scheduler, self._save_match)
        self._feeds = {
            seats: Feed(match, seats) for seats in [(), *(tuple(m.seats) for m in self.state.members)]
        }
        self._send_rosters()
        match.start(self.state.stand_ins)

    def _dealt(self, member: Member) -> Dealt:
        return Dealt(
            self.state.match,
            Terms.of(self.plan),
            member.seats,
            bool(self.match and self.match.record.practice),
        )

    def _act(self, member: Member, session: Session, act: Act) -> None:
        """A move that is repeated, stale or out of turn changes nothing."""
        action, feed = unpack_action(act.action), self._feeds.get(tuple(member.seats))
        try:
            if not (self.match and feed and member.seats) or (act.match, act.number) != (
                self.state.match,
                len(feed.moves),
            ):
                raise IllegalAction
            turn = self.match.turn
            self.match.submit(turn if turn in member.seats else member.seats[0], feed.next_move, action)
        except IllegalAction:
            # While the table is held, it may be the very move that waits to be saved.
            if not self._held:
                session.send(Refusal(act.number))

    def _save_match(self, record: Record) -> None:
        self._unsaved += [record] * (record not in self._unsaved)
        self._commit()

    def _save(self) -> None:
        self._changed = True
        self._commit()

    def _commit(self, *, retrying: bool = False) -> None:
        """A move counts only once it is saved, so nobody is sent it until then."""
        if self.closed or self._held != retrying:
            return
        state, changed = self.state, self._changed
        try:
            while self._unsaved:
                self._store.save_match(self._unsaved[0])
                del self._unsaved[0]
            if self.match and state.record != self.match.record.id:
                state.record, self._changed = self.match.record.id, True
            if self._changed:
                self._store.save_table(state)
        except Unavailable:
            self._scheduler.later(RETRY_SECONDS, partial(self._commit, retrying=True))
            if not self._held:
                self._held = True
                self._announce(Happening.NOT_SAVED)
            return
        self._changed = self._held = False
        for feed in self._feeds.values():
            feed.catch_up()
        if self.match:
            self.match.forget_updates()
            for member, session in self._present():
                session.send_moves(self._dealt(member), self._feeds[tuple(member.seats)])
        if changed:
            self.on_change()
