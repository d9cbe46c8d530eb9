"""Why matches cannot be saved or read. These carry data, and `narration.saving` words them."""

from enum import Enum, auto


class Cause(Enum):
    FULL = auto()
    FAILING = auto()
    LOCKED = auto()
    READ_ONLY = auto()
    CANNOT_OPEN = auto()
    NEWER = auto()
    UNMOVABLE = auto()
    OTHER = auto()


class StorageError(Exception):
    pass


class Unavailable(StorageError):
    """Nothing is lost, and the fault may pass. `detail` is the system's own account of it."""

    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(cause, detail)
        self.cause = cause
        self.detail = detail


class Replaced(Unavailable):
    """The file was found damaged and is set aside. The next use finds all that could be read in a new one."""

    def __init__(self) -> None:
        super().__init__(Cause.FAILING)


class HistoryLost(StorageError):
    """What became of the damaged file that is now called `aside`. `kept` is None if it could not be tried."""

    def __init__(self, aside: str, kept: int | None = 0, lost: int = 0, *, empty: bool = False) -> None:
        super().__init__(aside, kept, lost)
        self.aside = aside
        self.kept = kept
        self.lost = lost
        self.empty = empty


class DamagedMatch(StorageError):
    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.number = number


class DamagedTable(StorageError):
    """The file of a table with friends."""
