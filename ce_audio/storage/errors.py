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


class HistoryLost(StorageError):
    """The next use begins a new database. The old file is now called `aside`."""

    def __init__(self, aside: str, *, empty: bool) -> None:
        super().__init__(aside)
        self.aside = aside
        self.empty = empty


class DamagedMatch(StorageError):
    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.number = number
