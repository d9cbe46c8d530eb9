"""One member's end of a table, the host's included. It is given its connections, its storage and the time."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from ce_audio.options.friends import plain_chat, plain_name
from ce_audio.options.happenings import PASSED_ON, Happening
from ce_audio.options.setup import Setup
from ce_audio.scheduler import Scheduler
from ce_audio.storage.errors import StorageError
from ce_audio.storage.record import Record, Status
from ce_audio.table.interface import Table
from ce_audio.table.packing import Unreadable, pack_action
from ce_audio.table.saved_matches import SavedMatches

from . import protocol
from .allowance import Allowance
from .connection import Connection
from .feed import checksum
from .protocol import Act, Bye, Dealt, Hello, Moves, Notice, Refusal, Roster, Said, Welcome
from .remote import RemoteTable
from .state import MembershipState

SLOW_SECONDS = 3.0
NEWS_AT_ONCE, NEWS_A_SECOND = 200, 20.0
DEALS_AT_ONCE, DEALS_A_SECOND = 50, 0.5
MOST_MOVES = 100_000


class Listener(Protocol):
    def tell(self, what: Happening, name: str = "", text: str = "") -> None: ...

    def welcomed(self, *, joined: bool) -> None: ...

    def sit(self, table: Table, told: int | None) -> None:
        """`told` is how many of its moves need not be told, or None if it is newly dealt."""

    def ended(self, why: Happening) -> None:
        """There is no table any more, though the person here did not leave it."""


class Membership:
    listener: Listener

    def __init__(
        self,
        state: MembershipState,
        copies: SavedMatches | None,
        scheduler: Scheduler,
        clock: Callable[[], float],
    ) -> None:
        """`copies` keeps this member's own copy of each match. Whoever stores the table needs none."""
        self.state = state
        self.save: Callable[[], None] = lambda: None
        self.on_closed: Callable[[bool], None] = lambda for_good: None
        self.roster: Roster | None = None
        self.plan: Setup | None = None
        """The rules and the players, as far as they are known before the deal."""
        self.table: RemoteTable | None = None
        self.joining = self.closed = False
        self.connected = False
        """The table has answered, and has not been lost since."""
        self._copies = copies
        self._scheduler = scheduler
        self._connection: Connection | None = None
        self._more_coming = self._slow = False
        self._told = 0
        self._messages = Allowance(protocol.MESSAGES_AT_ONCE, protocol.MESSAGES_A_SECOND, clock)
        self._news = Allowance(NEWS_AT_ONCE, NEWS_A_SECOND, clock)
        self._deals = Allowance(DEALS_AT_ONCE, DEALS_A_SECOND, clock)

    @property
    def is_host(self) -> bool:
        return bool(self.roster and self.roster.host)

    @property
    def unanswered(self) -> bool:
        return bool(self.table and self.table.unanswered)

    @property
    def busy(self) -> bool:
        """More is due from the table in a moment."""
        if self.connected:
            return self._more_coming or (self.unanswered and not self._slow)
        return bool(self._connection and not self._copies)

    def start(self, listener: Listener) -> None:
        self.listener, copies = listener, self._copies
        try:
            record = copies.stored(self.state.record) if copies and self.state.record else None
            table = RemoteTable(record, self._save_copy, self._send_move) if record else None
        except StorageError:
            # The table will send the match again.
            return
        if table:
            self.table, self.plan = table, table.setup
            self._sit(table, len(table.record.moves))

    def connect(self, connection: Connection) -> None:
        self._connection, connection.on_message, connection.on_lost = connection, self._receive, self._lose
        state, moves = self.state, self.table.record.moves if self.table else []
        last = checksum(moves[-1].seen) if moves else 0
        self.send(Hello(state.name, state.match, len(moves), last, state.heard, copy=bool(self._copies)))

    def send(self, message: protocol.FromMember) -> None:
        if self._connection:
            self._connection.send(protocol.encode(message))

    def close(self, *, for_good: bool = False) -> None:
        """An unfinished match is kept to come back to, unless it is left `for_good`."""
        if self.closed:
            return
        self.closed = True
        if (
            for_good := for_good
            or self.joining
            or bool(self.table and self.table.record.status is Status.FINISHED)
        ):
            self.send(Bye("for good"))
            self._leave_match()
        if self._connection:
            self._connection.close()
        self.on_closed(for_good)

    def end(self, why: Happening) -> None:
        if not self.closed:
            self.close(for_good=True)
            self.listener.ended(why)

    def _lose(self) -> None:
        connected, self.connected, self._connection = self.connected, False, None
        if connected:
            self.listener.tell(Happening.HOST_AWAY)

    def _send_move(self) -> None:
        if self.table and (move := self.table.unanswered):
            self._slow = False
            self._scheduler.later(SLOW_SECONDS, partial(self._notice_delay, move))
            self.send(Act(self.state.match, move[0], pack_action(move[1])))

    def _notice_delay(self, move: object) -> None:
        if (
            self.table
            and self.table.unanswered is move
            and self.connected
            and not (self._slow or self.closed)
        ):
            self._slow = True
            self.listener.tell(Happening.HOST_SLOW)

    def _receive(self, data: bytes) -> None:
        try:
            if not self._messages.spend():
                raise Unreadable
            self._obey(protocol.from_table(data))
        except Unreadable:
            self.end(Happening.HOST_BROKEN)

    def _obey(self, message: protocol.FromTable) -> None:
        table, state = self.table, self.state
        match message:
            case Roster():
                self.roster = message.plain()
                if message.hints != state.hints and self._news.spend():
                    state.hints = message.hints
                    self.save()
            case Welcome(terms, more):
                if not (self.roster and self._news.spend()):
                    raise Unreadable
                joined, self.joining, self.connected, self._more_coming = self.joining, False, True, more
                self.plan = terms.setup(())
                self.save()
                self.listener.welcomed(joined=joined)
                # The host may have died before it had this.
                self._send_move()
            case Dealt():
                self._take_deal(message)
            case Moves():
                self._take_moves(message)
            case Refusal(number) if table and table.unanswered and table.unanswered[0] == number:
                table.unanswered = None
                self.listener.tell(Happening.MOVE_REFUSED)
            case Said(number, name, text) if number > state.heard and self._news.spend():
                self.listener.tell(Happening.SAID, plain_name(name), plain_chat(text))
                state.heard = number
                self.save()
            case Notice(what, name, code) if what in PASSED_ON and self._news.spend():
                self.listener.tell(what, plain_name(name), code)
            case Bye(how):
                self.end(Happening.YOU_WERE_REMOVED if how == "removed" else Happening.TABLE_CLOSED)

    def _take_deal(self, dealt: Dealt) -> None:
        if not (self.connected and self._deals.spend()):
            raise Unreadable
        record = Record(dealt.terms.setup(dealt.seats), dealt.practice, friends=True)
        table = RemoteTable(record, self._save_copy, self._send_move)
        table.add(dealt.opening)
        self._leave_match()
        self.table, self.plan, self.state.match = table, table.setup, dealt.match
        self._more_coming, self._told = dealt.more, dealt.told
        self._save_copy(record)
        if dealt.practice and not self.is_host:
            self.listener.tell(Happening.PRACTICE)
        if not (dealt.told and dealt.more):
            self._sit(table, dealt.told or None)

    def _take_moves(self, moves: Moves) -> None:
        if not (table := self.table) or not moves.first <= len(table.record.moves) <= MOST_MOVES:
            raise Unreadable
        for text in moves.moves[len(table.record.moves) - moves.first :]:
            table.add(text)
        self._slow, self._more_coming = False, moves.more
        self._save_copy(table.record)
        if self._told and not moves.more:
            self._sit(table, self._told)

    def _sit(self, table: RemoteTable, told: int | None) -> None:
        self._told = 0
        if self._copies:
            self._copies.attend(table.record)
        self.listener.sit(table, told)

    def _leave_match(self) -> None:
        if self.table and self._copies:
            self._copies.leave(self.table.record)

    def _save_copy(self, record: Record) -> None:
        if self._copies:
            self._copies.save(record)
            if self.state.record != record.id:
                self.state.record = record.id
                self.save()
