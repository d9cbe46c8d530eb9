"""The browsers that this computer serves, and the places of its phones at the table that it hosts."""

import shutil
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from ce_audio.client.client import Client
from ce_audio.client.equipment import Invitation, Network
from ce_audio.network import state
from ce_audio.network.hosted import HostedTable
from ce_audio.network.match_copy import KeepResult
from ce_audio.network.phone_tables import PhoneTables, has_place, refuse, secret_at
from ce_audio.options.problems import BadInput, Problem
from ce_audio.scheduler import Scheduler

from . import addresses
from .home import OWNER, HomeDoor
from .seats import device_client, seated
from .server import Server
from .session import Arrival, Seat, Sessions


class House:
    """It is the owner's `Phones`."""

    def __init__(self, folder: Path, scheduler: Scheduler, owner: Seat = refuse) -> None:
        self.door = HomeDoor(folder / "devices.json")
        self.door.on_admitted, self.door.on_forgotten = lambda: self._sessions.refresh(OWNER), self._let_go
        self.on_new_code: Callable[[], None] = lambda: None
        self.port = addresses.USUAL_PORT
        self._folder, self._scheduler, self._owner = folder, scheduler, owner
        self._sessions = Sessions(scheduler, self._seat)
        self._table: HostedTable | None = None
        self._serving = ExitStack()

    @property
    def invitation(self) -> Invitation | None:
        return self.door.invitation

    def known(self) -> Mapping[int, str]:
        return self.door.known()

    def forget(self, number: int) -> None:
        self.door.forget(number)

    def serve(self, at: Sequence[str]) -> None:
        sockets = addresses.listen(at, self.port)
        self.port = sockets[0].getsockname()[1]
        self._serving.enter_context(Server(self.door, self._sessions).beside(sockets))

    def share(self) -> Invitation:
        """Raises `BadInput` without a home network."""
        if not self.door.address:
            if not (home := addresses.home_addresses()):
                raise BadInput(Problem.NO_HOME_NETWORK)
            self.serve(home)
            self.door.address = f"{home[0]}:{self.port}"
        assert self.invitation
        return self.invitation

    def invite(self) -> None:
        if table := self._table:
            table.invite(state.Invitation(local=True))
            self._call(lambda visitor: not table.knows(secret_at(table, visitor)))

    def follow(self, table: HostedTable | None) -> None:
        """The owner has sat down at a table of their own, or has got up."""
        self._table = table
        if table and table.state.has_phones:
            with suppress(BadInput):
                self.share()
            self._call(lambda visitor: has_place(table, visitor))

    def close(self) -> None:
        self._serving.close()
        self._sessions.close()

    def _call(self, wanted: Callable[[str], bool]) -> None:
        """A page whose session ends comes straight back, and is then shown to the table."""
        for visitor in filter(wanted, self.door.visitors()):
            self._sessions.end(visitor)

    def _seat(self, arrival: Arrival, scheduler: Scheduler) -> Client:
        def network(keep: KeepResult) -> Network:
            tables = PhoneTables(
                lambda: self._table, arrival.visitor, lambda: client.settings.name, keep, scheduler
            )
            return Network(tables.saved, lambda: tables, refuse)

        if arrival.visitor == OWNER:
            return seated(self._owner(arrival, scheduler))
        client: Client = device_client(self._folder / arrival.visitor, arrival, scheduler, network)
        return seated(client)

    def _let_go(self, visitor: str) -> None:
        self._sessions.end(visitor)
        self._scheduler.post(lambda: shutil.rmtree(self._folder / visitor, ignore_errors=True))
        self.on_new_code()
