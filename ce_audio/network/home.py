"""The tables of a game on someone's own computer: each has a file, and friends are reached through the relay."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from ce_audio.options.happenings import Happening
from ce_audio.scheduler import Scheduler
from ce_audio.storage.errors import DamagedMatch, DamagedTable, Unavailable
from ce_audio.storage.record import Record
from ce_audio.storage.table_file import TableFile
from ce_audio.table.saved_matches import SavedMatches

from . import protocol
from .connection import in_memory
from .entrance import Entrance
from .hosted import HostedTable
from .link import Link
from .membership import Membership
from .relay_client import MEETING_SECONDS, Relay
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


class HomeTables:
    def __init__(
        self,
        folder: Path,
        matches: SavedMatches,
        scheduler: Scheduler,
        clock: Callable[[], float],
        relay_at: Callable[[Scheduler, str], Relay] = Relay,
    ) -> None:
        self._folder = folder
        self._matches = matches
        self._scheduler = scheduler
        self._clock = clock
        self._relay_at = partial(relay_at, scheduler)

    def host(self, state: TableState) -> Membership:
        return self._host(state, TableFile.new(self._folder))

    def join(self, code: str, state: MembershipState) -> Membership:
        def met(secret: bytes, version: int) -> None:
            meeting.close()
            if version == protocol.VERSION:
                state.secret = secret
                self._call_host(member, file)
            else:
                member.end(
                    Happening.YOU_MUST_UPDATE if version > protocol.VERSION else Happening.HOST_MUST_UPDATE
                )

        def give_up() -> None:
            if member.joining:
                member.end(Happening.NOBODY_THERE if meeting.reached else Happening.UNREACHABLE)

        member, file = (
            Membership(state, self._matches, self._scheduler, self._clock),
            TableFile.new(self._folder),
        )
        meeting = self._relay_at(state.relay).meet(code)
        member.joining, member.on_closed, meeting.on_met = True, lambda _: meeting.close(), met
        meeting.on_failed = member.end
        meeting.after(MEETING_SECONDS, give_up)
        return member

    def open(self, id: str, relay: str | None) -> Membership | None:
        file = TableFile(self._folder / f"{id}.json")
        if not file.lock():
            return None
        try:
            if (state := read_state(file.read())) is None:
                raise DamagedTable
            state.relay = state.relay if relay is None else relay
            if isinstance(state, TableState):
                return self._host(state, file)
        except (DamagedTable, DamagedMatch):
            file.close(for_good=True)
            raise
        member = Membership(state, self._matches, self._scheduler, self._clock)
        self._call_host(member, file)
        return member

    def _host(self, state: TableState, file: TableFile) -> Membership:
        def follow() -> None:
            entrance.follow()
            if table.match and not table.closed:
                self._matches.attend(table.match.record)

        def close(for_good: bool) -> None:
            table.close()
            file.close(for_good=for_good or not (state.members[1:] or state.match))

        def no_code() -> None:
            if not (table.match or state.members[1:]):
                member.end(Happening.UNREACHABLE)
            elif all(each.code for each in state.invitations):
                table.tell_hosts(Happening.UNREACHABLE)

        table = HostedTable(state, _Store(self._matches, file), self._scheduler, self._clock)
        member = Membership(MembershipState("", state.members[0].name), None, self._scheduler, self._clock)
        entrance = Entrance(table, self._relay_at(state.relay), self._scheduler, self._clock)
        entrance.on_relay, entrance.on_no_code = _relay_teller(member), no_code
        table.on_change, member.on_closed = follow, close
        follow()
        tables, own = in_memory(self._scheduler)
        table.connect(state.members[0].secret, tables)
        member.connect(own)
        return member

    def _call_host(self, member: Membership, file: TableFile) -> None:
        def save() -> None:
            try:
                file.write(msgspec.json.encode(state))
            except Unavailable:
                with suppress(IndexError):
                    member.listener.tell(warnings.pop())

        def close(for_good: bool) -> None:
            link.stop()
            file.close(for_good=for_good)

        state, warnings = member.state, [Happening.NOT_SAVED]
        link = Link(
            partial(self._relay_at(state.relay).call, state.secret, host=False), self._scheduler, self._clock
        )
        link.on_open, link.on_relay = partial(member.connect, link), _relay_teller(member)
        member.save, member.on_closed = save, close


def _relay_teller(member: Membership) -> Callable[[bool], None]:
    answered = True

    def note(answers: bool) -> None:
        nonlocal answered
        if answers != answered:
            answered = answers
            member.listener.tell(Happening.RELAY_BACK if answers else Happening.RELAY_LOST)

    return note
