"""The tables of a game on someone's own computer: each has a file, and friends are reached through the relay."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from ce_audio.options.friends import ABSENCE_SECONDS
from ce_audio.options.happenings import Happening
from ce_audio.scheduler import Scheduler
from ce_audio.storage.errors import DamagedTable, StorageError, Unavailable
from ce_audio.storage.record import Record
from ce_audio.storage.table_file import TableFile
from ce_audio.table.packing import Unreadable
from ce_audio.table.saved_matches import SavedMatches

from . import protocol
from .entrance import Entrance
from .hosted import HostedTable
from .in_process import connect_in_process
from .link import Link
from .membership import Membership
from .outdated import wait_for_outdated
from .relay_client import MEETING_SECONDS, Relay, wormhole_code
from .state import MembershipState, TableState, read_state


class _Store:
    def __init__(self, matches: SavedMatches, file: TableFile) -> None:
        self.luck, self.practice = matches.luck, matches.practice
        self._matches = matches
        self._file = file

    def load_match(self, number: int) -> Record | None:
        return self._matches.stored(number)

    def save_match(self, record: Record) -> None:
        self._matches.save_now(record)

    def save_table(self, state: TableState) -> None:
        self._file.write(msgspec.json.encode(state))


class _Teller:
    """What the relay and the disk give a member to hear, with no repeats."""

    def __init__(self, member: Membership) -> None:
        self.relay_answers = True
        self._member = member
        self._told: set[tuple[Happening, str]] = set()

    def once(self, what: Happening, text: str = "") -> None:
        if (what, text) not in self._told and not self._member.closed:
            self._told.add((what, text))
            self._member.listener.tell(what, text=text)

    def relay_says(self, text: str) -> None:
        if text:
            self.once(Happening.RELAY_SAYS, text)

    def note_relay(self, answers: bool) -> None:
        changed, self.relay_answers = answers != self.relay_answers, answers
        if changed and not (self._member.closed or self._member.joining):
            self._member.listener.tell(Happening.RELAY_BACK if answers else Happening.RELAY_LOST)


class HomeTables:
    def __init__(
        self,
        folder: Path,
        matches: SavedMatches,
        scheduler: Scheduler,
        clock: Callable[[], float],
        relay_at: Callable[[Scheduler, str], Relay] = Relay,
        on_hosting: Callable[[HostedTable | None], None] = lambda table: None,
    ) -> None:
        self.hosted: HostedTable | None = None
        """The table whose host is sitting at it."""
        self._on_hosting = on_hosting
        self._folder = folder
        self._matches = matches
        self._scheduler = scheduler
        self._clock = clock
        self._relay_at = partial(relay_at, scheduler)
        self._background: dict[str, Callable[[], None]] = {}
        """How to stop what goes on at a table where nobody is sitting, by its id."""

    def host(self, state: TableState) -> Membership:
        return self._host(state, TableFile.new(self._folder))

    def join(self, code: str, state: MembershipState) -> Membership:
        def reached(transit_port: int, message: str) -> None:
            state.transit_port = transit_port
            teller.relay_says(message)

        def met(secret: bytes, version: int) -> None:
            meeting.close()
            if version == protocol.VERSION:
                state.secret = secret
                self._call_host(member, TableFile.new(self._folder), teller)
                self._scheduler.later(MEETING_SECONDS, give_up_calling)
            else:
                member.end(
                    Happening.YOU_MUST_UPDATE if version > protocol.VERSION else Happening.HOST_MUST_UPDATE
                )

        def give_up_meeting() -> None:
            if not meeting.closed:
                member.end(Happening.NOBODY_THERE if meeting.reached else Happening.UNREACHABLE)

        def give_up_calling() -> None:
            if member.joining:
                member.end(Happening.NOBODY_THERE if teller.relay_answers else Happening.NO_TRANSIT)

        member = Membership(state, self._matches, self._scheduler, self._clock)
        meeting, teller = self._relay_at(state.relay).meet(wormhole_code(code)), _Teller(member)
        member.joining, member.on_closed = True, lambda _: meeting.close()
        meeting.on_reached, meeting.on_met, meeting.on_failed = reached, met, member.end
        meeting.after(MEETING_SECONDS, give_up_meeting)
        return member

    def open(
        self, id: str, relay: str | None, amend: Callable[[TableState], None] | None = None
    ) -> Membership | None:
        self._background.pop(id, lambda: None)()
        file = TableFile(self._folder / f"{id}.json")
        if not file.lock():
            return None
        try:
            state = _read(file)
            if relay not in (None, state.relay):
                state.relay, state.transit_port = relay or "", 0
            if isinstance(state, TableState):
                state.invitations = [each for each in state.invitations if not each.local]
                return self._host(state, file, amend)
        except BaseException:
            file.close()
            raise
        member = Membership(state, self._matches, self._scheduler, self._clock)
        self._call_host(member, file, _Teller(member))
        return member

    def watch(self, member: Membership, on_host: Callable[[], None]) -> None:
        def found() -> None:
            self._background.pop(member.id)()
            on_host()

        link = self._link(member.state)
        self._background[member.id], link.on_open = link.stop, found

    def say_goodbyes(self, id: str) -> None:
        file = TableFile(self._folder / f"{id}.json")
        with suppress(StorageError):
            if id in self._background or not file.lock():
                return
            if isinstance(state := _read(file), TableState):
                self._run(state, file)[0].on_change()
            else:
                self._take_leave(state, file)

    def close(self) -> None:
        for stop in list(self._background.values()):
            stop()

    def _run(self, state: TableState, file: TableFile) -> tuple[HostedTable, Entrance]:
        def follow() -> None:
            all_told = state.closed and not table.callers
            if all_told and not table.stopped:
                table.stop()
                return
            entrance.follow()
            if table.stopped:
                self._background.pop(file.id, None)
                file.close(
                    for_good=all_told or not (state.members[1:] or state.matches_dealt or state.former)
                )
            elif state.closed:
                self._background[file.id] = table.stop
            elif table.record:
                self._matches.attend(table.record)

        table = HostedTable(state, _Store(self._matches, file), self._scheduler, self._clock)
        entrance = Entrance(table, self._relay_at(state.relay), self._scheduler, self._clock)
        table.on_change = follow
        return table, entrance

    def _host(
        self, state: TableState, file: TableFile, amend: Callable[[TableState], None] | None = None
    ) -> Membership:
        def close(_for_good: bool) -> None:
            self.hosted = None
            self._on_hosting(None)
            if state.closed:
                table.on_change()
            else:
                table.stop()

        def no_code(why: Happening, text: str) -> None:
            if not (state.matches_dealt or state.members[1:]):
                member.end(why, text)
                return
            teller.relay_says(text)
            table.attendance.send_rosters()
            if all(each.code or each.secret for each in state.invitations):
                table.attendance.tell_hosts(why)

        # An invitation that was not taken up is for that evening only.
        if state.matches_dealt and not state.in_progress:
            state.invitations = []
        if amend:
            amend(state)
        table, entrance = self._run(state, file)
        own = state.members[0]
        member = connect_in_process(table, own.secret, own.name, self._scheduler, self._clock)
        teller = _Teller(member)
        entrance.on_relay, entrance.on_relay_says, entrance.on_no_code = (
            teller.note_relay,
            teller.relay_says,
            no_code,
        )
        self.hosted, member.id, member.on_closed = table, file.id, close
        table.on_change()
        self._on_hosting(table)
        return member

    def _take_leave(self, state: MembershipState, file: TableFile) -> None:
        """Call the host of a table that was given up in their absence, until they answer."""

        def stop(*, for_good: bool = False) -> None:
            del self._background[file.id]
            link.stop()
            file.close(for_good=for_good)

        def hear(data: bytes) -> None:
            with suppress(Unreadable):
                if isinstance(protocol.from_table(data), protocol.Bye):
                    stop(for_good=True)

        if self._clock() - state.left >= ABSENCE_SECONDS:
            file.close(for_good=True)
            return
        link, self._background[file.id] = self._link(state), stop
        link.on_open, link.on_message = partial(link.send, protocol.encode(protocol.Bye())), hear

    def _link(self, state: MembershipState) -> Link:
        call = partial(self._relay_at(state.relay).call, state.secret, state.transit_port, host=False)
        return Link(call, self._scheduler, self._clock)

    def _call_host(self, member: Membership, file: TableFile, teller: _Teller) -> None:
        def save() -> None:
            if outdated and state.old_meeting is None:
                outdated.close()
            try:
                file.write(msgspec.json.encode(state))
            except Unavailable:
                teller.once(Happening.NOT_SAVED)

        def close(for_good: bool) -> None:
            link.stop()
            if state.left:
                state.in_progress = False
                save()
                self._take_leave(state, file)
            else:
                file.close(for_good=for_good)
            if outdated:
                outdated.close()

        state, outdated = member.state, None
        if state.old_meeting is not None:
            tell = partial(teller.once, Happening.HOST_MUST_UPDATE)
            outdated = wait_for_outdated(self._relay_at(state.relay), state.secret, state.old_meeting, tell)
        link = self._link(state)
        link.on_open, link.on_relay = partial(member.connect, link), teller.note_relay
        member.id, member.save, member.on_closed = file.id, save, close


def _read(file: TableFile) -> TableState | MembershipState:
    """Raises `StorageError`."""
    if (state := read_state(file.read())) is None:
        file.set_aside()
        raise DamagedTable
    return state
