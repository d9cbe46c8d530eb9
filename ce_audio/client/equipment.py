"""What a client is handed. It can do nothing that is not here."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ce_audio.options.problems import BadInput
from ce_audio.options.settings import SETTINGS, Settings
from ce_audio.options.setup import TableFlags
from ce_audio.options.values import Value
from ce_audio.scheduler import Scheduler
from ce_audio.table.saved_matches import SavedMatches

if TYPE_CHECKING:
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

    def open(self, id: str, relay: str | None) -> "Membership | None":
        """A saved one, at another `relay` if it has moved. None if it is in use. Raises `StorageError`."""


class Network(NamedTuple):
    saved: Callable[[], Sequence[str]]
    """The ids of this person's tables, the latest first."""
    tables: Callable[[], Tables]
    """Slow to load, so it is asked for only when there is a table."""
    relay: Callable[[Settings], str]
    """Empty for the public one. Raises `BadInput`."""


class Equipment(NamedTuple):
    scheduler: Scheduler
    matches: SavedMatches
    save_settings: Callable[[Mapping[str, Value]], None]
    """Raises `BadInput`."""
    settings: Collection[str] = frozenset(SETTINGS.keys() - {"model", "relay"})
    """Those that may be changed. By default, none that names a file or an address."""
    rules_folder: Path | None = None
    """With one, rules can be saved, and read from any file."""
    sound: Sound | None = None
    listen: Callable[[], None] | None = None
    """Opens the microphone for one command."""
    doctor: Callable[[Settings], Sequence[str]] | None = None
    """Slow, and so called on another thread."""
    network: Network | None = None
    today: Callable[[], date] = date.today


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
