"""The console's phones. The web server is loaded only once one is wanted."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ce_audio.client.equipment import Invitation
from ce_audio.folders import web_folder
from ce_audio.scheduler import Scheduler

if TYPE_CHECKING:
    from ce_audio.network.hosted import HostedTable
    from ce_audio.web.house import House


class ConsolePhones:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._house: House | None = None
        self._table: HostedTable | None = None

    @property
    def invitation(self) -> Invitation | None:
        return self._house.invitation if self._house else None

    def known(self) -> Mapping[int, str]:
        return self._house.known() if self._house else {}

    def forget(self, number: int) -> None:
        self._opened().forget(number)

    def share(self) -> Invitation:
        return self._opened().share()

    def invite(self) -> None:
        self._opened().invite()

    def follow(self, table: "HostedTable | None") -> None:
        self._table = table
        if self._house:
            self._house.follow(table)
        elif table and table.state.has_phones:
            self._opened()

    def close(self) -> None:
        if self._house:
            self._house.close()

    def _opened(self) -> "House":
        if not self._house:
            from ce_audio.web.house import House

            self._house = House(web_folder(), self._scheduler)
            self._house.follow(self._table)
        return self._house
