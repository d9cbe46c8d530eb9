"""What every screen can be asked."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from ce_audio.client.game import Game
from ce_audio.commands.parse import Line
from ce_audio.engine import Suit
from ce_audio.narration.message import Cue
from ce_audio.options.values import Value


class Key(Enum):
    """The keys that act when no text is typed."""

    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    HOME = auto()
    END = auto()
    PAGE_UP = auto()
    PAGE_DOWN = auto()
    TAB = auto()
    BACK_TAB = auto()
    ENTER = auto()
    SPACE = auto()
    ESCAPE = auto()
    BACKSPACE = auto()
    HELP = auto()
    LANGUAGE = auto()


class Typing(Enum):
    """What letters are for."""

    COMMANDS = auto()
    JUMPING = auto()
    TEXT = auto()


@dataclass(frozen=True)
class Item:
    """Something that the arrows reach, and Enter chooses."""

    label: str
    choose: Callable[[], None] | None = field(default=None, compare=False)
    value: str = ""
    adjust: Callable[[int], None] | None = field(default=None, compare=False)
    """Left and Right call it with -1 and 1."""
    trial: Mapping[str, Value] = field(default_factory=dict, compare=False)
    """Settings that are heard while it has the focus."""
    cues: tuple[Cue, ...] = ()
    is_number: bool = False
    """It is one of a list of numbers to choose from."""


class Screen(ABC):
    typing = Typing.COMMANDS

    def __init__(self, game: Game) -> None:
        self.game = game
        self.talk = game.talk

    @property
    def offered(self) -> Collection[Suit]:
        """The suits whose letters are answers now."""
        return ()

    @property
    def takes_yes_or_no(self) -> bool:
        return False

    def opened(self) -> None:
        self.retell()

    @abstractmethod
    def retell(self) -> None:
        """Say what is being asked."""

    @abstractmethod
    def help(self) -> None: ...

    @abstractmethod
    def run(self, line: Line) -> None: ...

    @abstractmethod
    def press(self, key: Key) -> None: ...

    def letter(self, char: str) -> None:  # noqa: B027
        """Only where letters are for jumping."""

    def likely(self) -> list[str]:
        """The answers that the next key is most likely to ask for, so that they can be rendered ahead."""
        return []
