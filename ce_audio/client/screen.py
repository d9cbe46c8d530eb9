"""What every screen can be asked."""

from abc import ABC, abstractmethod

from ce_audio.commands.parse import Line

from .state import Item, Key, ScreenState


class Screen(ABC):
    id = ""
    serial = 0

    @property
    def busy(self) -> bool:
        """More is coming with no input, so that what is typed now is meant for afterwards."""
        return False

    @property
    def listener(self) -> int | None:
        """The seat whose cards may be spoken of now."""
        return None

    @property
    def shared(self) -> bool:
        """Whether several people use this keyboard."""
        return False

    @abstractmethod
    def state(self) -> ScreenState: ...

    @abstractmethod
    def retell(self) -> None:
        """Say what is being asked."""

    @abstractmethod
    def help(self) -> None: ...

    @abstractmethod
    def run(self, line: Line) -> None: ...

    @abstractmethod
    def press(self, key: Key) -> None: ...

    def takes_as_text(self, line: Line) -> bool:
        return False

    def edit(self, item: Item, given: str) -> None:  # noqa: B027
        """Give a field this value, or else ask for one."""

    def catch_up(self) -> None:  # noqa: B027
        """Tell what has happened by itself."""

    def carry_on(self) -> None:  # noqa: B027
        """Make the move that autoplay has ready."""

    def hold(self) -> None:  # noqa: B027
        """Leave that move to the player, and ask for it."""

    def likely(self) -> list[str]:
        """The answers most likely to be asked for next, so that they can be rendered ahead."""
        return []
