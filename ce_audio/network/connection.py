"""An ordered stream of messages between a table and one member, however it is carried."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

from ce_audio.scheduler import Scheduler


class Connection(ABC):
    """Whoever holds it sets the callbacks. They are called on the main thread, and never after `close`."""

    def __init__(self) -> None:
        self.on_message: Callable[[bytes], None] = lambda _: None
        self.on_lost: Callable[[], None] = lambda: None

    @abstractmethod
    def send(self, data: bytes) -> None: ...

    @abstractmethod
    def close(self) -> None:
        """What has been sent is still delivered."""


class Call(Connection):
    """One try at reaching the other end. It opens once, if they answer."""

    reached: bool
    """The server that carries it has answered."""
    on_open: Callable[[], None]
    on_relay: Callable[[bool], None]


class _End(Connection):
    other: "_End"

    def __init__(self, deliver: Callable[[Callable[[], None]], None]) -> None:
        super().__init__()
        self._deliver = deliver
        self._open = True

    def send(self, data: bytes) -> None:
        if self._open:
            self._deliver(partial(self.other._receive, data))

    def close(self) -> None:
        self._open = False
        self._deliver(self.other._lose)

    def _receive(self, data: bytes) -> None:
        if self._open:
            self.on_message(data)

    def _lose(self) -> None:
        if self._open:
            self._open = False
            self.on_lost()


def in_memory(scheduler: Scheduler) -> tuple[Connection, Connection]:
    """The table's end and the member's. The table hears at once, and its answers are posted."""
    tables, members = _End(scheduler.post), _End(lambda act: act())
    tables.other, members.other = members, tables
    return tables, members
