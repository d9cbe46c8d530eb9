"""A phone's way to a table: only that of the computer which serves it, and never through a relay."""

import time
from collections.abc import Callable
from hashlib import sha256
from typing import NoReturn

from ce_audio.options.problems import BadInput, Problem
from ce_audio.scheduler import Scheduler
from ce_audio.storage.table_file import SavedTable

from .hosted import HostedTable
from .in_process import connect_in_process
from .match_copy import KeepResult
from .membership import Membership

TABLE_ID = "here"


def secret_at(table: HostedTable, visitor: str) -> bytes:
    return sha256(table.state.members[0].secret + visitor.encode()).digest()


def has_place(table: HostedTable, visitor: str) -> bool:
    """As a member, or by an invitation that nobody has taken."""
    secret = secret_at(table, visitor)
    invited = any(each.local and each.secret in (b"", secret) for each in table.state.invitations)
    return invited or any(member.secret == secret for member in table.state.members)


def refuse(*_: object) -> NoReturn:
    raise BadInput(Problem.ONLY_THIS_TABLE)


class PhoneTables:
    host = join = staticmethod(refuse)

    def __init__(
        self,
        hosted: Callable[[], HostedTable | None],
        visitor: str,
        name: Callable[[], str],
        keep_result: KeepResult,
        scheduler: Scheduler,
    ) -> None:
        self._keep_result = keep_result
        self._hosted, self._visitor, self._name, self._scheduler = hosted, visitor, name, scheduler

    def saved(self) -> list[SavedTable]:
        if not ((table := self._hosted()) and has_place(table, self._visitor)):
            return []
        invited = not table.knows(secret_at(table, self._visitor))
        return [SavedTable(TABLE_ID, table.state.name, table.state.members[0].name, invited=invited)]

    def open(self, id: str, relay: str | None, amend: object) -> Membership:
        if not ((table := self._hosted()) and has_place(table, self._visitor)):
            refuse()
        member = connect_in_process(
            table, secret_at(table, self._visitor), self._name(), self._scheduler, time.time
        )
        member.keep_results(self._keep_result)
        return member

    def watch(self, member: Membership, on_host: Callable[[], None]) -> None:
        """The host's coming seats it again."""

    def say_goodbyes(self, id: str) -> None:
        """It has no table of its own."""
