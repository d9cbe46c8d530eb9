"""One member's end of a table, the host's included. It is given its connections, its storage and the time."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Protocol

from ce_audio.options.friends import plain_chat, plain_name
from ce_audio.options.happenings import FROM_TABLE, GOODBYES, Happening
from ce_audio.options.setup import Setup
from ce_audio.scheduler import Scheduler
from ce_audio.table.packing import Unreadable, checksum, pack_action
from ce_audio.table.saved_matches import SavedMatches

from . import protocol
from .allowance import Allowance
from .chat import MOST_KEPT, MOST_WAITING
from .connection import Connection
from .match_copy import KeepResult, MatchCopy, Watcher
from .protocol import (
    Act,
    Bye,
    Dealt,
    Hello,
    Moves,
    Notice,
    Plan,
    Received,
    Refusal,
    Roster,
    Said,
    Say,
    Welcome,
)
from .state import MembershipState

SLOW_SECONDS = 3.0
CALLING_SECONDS = 6.0
NEWS_AT_ONCE, NEWS_A_SECOND = 2 * MOST_KEPT, 20.0
DEALS_AT_ONCE, DEALS_A_SECOND = 200, 0.5


class Listener(Watcher, Protocol):
    def tell(self, what: Happening, name: str = "", text: str = "") -> None: ...

    def welcomed(self, *, joined: bool, chats: int) -> None:
        """So many lines of missed chat are to follow."""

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
        """`copies` keeps this member's own copy of each match. One in the table's own process needs none."""
        self.state = state
        self.id = ""
        """Among this person's saved tables."""
        self.save: Callable[[], None] = lambda: None
        self.on_closed: Callable[[bool], None] = lambda for_good: None
        self.roster: Roster | None = None
        self.plan: Setup | None = None
        """The rules and the players of the match in play, or of the next."""
        self.joining = self.will_host = self.closed = False
        self.calling = True
        """The table's first answer may yet come in a moment."""
        self.connected = False
        """The table has answered, and has not been lost since."""
        self._copy = MatchCopy(
            state, copies, save_state=self._save_match, send=self.send, send_move=self._send_move
        )
        self._keeps_copies = bool(copies)
        self._scheduler, self._clock = scheduler, clock
        self._connection: Connection | None = None
        self._fresh = True
        self._more_coming = self._slow = self._receipt_due = False
        self._said: deque[Say] = deque(maxlen=2 * MOST_WAITING)
        self._messages = Allowance(protocol.MESSAGES_AT_ONCE, protocol.MESSAGES_A_SECOND, clock)
        self._news = Allowance(NEWS_AT_ONCE, NEWS_A_SECOND, clock)
        self._deals = Allowance(DEALS_AT_ONCE, DEALS_A_SECOND, clock)

    @property
    def is_host(self) -> bool:
        return bool(self.roster and self.roster.host)

    @property
    def held(self) -> Happening | None:
        """Why the table can take no move."""
        held = self.roster.held if self.roster and self.connected else ""
        return FROM_TABLE.get(held, Happening.HELD) if held else None

    @property
    def unanswered(self) -> bool:
        return bool(self._copy.table and self._copy.table.unanswered)

    @property
    def busy(self) -> bool:
        """More is due from the table in a moment."""
        if self.connected:
            return self._more_coming or (self.unanswered and not (self._slow or self.held))
        return bool(self._connection and not self._keeps_copies)

    def keep_results(self, keep: KeepResult) -> None:
        """For one who has no `copies`."""
        self._copy.on_finished = keep

    def start(self, listener: Listener) -> None:
        self.listener = self._copy.watcher = listener
        self._copy.resume()
        self.plan = self._copy.table.setup if self._copy.table else None
        self._scheduler.later(CALLING_SECONDS, self._stop_calling)

    def connect(self, connection: Connection) -> None:
        self._connection, connection.on_message, connection.on_lost = connection, self._receive, self._lose
        state, moves = self.state, self._copy.table.record.moves if self._copy.table else []
        has = (
            state.match,
            bool(self._finished),
            len(moves),
            checksum(moves[-1].seen) if moves else 0,
            state.heard,
        )
        self.send(
            Hello(state.own_name, protocol.VERSION, protocol.REVISION, *has, self._keeps_copies, self._fresh)
        )

    def send(self, message: protocol.FromMember) -> None:
        if self._connection:
            self._connection.send(protocol.encode(message))

    def say(self, text: str) -> None:
        self._said.append(Say(text, self._said[-1].number + 1 if self._said else 1))
        self.send(self._said[-1])

    def close(self, *, for_good: bool = False) -> None:
        """The place is kept, unless it is left `for_good`. From the host, that closes the table."""
        if self.closed:
            return
        self._acknowledge()
        self.closed = True
        if for_good := for_good or self.joining:
            self.send(Bye())
            self._copy.leave()
        self.on_closed(for_good)
        if self._connection:
            self._connection.close()

    def leave(self) -> None:
        """For good. A table that is out of reach is still to be told."""
        if self._keeps_copies and not (self.connected or self.joining or self.is_host):
            self.state.left = self._clock()
        self.close(for_good=True)

    def end(self, why: Happening, text: str = "", *, for_good: bool = True) -> None:
        if not self.closed:
            self.close(for_good=for_good)
            if text:
                self.listener.tell(Happening.RELAY_SAYS, text=text)
            self.listener.ended(why)

    @property
    def _finished(self) -> str:
        return "" if self.state.in_progress else self.state.match

    def _stop_calling(self) -> None:
        calling, self.calling = self.calling, False
        if calling and not (self.joining or self.closed):
            self.listener.tell(Happening.HOST_AWAY)

    def _lose(self) -> None:
        connected, self.connected, self._connection = self.connected, False, None
        if connected:
            self.listener.tell(Happening.HOST_AWAY)

    def _send_move(self) -> None:
        if (table := self._copy.table) and (move := table.unanswered):
            self._slow = False
            # A table in the same process answers at once.
            if self._keeps_copies:
                self._scheduler.later(SLOW_SECONDS, partial(self._notice_delay, move))
            self.send(Act(self.state.match, move[0], pack_action(move[1])))

    def _notice_delay(self, move: object) -> None:
        if self._copy.table and self._copy.table.unanswered is move and self.busy and not self.closed:
            self._slow = True
            self.listener.tell(Happening.HOST_SLOW)

    def _save_match(self) -> None:
        self.save()
        if self._finished:
            self.send(Received(self.state.heard, self._finished))

    def _acknowledge(self) -> None:
        """Once for all the chat that has come together."""
        if self._receipt_due and not self.closed:
            self._receipt_due = False
            self.save()
            self.send(Received(self.state.heard, self._finished))

    def _receive(self, data: bytes) -> None:
        try:
            if not self._messages.spend():
                raise Unreadable
            self._obey(protocol.from_table(data))
        except Unreadable:
            # Their rules may be beyond this game. Then the place is kept, for after the update.
            newer = bool(self.roster and self.roster.revision > protocol.REVISION)
            self.joining = self.joining and not newer
            why = Happening.YOU_MUST_UPDATE if newer else Happening.HOST_BROKEN
            self.end(why, for_good=not (newer or self.is_host))

    def _obey(self, message: protocol.FromTable) -> None:
        table, state = self._copy.table, self.state
        match message:
            case Moves():
                self._slow, self._more_coming = False, message.more or (message.past and self._more_coming)
                self._copy.take_moves(message)
            case Dealt() if self._deals.spend():
                self._more_coming, self.plan = message.more or message.past, message.terms.setup()
                self._copy.take_deal(message)
            case Dealt():
                raise Unreadable
            case Plan(terms):
                self._more_coming, self.plan = False, terms.setup()
            case Roster():
                self._take_roster(message.plain())
            case Welcome():
                self._be_welcomed(message)
            case Refusal(number) if table and table.unanswered and table.unanswered[0] == number:
                table.unanswered = None
                self.listener.tell(Happening.MOVE_REFUSED)
            case Said(number, name, text) if number > state.heard and self._news.spend():
                self.listener.tell(Happening.SAID, plain_name(name), plain_chat(text))
                state.heard, self._receipt_due = number, True
                self._scheduler.post(self._acknowledge)
            case Notice(what, name, code, number) if what in FROM_TABLE and self._news.spend():
                text = next((each.text for each in self._said if each.number == number), code)
                self.listener.tell(FROM_TABLE[what], plain_name(name), text)
            case Bye(why):
                self.end(GOODBYES.get(why, Happening.TABLE_CLOSED))

    def _take_roster(self, roster: Roster) -> None:
        state, self.roster = self.state, roster
        host = next((each.name for each in roster.people if each.host), "")
        if (roster.hints, roster.table, host) != (state.hints, state.name, state.host) and self._news.spend():
            state.hints, state.name, state.host = roster.hints, roster.table, host
            self.save()

    def _be_welcomed(self, welcome: Welcome) -> None:
        if not (self.roster and self._news.spend()):
            raise Unreadable
        joined, self.plan, self._more_coming = self.joining, welcome.terms.setup(), welcome.more
        self.connected, self.joining, self.calling, self._fresh = True, False, False, False
        if not welcome.known and self.state.in_progress:
            self._copy.forget()
        self.state.old_meeting = None
        self.save()
        self.listener.welcomed(joined=joined, chats=welcome.chats)
        # The table may have stopped before it had these.
        self._send_move()
        for each in self._said:
            self.send(each)
