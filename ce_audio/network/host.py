"""Runs a table for guests: seats them, takes their moves, and tells each what their seat may know."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from ce_audio.options.friends import MOST_ONLOOKERS, plain_chat, plain_name
from ce_audio.options.happenings import Happening, Presence
from ce_audio.options.problems import BadInput, Problem
from ce_audio.options.setup import Setup
from ce_audio.options.values import Value
from ce_audio.scheduler import Scheduler
from ce_audio.storage.errors import StorageError, Unavailable
from ce_audio.storage.party_file import PartyFile
from ce_audio.storage.record import UNREADABLE, Status, decode_setup
from ce_audio.table.local import LocalTable
from ce_audio.table.packing import Unreadable
from ce_audio.table.saved_matches import SavedMatches

from . import protocol
from .attendant import Attendant
from .chats import Chats
from .feed import HostTable
from .invitations import Invitation, Invitations
from .link import Link, Reports
from .meeting import FIRST_MEETING_SECONDS
from .news import Listener
from .party import Hosting, Member, Pact
from .protocol import Act, Bye, Hello, Notice, Person, Rematch, Roster, Say, Terms, Welcome, Who
from .seating import count_seats, seated
from .side import Side


class Host(Side[Hosting]):
    def __init__(
        self,
        scheduler: Scheduler,
        lobby: SavedMatches,
        file: PartyFile,
        listener: Listener,
        party: Hosting,
        settings: Mapping[str, Value],
    ) -> None:
        """`settings` are the saved table settings, which are kept with the first match."""
        super().__init__(scheduler, lobby, file, listener, party)
        self._settings = settings
        self._attendants: list[Attendant] = []
        self._invitations = Invitations(
            scheduler, party.relay, listener.tell, self._meet, self._cannot_invite
        )
        self._table: LocalTable | None = None
        self._chats = Chats()
        self._sending_due = False

    def open(self) -> None:
        """Begin, or go on from where the party was stored."""
        party = self.party
        try:
            decode_setup(party.plan)
            table = self._lobby.reopen(party.record) if party.record else None
        except (StorageError, *UNREADABLE) as error:
            # It is kept if the fault may pass.
            self.close(for_good=not isinstance(error, Unavailable))
            self._listener.ended(Happening.DAMAGED)
            return
        for member in party.members:
            self._attend(member).link.seek()
        if table:
            self._lay(table, resumed=True)
        for onlooker in [False] * party.awaited + [True] * party.awaited_onlookers:
            self._invitations.add(onlooker=onlooker)

    @property
    def roster(self) -> Roster:
        people = [Person(name, Presence.HOST) for name in self.party.own]
        people += [Person(each.member.name, self._presence(each)) for each in self._seated]
        return Roster(self.party.own[0], people, self.party.awaited, self.party.hints)

    @property
    def plan(self) -> Setup:
        return self._table.setup if self._table else decode_setup(self.party.plan)

    @property
    def starting(self) -> bool:
        return not all(invitation.channel.reached for invitation in self._invitations.open)

    @property
    def invitations(self) -> list[Invitation]:
        return [invitation for invitation in self._invitations.open if invitation.channel.reached]

    def invite(self, *, onlooker: bool) -> None:
        """Raises `BadInput` if there is no room."""
        party = self.party
        if onlooker:
            if party.awaited_onlookers + sum(member.onlooker for member in party.members) >= MOST_ONLOOKERS:
                raise BadInput(Problem.TOO_MANY_ONLOOKERS, limit=MOST_ONLOOKERS)
        else:
            count_seats(self.plan, len(party.own) + len(self._players) + party.awaited + 1)
        self._await(1, onlooker)
        self._invitations.add(onlooker=onlooker)

    def deal(self, plan: Setup, settings: Mapping[str, Value]) -> None:
        """With the plan's rules and computer players, and whoever has come. Raises `BadInput`."""
        party, players = self.party, self._players
        setup = seated(plan, party.own, [member.name for member in players])
        for member, seat in zip(players, setup.elsewhere, strict=True):
            member.seat = seat
        party.match, party.stand_ins = secrets.token_hex(8), set()
        self._lay(self._lobby.deal(setup, settings, friends=True), resumed=False)

    def start(self) -> None:
        """Deal the first match. Those who come later watch it, and play in the next."""
        self.deal(self.plan, self._settings)

    def say(self, text: str) -> None:
        self._pass_on_chat(self.party.own[0], text, None)

    def allow_hints(self, allowed: bool) -> None:
        self.party.hints = allowed
        self._save()
        self._announce(Happening.HINTS_ON if allowed else Happening.HINTS_OFF)

    def can_stand_in_for(self) -> list[str]:
        seated = (each for each in self._seated if each.member.seat is not None and self._in_play)
        return [each.member.name for each in seated if self._presence(each) is Presence.AWAY]

    def stand_in(self, name: str) -> None:
        self._hand_to_computer(self._named(name).member, Happening.STAND_IN)

    def remove(self, name: str) -> None:
        # They may have left while the host was being asked.
        if any(member.name == name for member in self.party.members):
            self._dismiss(self._named(name), Happening.REMOVED)

    @property
    def _seated(self) -> list[Attendant]:
        return [each for each in self._attendants if each.member.name]

    @property
    def _players(self) -> list[Member]:
        return [member for member in self.party.members if not member.onlooker]

    @property
    def _in_play(self) -> bool:
        return bool(self._record and self._record.status is Status.OPEN)

    def _named(self, name: str) -> Attendant:
        return next(each for each in self._attendants if each.member.name == name)

    def _presence(self, attendant: Attendant) -> Presence:
        member = attendant.member
        if not attendant.present:
            return Presence.STOOD_IN_FOR if member.seat in self.party.stand_ins else Presence.AWAY
        if member.onlooker:
            return Presence.WATCHING
        return Presence.WAITING if self._table and member.seat is None else Presence.PLAYING

    def _part(self, *, for_good: bool) -> None:
        self._invitations.withdraw(onlookers_too=True)
        for attendant in self._attendants:
            attendant.send_moves()
            attendant.link.send(protocol.encode(Bye("for good" if for_good else "for now")))
            attendant.link.close()
        if not (self.party.members or self.party.match):
            self._file.discard()

    def _await(self, more: int, onlooker: bool) -> None:
        if onlooker:
            self.party.awaited_onlookers += more
        else:
            self.party.awaited += more

    def _cannot_invite(self, invitation: Invitation) -> None:
        self._await(-1, invitation.onlooker)
        if not (self._table or self.party.members):
            self._end(Happening.UNREACHABLE)
        elif not self.starting:
            self._tell(Happening.UNREACHABLE)

    def _meet(self, invitation: Invitation) -> None:
        channel = invitation.channel
        attendant = self._attend(
            Member(Pact(channel.secret), invitation.onlooker, joined=self._chats.next_number())
        )
        attendant.code = invitation.code
        self._scheduler.later(FIRST_MEETING_SECONDS, partial(self._drop_if_nameless, attendant))
        attendant.link.adopt(channel)

    def _attend(self, member: Member) -> Attendant:
        attendant = Attendant(member)
        reports = Reports(
            present=partial(self._ask_who, attendant),
            absent=partial(self._miss, attendant),
            message=partial(self._receive, attendant),
            flooded=partial(self._dismiss, attendant, Happening.GUEST_BROKEN),
            other_version=partial(self._refuse_version, attendant),
            relay=self._note_relay,
            pact_changed=lambda: self._save() if member.name else None,
        )
        attendant.link = Link(self._scheduler, self.party.relay, member.pact, reports, host=True)
        self._attendants.append(attendant)
        return attendant

    def _drop_if_nameless(self, attendant: Attendant) -> None:
        if not attendant.member.name and attendant in self._attendants and not self._closed:
            self._attendants.remove(attendant)
            attendant.link.close()
            self._tell(Happening.CODE_SPENT, text=attendant.code)
            self._invitations.add(onlooker=attendant.member.onlooker)

    def _refuse_version(self, attendant: Attendant, theirs: int) -> None:
        what = Happening.YOU_MUST_UPDATE if theirs > protocol.VERSION else Happening.GUEST_MUST_UPDATE
        if attendant.member.name:
            self._tell_once(what)
        else:
            self._tell(what)
            self._drop_if_nameless(attendant)

    def _ask_who(self, attendant: Attendant, _revived: bool) -> None:
        attendant.asked = True
        attendant.link.send(protocol.encode(Who()))

    def _miss(self, attendant: Attendant) -> None:
        if attendant.present:
            attendant.present = False
            self._announce(Happening.AWAY, attendant.member.name)

    def _receive(self, attendant: Attendant, data: bytes) -> None:
        try:
            message = protocol.from_guest(data)
            if isinstance(message, Act):
                attendant.act(message)
        except Unreadable:
            self._dismiss(attendant, Happening.GUEST_BROKEN)
            return
        match message:
            case Hello() if attendant.asked:
                self._welcome(attendant, message)
            case Bye("for now"):
                attendant.link.part()
                self._miss(attendant)
            case Bye():
                self._dismiss(attendant, Happening.LEFT)
            case Say() | Rematch() if attendant.member.name and not attendant.chat.spend():
                attendant.send(Notice(Happening.TOO_MUCH_CHAT))
            case Say(text) if attendant.member.name:
                self._pass_on_chat(attendant.member.name, text, attendant)
            case Rematch() if attendant.member.name:
                self._announce(Happening.WANTS_REMATCH, attendant.member.name, attendant)

    def _welcome(self, attendant: Attendant, hello: Hello) -> None:
        party, member = self.party, attendant.member
        new = not member.name
        if new:
            plan = self.plan
            taken = [*party.own, *(each.name for each in party.members), *plan.names[plan.people :]]
            member.name = plain_name(hello.name, [*taken, *plan.names] if self._table else taken)
            party.members.append(member)
            self._await(-1, member.onlooker)
            if self._table:
                attendant.seat_at(self._table, party.match)
        if new or member.seat in party.stand_ins:
            party.stand_ins -= {member.seat}
            self._save()
        attendant.present, attendant.asked = True, False
        arrival = Happening.WATCHING if member.onlooker else Happening.JOINED
        self._announce(arrival if new else Happening.BACK, member.name, attendant)
        attendant.go_on_from(hello)
        attendant.send(Welcome(Terms.of(self.plan), attendant.behind))
        for said in self._chats.missed_by(member.name, max(hello.heard, member.joined)):
            attendant.send(said)
        attendant.send_moves()
        if self._table:
            self._table.stand_in_for(party.stand_ins)
        elif not party.awaited:
            # If too few have come, the host is told why on typing start.
            with suppress(BadInput):
                self.start()

    def _dismiss(self, attendant: Attendant, why: Happening) -> None:
        member = attendant.member
        if not member.name:
            self._drop_if_nameless(attendant)
            return
        if why is not Happening.LEFT:
            attendant.link.send(protocol.encode(Bye("removed")))
        attendant.link.close()
        self._attendants.remove(attendant)
        self.party.members.remove(member)
        if why is Happening.GUEST_BROKEN:
            self._tell(why, member.name)
        self._announce(why if why is Happening.LEFT else Happening.REMOVED, member.name)
        if member.seat is not None and self._in_play:
            self._hand_to_computer(member, Happening.SEAT_TAKEN_OVER)
        else:
            self._save()

    def _hand_to_computer(self, member: Member, how: Happening) -> None:
        if self._table and member.seat is not None:
            self.party.stand_ins.add(member.seat)
            self._save()
            self._announce(how, member.name)
            self._table.stand_in_for(self.party.stand_ins)

    def _announce(self, what: Happening, name: str = "", but: Attendant | None = None) -> None:
        self._send_rosters()
        for attendant in self._seated:
            if attendant is not but:
                attendant.send(Notice(what, name))
        self._tell(what, name)

    def _send_rosters(self) -> None:
        roster = self.roster
        for attendant in self._seated:
            attendant.send(Roster(attendant.member.name, roster.people, roster.awaited, roster.hints))

    def _pass_on_chat(self, name: str, text: str, speaker: Attendant | None) -> None:
        if not (text := plain_chat(text)):
            return
        said = self._chats.add(name, text)
        for attendant in self._seated:
            if attendant is not speaker:
                attendant.send(said)
        if speaker:
            self._tell(Happening.SAID, name, said.text)

    def _lay(self, table: LocalTable, *, resumed: bool) -> None:
        self._table, self._record, table.on_move = table, table.record, self._send_moves_soon
        self._save()
        own = HostTable(table)
        self._listener.sit(own, len(own.updates(None, 0)) if resumed else None)
        self._send_rosters()
        for attendant in self._seated:
            attendant.seat_at(table, self.party.match)
            attendant.send_moves()
        table.stand_in_for(self.party.stand_ins)

    def _send_moves_soon(self) -> None:
        """Once the computers have moved too, so that all go in one message."""
        if not self._sending_due:
            self._sending_due = True
            self._scheduler.post(self._send_moves)

    def _send_moves(self) -> None:
        self._sending_due = False
        self._follow_record()
        for attendant in self._seated:
            attendant.send_moves()
