"""Sits at a table that a friend's computer runs."""

from functools import partial

from ce_audio.options.friends import plain_chat, plain_name
from ce_audio.options.happenings import PASSED_ON, Happening
from ce_audio.options.setup import Setup
from ce_audio.scheduler import Scheduler
from ce_audio.storage.errors import StorageError
from ce_audio.storage.party_file import PartyFile
from ce_audio.storage.record import Record, Status
from ce_audio.table.packing import Unreadable, pack_action
from ce_audio.table.saved_matches import SavedMatches

from . import protocol
from .allowance import Allowance
from .attendant import checksum
from .channel import Channel, Failure
from .link import Link, Reports
from .meeting import FIRST_MEETING_SECONDS, meet_at
from .news import Listener
from .party import Visiting
from .protocol import (
    Act,
    Bye,
    Dealt,
    FromGuest,
    FromHost,
    Hello,
    Moves,
    Notice,
    Person,
    Refusal,
    Rematch,
    Roster,
    Said,
    Say,
    Welcome,
    Who,
)
from .remote import RemoteTable
from .side import Side

SLOW_SECONDS = 3.0
NEWS_AT_ONCE, NEWS_A_SECOND = 200, 20.0
DEALS_AT_ONCE, DEALS_A_SECOND = 50, 0.5
MOST_MOVES = 100_000
_NOT_JOINED = {Failure.UNREACHABLE: Happening.UNREACHABLE, Failure.WRONG_CODE: Happening.WRONG_CODE}


class Guest(Side[Visiting]):
    def __init__(
        self, scheduler: Scheduler, lobby: SavedMatches, file: PartyFile, listener: Listener, party: Visiting
    ) -> None:
        super().__init__(scheduler, lobby, file, listener, party)
        self.table: RemoteTable | None = None
        self.host_present = False
        self.more_coming = False
        self.host_slow = False
        """A move has gone unanswered for longer than a player can be left in silence."""
        self._roster: Roster | None = None
        self._plan: Setup | None = None
        self._joining: Channel | None = None
        self._came_late = False
        """An onlooker is told where the match stands, and not every move that led there."""
        self._news = Allowance(NEWS_AT_ONCE, NEWS_A_SECOND)
        self._deals = Allowance(DEALS_AT_ONCE, DEALS_A_SECOND)
        reports = Reports(
            present=self._find_host,
            absent=self._miss_host,
            message=self._receive,
            flooded=partial(self._end, Happening.HOST_BROKEN),
            other_version=self._refuse_version,
            relay=self._note_relay,
            pact_changed=self._save,
        )
        self._link = Link(scheduler, party.relay, party.pact, reports, host=False)

    def join(self, code: str) -> None:
        channel = self._joining = meet_at(self._scheduler, self.party.relay, code)
        channel.on_met = partial(self._meet, channel)
        channel.on_failed = lambda failure: self._end(_NOT_JOINED.get(failure, Happening.NOBODY_THERE))
        channel.after(FIRST_MEETING_SECONDS, self._give_up)

    def come_back(self) -> None:
        try:
            record = self._lobby.stored(self.party.record) if self.party.record else None
            table = RemoteTable(record, self._lobby.save, self._send_move) if record else None
        except StorageError:
            # The host will send the match again.
            table = None
        if table:
            self._keep(table)
            self._listener.sit(table, len(table.record.moves))
        self._link.seek()

    @property
    def roster(self) -> Roster | None:
        return self._roster

    @property
    def plan(self) -> Setup | None:
        return self.table.setup if self.table else self._plan

    @property
    def starting(self) -> bool:
        return self._joining is not None

    def say(self, text: str) -> None:
        self._send(Say(plain_chat(text)))

    def ask_for_rematch(self) -> None:
        self._send(Rematch())

    def _part(self, *, for_good: bool) -> None:
        self._send(Bye("for good" if for_good or self._joining else "for now"))
        self._link.close()
        if self._joining:
            self._joining.close()
            self._file.discard()

    def _send(self, message: FromGuest) -> None:
        self._link.send(protocol.encode(message))

    def _meet(self, channel: Channel) -> None:
        self.party.pact.secret = channel.secret
        self._link.adopt(channel)

    def _give_up(self) -> None:
        if self._joining:
            self._end(Happening.NOBODY_THERE if self._joining.reached else Happening.UNREACHABLE)

    def _refuse_version(self, theirs: int) -> None:
        what = Happening.YOU_MUST_UPDATE if theirs > protocol.VERSION else Happening.HOST_MUST_UPDATE
        if self._joining:
            self._end(what)
        else:
            self._tell_once(what)

    def _find_host(self, revived: bool) -> None:
        # On a new channel, the welcome is still to come.
        self.host_present = revived and self._plan is not None
        if self.host_present:
            self._tell(Happening.HOST_BACK)

    def _miss_host(self) -> None:
        if self.host_present:
            self.host_present = False
            self._tell(Happening.HOST_AWAY)

    def _send_move(self) -> None:
        if self.table and (move := self.table.unanswered):
            self.host_slow = False
            self._send(Act(self.party.match, move[0], pack_action(move[1])))
            self._scheduler.later(SLOW_SECONDS, partial(self._notice_delay, move))

    def _notice_delay(self, move: object) -> None:
        if self.table and self.table.unanswered is move and self.host_present and not self.host_slow:
            self.host_slow = True
            self._tell(Happening.HOST_SLOW)

    def _receive(self, data: bytes) -> None:
        try:
            self._obey(protocol.from_host(data))
        except Unreadable:
            self._end(Happening.HOST_BROKEN)

    def _obey(self, message: FromHost) -> None:
        match message:
            case Who():
                self._say_hello()
            case Roster():
                self._take_roster(message)
            case Welcome(terms, more):
                self.more_coming = more
                self._be_welcomed(terms.setup(None))
            case Dealt():
                self._take_deal(message)
            case Moves():
                self._take_moves(message)
            case Refusal(number) if (
                self.table and self.table.unanswered and self.table.unanswered[0] == number
            ):
                self.table.unanswered = None
                self._tell(Happening.MOVE_REFUSED)
            case Said(number, name, text) if number > self.party.heard and self._news.spend():
                self._tell(Happening.SAID, plain_name(name), plain_chat(text))
                self.party.heard = number
                self._save()
            case Notice(what, name) if what in PASSED_ON and self._news.spend():
                self._tell(what, plain_name(name))
            case Bye("for now"):
                self._link.part()
                self._miss_host()
            case Bye(how):
                self._end(Happening.YOU_WERE_REMOVED if how == "removed" else Happening.TABLE_CLOSED)

    def _say_hello(self) -> None:
        party, moves = self.party, self._record.moves if self._record else []
        self._send(
            Hello(party.name, party.match, len(moves), checksum(moves[-1].seen) if moves else 0, party.heard)
        )

    def _take_roster(self, roster: Roster) -> None:
        people = [Person(plain_name(person.name), person.presence) for person in roster.people]
        self._roster = Roster(plain_name(roster.you), people, roster.awaited, roster.hints)
        if roster.hints != self.party.hints and self._news.spend():
            self.party.hints = roster.hints
            self._save()

    def _be_welcomed(self, plan: Setup) -> None:
        if not (self._roster and self._news.spend()):
            raise Unreadable
        joining, self._joining = self._joining, None
        first, was_present = not self._plan, self.host_present
        self._plan, self.host_present = plan, True
        if joining:
            self._tell(Happening.SEATED, self._roster.people[0].name)
        elif not was_present:
            self._tell(Happening.HOST_BACK)
        if first and not self._roster.hints:
            self._tell(Happening.HINTS_OFF)
        # The host may have died before it had this.
        self._send_move()

    def _take_deal(self, dealt: Dealt) -> None:
        if not (self._plan and self._deals.spend()):
            raise Unreadable
        record = Record(dealt.terms.setup(dealt.seat), dealt.practice, friends=True)
        table = RemoteTable(record, self._lobby.save, self._send_move)
        table.add(dealt.opening)
        self.party.match, self.more_coming = dealt.match, dealt.more
        self._keep(table)
        if dealt.practice:
            self._tell(Happening.PRACTICE)
        self._came_late = dealt.seat is None and dealt.more
        if not self._came_late:
            self._listener.sit(table, None)

    def _keep(self, table: RemoteTable) -> None:
        self.table, self._record = table, table.record
        self._lobby.sit_at(table)
        self._save()

    def _take_moves(self, moves: Moves) -> None:
        if not (self.table and self._record) or not moves.first <= len(self._record.moves) <= MOST_MOVES:
            raise Unreadable
        for text in moves.moves[len(self._record.moves) - moves.first :]:
            if self._record.status is Status.FINISHED:
                raise Unreadable
            self.table.add(text)
        self.host_slow, self.more_coming = False, moves.more
        self._lobby.save(self._record)
        self._follow_record()
        if self._came_late and not moves.more:
            self._came_late = False
            self._listener.sit(self.table, len(self._record.moves))
