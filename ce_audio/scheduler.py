"""How the table and the client get slow or later work done, with no thread or clock of their own."""

from collections.abc import Callable
from typing import Protocol, TypeVar

Result = TypeVar("Result")


class Scheduler(Protocol):
    def background(self, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
        """Do `work` away from the keys, and pass its result to `then` on the main thread."""

    def later(self, seconds: float, act: Callable[[], None]) -> None: ...

    def post(self, act: Callable[[], None]) -> None:
        """From any thread: do this on the main thread."""
