"""What a client is handed. It can do nothing that is not here."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ce_audio.narration.phrase import Text
from ce_audio.options.problems import BadInput
from ce_audio.options.settings import SETTINGS, Settings
from ce_audio.options.setup import TableFlags
from ce_audio.options.values import Value
from ce_audio.scheduler import Scheduler
from ce_audio.storage.table_file import SavedTable
from ce_audio.table.saved_matches import SavedMatches

if TYPE_CHECKING:
    from ce_audio.network.club_tables import ClubTables
    from ce_audio.network.hosted import HostedTable
    from ce_audio.network.membership import Membership
    from ce_audio.network.state import MembershipState, TableState


class Sound(Protocol):
    def voices(self) -> Sequence[str]:
        """Slow, and so called on another thread."""

    def try_again(self) -> None:
        """Forget which outputs have failed."""


class Tables(Protocol):
    """The ways to a table with friends."""

    def host(self, state: "TableState") -> "Membership": ...

    def join(self, code: str, state: "MembershipState") -> "Membership": ...

    def open(
        self, id: str, relay: str | None, amend: Callable[["TableState"], None] | None
    ) -> "Membership | None":
        """A saved one, at another `relay` if it has moved. None if it is in use. Raises `StorageError`."""

    def watch(self, member: "Membership", on_host: Callable[[], None]) -> None:
        """Look out for the host of a table that has been left for now."""

    def say_goodbyes(self, id: str) -> None:
        """Tell the members of a closed table, if they come while this game runs."""


class Network(NamedTuple):
    saved: Callable[[], Sequence[SavedTable]]
    """This person's tables, the latest first."""
    tables: Callable[[], Tables]
    """Slow to load, so it is asked for only when there is a table."""
    relay: Callable[[Settings], str]
    """Empty for the public one. Raises `BadInput`."""


def club_network(club: "ClubTables") -> Network:
    return Network(club.saved, lambda: club, lambda _: "")


class Invitation(NamedTuple):
    address: str
    code: str

    @property
    def link(self) -> str:
        return f"http://{self.address}/#{self.code}"


class Phones(Protocol):
    """The browsers on the home network that may come in."""

    @property
    def invitation(self) -> Invitation | None: ...

    def known(self) -> Mapping[int, str]:
        """The kind of each device, such as iPhone, by its number."""

    def forget(self, number: int) -> None: ...

    def share(self) -> Invitation:
        """Begin to let them in. Raises `BadInput`."""

    def invite(self) -> None:
        """Keep a place for one at the table that is hosted here. Raises `BadInput` if there is no room."""

    def follow(self, table: "HostedTable | None") -> None: ...


class Equipment(NamedTuple):
    scheduler: Scheduler
    matches: SavedMatches
    save_settings: Callable[[Mapping[str, Value]], None]
    """Raises `BadInput`."""
    settings: Collection[str] = frozenset(SETTINGS.keys() - {"model", "relay", "server"})
    """Those that may be changed. By default, none that names a file or an address."""
    rules_folder: Path | None = None
    """With one, rules can be saved, and read from any file."""
    sound: Sound | None = None
    listen: Callable[[], None] | None = None
    """Opens the microphone for one command."""
    doctor: Callable[[Settings], Sequence[str]] | None = None
    """Slow, and so called on another thread."""
    network: Network | None = None
    browser: Callable[[], None] | None = None
    """Has the game go on in a browser, once this client has quit."""
    phones: Phones | None = None
    rewording: Mapping[Text, Text] = {}
    """What to say in place of the sentences that name the console's keys."""
    today: Callable[[], date] = date.today
    club: "ClubTables | None" = None
    """With one, the network's tables are that club's."""


class Launch(NamedTuple):
    """How the game was started."""

    saved: Settings = Settings()
    flags: Mapping[str, Value] = {}
    """Settings for this run only."""
    table: TableFlags = TableFlags()
    new: bool = False
    first_run: bool = False
    screen_reader: str | None = None
    """One that is known to be running."""
    faults: Sequence[BadInput] = ()
    auto_language: str = "en"
    """What the language `auto` stands for in this run."""
