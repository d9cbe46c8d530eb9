"""A table at a club. It has lasting codes, needs no host to be there, and can keep order among strangers."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace

import msgspec

from ce_audio.network import protocol, roster
from ce_audio.network.connection import Connection
from ce_audio.network.hosted import HostedTable
from ce_audio.network.protocol import Bye, Deal, Hello, Order, Say, Terms
from ce_audio.network.session import Session
from ce_audio.network.state import Invitation, Member, StandIn, TableState
from ce_audio.options.happenings import Happening, code_news
from ce_audio.options.names import seat_names
from ce_audio.options.problems import BadInput
from ce_audio.options.setup import Setup
from ce_audio.scheduler import Scheduler
from ce_audio.storage.club import ClubFile, OwnMatches
from ce_audio.storage.errors import Unavailable
from ce_audio.storage.matches import Matches
from ce_audio.storage.record import Record, decode_setup
from ce_audio.table.local import Luck


class Entry(msgspec.Struct, eq=False):
    """What is stored of a table. A member's secret is their id as a player. New fields need defaults."""

    id: str
    state: TableState
    code: str
    onlooker_code: str
    used: float
    removed: set[str] = set()
    """The players who may not come back."""
    code_each: bool = False
    """Each invitation has a code of its own, which is good once."""

    @property
    def players(self) -> list[str]:
        return [player_of(each) for each in self.state.members]

    @property
    def host(self) -> Member:
        return next(each for each in self.state.members if each.host)

    def invitation(self, code: str) -> Invitation | None:
        """The one that this code takes up. No code takes any player's."""
        onlooker, shared = code == self.onlooker_code, code in ("", self.code, self.onlooker_code)
        fitting = (
            each
            for each in self.state.invitations
            if (each.onlooker == onlooker if shared else each.code == code)
        )
        return next(fitting, None)

    @property
    def free(self) -> int:
        return sum(each.for_new_player for each in self.state.invitations)


def player_of(member: Member) -> str:
    return member.secret.decode()


def with_stock_names(plan: Setup) -> Setup:
    """So that no computer can be given a player's name."""
    return replace(plan, names=seat_names((), plan.people, plan.seats, plan.levels))


class _Store:
    def __init__(self, file: ClubFile, entry: Entry, seed: int | None) -> None:
        self.luck = Luck(seed)
        self.practice = seed is not None or bool(decode_setup(entry.state.plan).deal)
        self._file, self._entry = file, entry
        self._matches = Matches(OwnMatches(file, entry.id))
        self._record = entry.state.record

    def load_match(self, number: int) -> Record | None:
        return self._matches.load(number)

    def save_match(self, record: Record) -> None:
        self._matches.save(record)

    def save_table(self, state: TableState) -> None:
        self._file.save_table(self._entry.id, msgspec.json.encode(self._entry))
        if state.record != self._record:
            missed = {past.record for each in state.members for past in each.missed}
            self._file.keep_only(self._entry.id, {*missed, state.record or 0})
            self._record = state.record


class ClubTable(HostedTable):
    def __init__(
        self,
        entry: Entry,
        file: ClubFile,
        scheduler: Scheduler,
        clock: Callable[[], float],
        *,
        new_code: Callable[[], str],
        seed: int | None,
    ) -> None:
        """Raises `Unavailable`."""
        self.entry, self._file, self._new_code = entry, file, new_code
        self._company_since = clock()
        codes = [each.code for each in entry.state.invitations]
        self._store = _Store(file, entry, seed)
        super().__init__(entry.state, self._store, scheduler, clock)
        for invitation, code in zip(self.state.invitations, codes, strict=True):
            invitation.code = code
        self._give_codes()

    @property
    def awaited(self) -> Member | None:
        dealer = self._sitting.dealer
        seat = dealer.awaited_seat if dealer else None
        return next((each for each in self.state.members if seat in each.seats), None)

    @property
    def held(self) -> bool:
        return bool(self._sitting.saving.failures)

    def connect(self, secret: bytes, connection: Connection) -> None:
        # Otherwise two devices of one player would take the seat from each other for ever.
        self._dismiss_connection(secret, Happening.YOU_MOVED)
        if not self.attendance.sessions:
            self._company_since = self._clock()
        super().connect(secret, connection)

    def admit(self, player: str, name: str, code: str) -> bool:
        """False if there is no free seat for that code."""
        state, plan = self.state, self._sitting.plan
        if not (invitation := self.entry.invitation(code)):
            return False
        invitation.secret = player.encode()
        roster.admit(state, invitation, name, plan.names[plan.people :], self._clock())
        self.save()
        return True

    def amend(self, plan: Setup, guests: int, onlookers: int, *, hints: bool, seed: int | None) -> None:
        """An unfinished match keeps its rules. Raises `BadInput`."""
        if (seed is not None or plan.deal) and not self._sitting.in_play:
            self._store.luck, self._store.practice = Luck(seed), True
        self.state.hints = self.state.hints and hints
        try:
            roster.invite_up_to(self.state, plan, guests, onlookers)
        finally:
            self._give_codes()
        self._sitting.change_plan(self._sitting.plan if self._sitting.in_play else plan)

    def let_go(self, player: str, why: Happening) -> None:
        """For good, with whatever they have said that is still kept."""
        if member := self._member(player.encode()):
            self.state.chat = [line for line in self.state.chat if line.name != member.name]
            self._dismiss_connection(member.secret, why)
            self._leave(member)

    def save(self) -> None:
        self._sitting.saving.save()

    def keep_time(self) -> None:
        """Have a computer stand in for whoever has kept the others waiting too long."""
        dealer = self._sitting.dealer
        if not (self.state.timed and dealer and (slow := self.awaited)) or slow.stand_in or self.held:
            return
        if not any(each.seats and each is not slow for each, _ in self.attendance.present()):
            self._company_since = self._clock()
        elif (
            self._clock() - max(dealer.latest_move_time, self._company_since) >= 60 * self.state.turn_minutes
        ):
            here = self.attendance.session_of(slow)
            self._orders.stand_in(slow, StandIn.SILENT if here else StandIn.ABSENT)

    def _welcome(self, member: Member, session: Session, hello: Hello, *, late: bool) -> None:
        super()._welcome(member, session, hello, late=late)
        if self.state.timed and hello.fresh:
            self.attendance.tell(member, Happening.TURN_LIMIT, code=str(self.state.turn_minutes))

    def _deaf_to(self, name: str) -> Collection[bytes]:
        with suppress(Unavailable):
            if speaker := self._file.player_named(name):
                return {each.encode() for each in self._file.blockers_of(speaker.id)}
        return ()

    def _obey(self, member: Member, session: Session, message: protocol.FromMember) -> None:
        state, sitting = self.state, self._sitting
        match message:
            case Bye():
                self._leave(member)
            case Say(_, number) if member.muted and number > member.said:
                member.said = number
                session.send(protocol.Notice(Happening.YOU_ARE_MUTED, number=number))
            case Deal() | Order() if member.host and not session.orders.spend():
                pass
            case Deal(terms, now) if member.host:
                super()._obey(member, session, Deal(Terms.of(with_stock_names(terms.setup())), now))
            case Deal() if not (
                member.onlooker or sitting.in_play or self.attendance.session_of(self.entry.host)
            ):
                sitting.deal(sitting.plan)
            case Order("nudge") if (slow := self.awaited) and (
                member.muted or slow.secret in self._deaf_to(member.name)
            ):
                self.attendance.tell(member, Happening.YOU_NUDGED, slow.name)
            case Order("invite", name) if name:
                pass  # A player's seats go with them to any device.
            case Order("invite" | "invite onlooker" as what) if member.host:
                self._add_seat(Invitation(onlooker=what != "invite"))
            case Order("close table") if member.host:
                self._close()
            case Order("open table") if member.host:
                state.open = not state.open
                self.save()
                self.attendance.announce(Happening.OPENED if state.open else Happening.MADE_PRIVATE)
            case Order("mute guest", name) if member.host and (guest := roster.named(state, name)):
                guest.muted = not guest.muted
                state.chat = [line for line in state.chat if line.number or line.name != name]
                self.save()
                self.attendance.announce(Happening.MUTED if guest.muted else Happening.UNMUTED, name)
            case Order("remove", name) if (
                member.host and (guest := roster.named(state, name)) and not guest.host
            ):
                self.entry.removed.add(player_of(guest))
                self._dismiss_connection(guest.secret, Happening.YOU_WERE_REMOVED)
                self._leave(guest, Happening.REMOVED)
            case _:
                super()._obey(member, session, message)

    def _leave(self, member: Member, why: Happening = Happening.LEFT) -> None:
        """The running of the table passes to the longest-standing player, and best to one who is here."""
        others = [each for each in self.state.members if each is not member and not each.onlooker]
        if not others:
            self._close()
            return
        heir = max(others, key=lambda each: bool(self.attendance.session_of(each))) if member.host else None
        if heir:
            heir.host = True
        self._disconnect_quietly(member)
        if self.state.open and not member.onlooker:
            self.state.invitations.append(Invitation(code=self._code(onlooker=False)))
        self._orders.dismiss(member, why)
        # The club tells whoever comes to a table that is no longer theirs.
        self.state.former.clear()
        self.save()
        if heir:
            self.attendance.announce(Happening.NEW_HOST, heir.name)

    def _disconnect_quietly(self, member: Member) -> None:
        if session := self.attendance.sessions.get(member.secret):
            session.present = False
            self._disconnect(member.secret)

    def _add_seat(self, invitation: Invitation) -> None:
        with suppress(BadInput):
            roster.add_invitation(self.state, self._sitting.plan, invitation)
            self._give_codes()
            self.save()
            self.attendance.tell_hosts(code_news(invitation.onlooker, ""), code=invitation.code)

    def _give_codes(self) -> None:
        for invitation in self.state.invitations:
            invitation.code = invitation.code or self._code(onlooker=invitation.onlooker)

    def _code(self, *, onlooker: bool) -> str:
        if self.entry.code_each:
            return self._new_code()
        return self.entry.onlooker_code if onlooker else self.entry.code
