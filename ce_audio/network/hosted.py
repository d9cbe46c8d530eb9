"""Runs a table for several people. It is given its connections, its storage and the time."""

from collections.abc import Callable, Collection
from functools import partial

from ce_audio.engine import IllegalAction
from ce_audio.options.friends import ABSENCE_SECONDS, plain_chat
from ce_audio.options.happenings import Happening
from ce_audio.scheduler import Scheduler
from ce_audio.storage.record import Record
from ce_audio.table.packing import Unreadable, unpack_action

from . import protocol, roster
from .attendance import Attendance
from .chat import LINES_A_SECOND, Chat
from .connection import Connection
from .orders import Orders
from .protocol import (
    Act,
    Bye,
    Deal,
    Hello,
    Intend,
    Notice,
    Order,
    Received,
    Refusal,
    Said,
    Say,
    Terms,
    Welcome,
)
from .session import Session
from .sitting import Sitting
from .state import ChatLine, FormerMember, Invitation, Member, StandIn, TableState
from .store import Store


class HostedTable:
    """Making one begins a sitting. Whoever carries its connections also gives its invitations their codes."""

    def __init__(
        self, state: TableState, store: Store, scheduler: Scheduler, clock: Callable[[], float]
    ) -> None:
        """Raises `Unavailable` if its match cannot be read now."""
        self.state = state
        self.attendance = Attendance(state, clock)
        self.on_change: Callable[[], None] = lambda: None
        """Its members, its invitations or its match may have changed, or it may have stopped."""
        self.stopped = False
        self._scheduler = scheduler
        self._clock = clock
        self._sitting = Sitting(state, store, self.attendance, scheduler, clock)
        self._orders = Orders(state, self._sitting, self.attendance, clock)
        self._chat = Chat(state, clock)
        self._chat_due = False
        self._sitting.on_saved, self._orders.say_goodbye = lambda: self.on_change(), self._say_goodbye
        self._sitting.resume()
        state.former = [each for each in state.former if clock() - each.since < ABSENCE_SECONDS]
        state.invitations = [Invitation(each.onlooker, each.name, each.local) for each in state.invitations]
        self._pass_on_chat()

    @property
    def record(self) -> Record | None:
        """That of the match in play, once it has been saved."""
        dealer = self._sitting.dealer
        return dealer.record if dealer and dealer.feed(()).moves else None

    @property
    def callers(self) -> list[Member]:
        """Those who may come from elsewhere."""
        members = [] if self.state.closed else self.state.members
        return [each for each in [*members, *(each.member for each in self.state.former)] if not each.local]

    def knows(self, secret: bytes) -> bool:
        return bool(self._member(secret) or self._former(secret))

    def invite(self, invitation: Invitation) -> None:
        """One that has a `secret` needs no code. Raises `BadInput` if there is no room."""
        roster.add_invitation(self.state, self._sitting.plan, invitation)
        self.attendance.send_rosters()
        self.on_change()

    def connect(self, secret: bytes, connection: Connection) -> None:
        """For the member with this secret, or for whoever has used an invitation and been given it."""
        self._disconnect(secret)
        session = self.attendance.sessions[secret] = Session(connection, self._clock)
        connection.on_message = partial(self._receive, secret, session)
        connection.on_lost = partial(self._disconnect, secret)

    def stop(self) -> None:
        """End the sitting. The table keeps its members and its match."""
        sitting = self._sitting
        if sitting.saving.table_changed:
            sitting.saving.save()
        self.stopped = sitting.saving.stopped = True
        if sitting.dealer:
            sitting.dealer.close()
        while self.attendance.sessions:
            self.attendance.sessions.popitem()[1].connection.close()
        self.on_change()

    def _member(self, secret: bytes) -> Member | None:
        members = [] if self.state.closed else self.state.members
        return next((member for member in members if member.secret == secret), None)

    def _former(self, secret: bytes) -> FormerMember | None:
        return next((each for each in self.state.former if each.member.secret == secret), None)

    def _disconnect(self, secret: bytes) -> None:
        if session := self.attendance.sessions.pop(secret, None):
            session.connection.close()
            if session.present and (member := self._member(secret)):
                self.attendance.announce(Happening.AWAY, member.name)

    def _receive(self, secret: bytes, session: Session, data: bytes) -> None:
        member = self._member(secret)
        try:
            message = protocol.from_member(data)
            if not session.messages.spend():
                raise Unreadable
            if isinstance(message, Hello) and not session.hello:
                self._greet(secret, session, message)
            elif member and session.present:
                self._obey(member, session, message)
            elif isinstance(message, Bye):
                self._see_off(secret, session)
        except Unreadable:
            if session.hello and session.hello.revision > protocol.REVISION and session.messages.spend():
                self.attendance.tell_hosts(Happening.YOU_MUST_UPDATE)
            elif member and not member.host:
                self.attendance.tell_hosts(Happening.GUEST_BROKEN, member.name)
                self._orders.dismiss(member, Happening.REMOVED)
            else:
                self._disconnect(secret)

    def _see_off(self, secret: bytes, session: Session) -> None:
        """Someone answers the table's goodbye, or calls only to say that they have left."""
        if not session.hello:
            session.send(Bye())
        if former := self._former(secret):
            self.state.former.remove(former)
            self._disconnect(secret)
            self._sitting.saving.save()
        elif (member := self._member(secret)) and not member.host:
            self._obey(member, session, Bye())

    def _greet(self, secret: bytes, session: Session, hello: Hello) -> None:
        state, session.hello = self.state, hello
        if hello.version != protocol.VERSION:
            newer = hello.version > protocol.VERSION
            session.send(Notice(Happening.HOST_MUST_UPDATE if newer else Happening.YOU_MUST_UPDATE))
            self.attendance.tell_hosts(Happening.YOU_MUST_UPDATE if newer else Happening.GUEST_MUST_UPDATE)
        elif former := self._former(secret):
            self._note_received(former.member, hello.heard, hello.match, finished=hello.finished)
            self._say_goodbye(former)
        elif member := self._member(secret):
            self._welcome(member, session, hello, late=not hello.copy)
        elif invitation := next((each for each in state.invitations if each.secret == secret), None):
            plan, earlier = self._sitting.plan, [each.secret for each in state.members]
            taken = plan.names[0 if self._sitting.in_play else plan.people :]
            member = roster.admit(state, invitation, hello.name, taken, self._clock())
            for old in filter(lambda old: not self._member(old), earlier):
                self._dismiss_connection(old, Happening.YOU_MOVED)
            self._sitting.saving.table_changed = True
            self._welcome(member, session, hello, late=True)
        else:
            session.send(Bye(Happening.YOU_WERE_REMOVED))

    def _welcome(self, member: Member, session: Session, hello: Hello, *, late: bool) -> None:
        state, sitting, attendance = self.state, self._sitting, self.attendance
        self._note_received(member, hello.heard, hello.match, finished=hello.finished)
        if member.old_meeting is not None or (
            member.stand_in and (hello.fresh or member.stand_in is StandIn.ABSENT)
        ):
            member.stand_in, member.old_meeting, sitting.saving.table_changed = StandIn.NONE, None, True
        if hello.fresh:
            member.said = 0
        if sitting.saving.table_changed:
            sitting.saving.save()
        arrival = Happening.WATCHING if member.onlooker else Happening.JOINED
        arrival, session.present = Happening.BACK if member in attendance.came else arrival, True
        attendance.came.add(member)
        attendance.announce(arrival, member.name, but=member)
        known = hello.match in (state.match, *(each.match for each in member.missed))
        more = bool(member.missed) or sitting.lacks_moves(member, session)
        session.send(Welcome(Terms.of(sitting.plan), more, known, len(self._missed_chat(member))))
        self._send_missed(member, session)
        begun = bool(sitting.dealer and sitting.dealer.feed(member.seats).moves[1:])
        sitting.send_match(member, session, late=not hello.copy or (begun and (late or not member.seats)))
        if member.missed:
            # It marks the end of the past matches.
            session.send(protocol.Plan(Terms.of(sitting.plan)))
        sitting.follow_stand_ins()
        sitting.deal_if_all_have_come()

    def _send_missed(self, member: Member, session: Session) -> None:
        self._sitting.send_missed(member, session)
        for line in self._missed_chat(member):
            session.send(Said(line.number, line.name, line.text))

    def _missed_chat(self, member: Member) -> list[ChatLine]:
        lines = self._chat.missed_by(member)
        unheard = {name for name in {line.name for line in lines} if member.secret in self._deaf_to(name)}
        return [line for line in lines if line.name not in unheard]

    def _deaf_to(self, name: str) -> Collection[bytes]:
        """The secrets of those who have blocked this member. Nobody can at a table at home."""
        return ()

    def _note_received(self, member: Member, heard: int, match: str, *, finished: bool) -> None:
        """Matches are sent in order, so whoever has one has the ends of those before it."""
        matches = [*(each.match for each in member.missed), self.state.match]
        if match and match in matches:
            del member.missed[: matches.index(match) + finished]
        if finished and member.finished != match:
            member.finished, self._sitting.saving.table_changed = match, True
        if member.heard < heard <= self.state.latest_chat:
            member.heard, self._sitting.saving.table_changed = heard, True
            self._chat.forget_delivered()

    def _obey(self, member: Member, session: Session, message: protocol.FromMember) -> None:
        sitting = self._sitting
        match message:
            case Act():
                self._act(member, session, message)
            case Received(heard, finished):
                self._note_received(member, heard, finished, finished=bool(finished))
            case Intend(intent) if sitting.dealer:
                sitting.dealer.intend(member.seats, intent)
            case Say(text, number) if number > member.said and plain_chat(text):
                member.said = number
                if self._chat.add(member.name, plain_chat(text)):
                    self._pass_on_chat()
                else:
                    session.send(Notice(Happening.TOO_MUCH_CHAT, number=number))
            case Bye() if member.host:
                self._close()
            case Bye():
                self._orders.dismiss(member, Happening.LEFT)
                self._disconnect(member.secret)
            case Deal(terms, now) if member.host:
                (sitting.deal if now else sitting.change_plan)(terms.setup())
            case Deal() if session.orders.spend():
                self.attendance.announce(Happening.WANTS_REMATCH, member.name, but=member)
            case Order() if member.host or session.orders.spend():
                self._orders.carry_out(member, message)
                self.on_change()

    def _act(self, member: Member, session: Session, act: Act) -> None:
        action, dealer = unpack_action(act.action), self._sitting.dealer
        try:
            if not dealer or act.match != dealer.match:
                raise IllegalAction
            dealer.act(member.seats, act.number, action)
        except IllegalAction:
            # While the table is held, it may be the very move that waits to be saved.
            if not self._sitting.saving.failures:
                session.send(Refusal(act.number))

    def _pass_on_chat(self, *, due: bool = False) -> None:
        self._chat_due = self._chat_due and not due
        if self.stopped or not self._chat.waiting:
            return
        lines = self._chat.release()
        self._chat.forget_delivered()
        self._sitting.saving.save()
        for line in lines:
            deaf = self._deaf_to(line.name)
            for member, session in self.attendance.present():
                if line.name != member.name and member.secret not in deaf:
                    session.send(Said(line.number, line.name, line.text))
        if self._chat.waiting and not self._chat_due:
            self._chat_due = True
            self._scheduler.later(1 / LINES_A_SECOND, partial(self._pass_on_chat, due=True))

    def _close(self) -> None:
        """For good. It goes on answering its former members until each has been told."""
        state = self.state
        self._sitting.put_away()
        leaving = [
            FormerMember(each, Happening.TABLE_CLOSED, self._clock())
            for each in state.members
            if not each.host
        ]
        state.closed, state.invitations, state.former = True, [], [*state.former, *leaving]
        state.members = [each for each in state.members if each.host]
        self._chat.release()
        for former in leaving:
            self._say_goodbye(former)
        self._sitting.saving.save()

    def _say_goodbye(self, former: FormerMember) -> None:
        if (session := self.attendance.sessions.get(former.member.secret)) and session.hello:
            self._send_missed(former.member, session)
            self._dismiss_connection(former.member.secret, former.why)

    def _dismiss_connection(self, secret: bytes, why: str) -> None:
        if session := self.attendance.sessions.get(secret):
            session.present = False
            session.send(Bye(why))
