"""What can be chosen now, and the position as this person may know it. Presenters lay it out."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cache, partial
from typing import Any, NamedTuple

from ce_audio.engine import Card, Suit, View
from ce_audio.narration.message import Cue
from ce_audio.options.values import SWITCH, Value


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


class Asks(StrEnum):
    NOTHING = "nothing"
    MOVE = "move"
    PLAY_OR_NOT = "play-or-not"
    """A card has been drawn, or could be added, so yes and no are answers too."""
    SUIT = "suit"
    RANK = "rank"
    NEXT_ROUND = "next-round"
    REMATCH = "rematch"
    YES_OR_NO = "yes-or-no"
    ITEM = "item"
    TEXT = "text"


class Waiting(StrEnum):
    """What a table with friends is held up by."""

    CODES = "codes"
    SEAT = "seat"
    DEAL = "deal"
    ABSENTEE = "absentee"
    OTHERS = "others"
    YOU = "you"


class Field(NamedTuple):
    """A value that can be changed, by choosing among `choices` or by typing."""

    value: Value
    choices: Sequence[Value]
    name_of: Callable[[Value], str]
    use: Callable[[Value], Sequence[str]]
    """Makes the change, or raises. Gives any remarks."""
    read: Callable[[str], Value] | None = None
    tries: str = ""
    """The setting that each choice is heard with, before it is kept."""
    cues: tuple[Cue, ...] = ()
    steps: bool = True
    """False where one stray arrow would do too much."""
    explain: Callable[[Value], str] | None = None
    """What it means with a given value, for F1."""

    @property
    def options(self) -> dict[str, Value]:
        """The choices, by their ids."""
        return {option_id(value): value for value in self.choices}

    def help_for(self, value: Value) -> Callable[[], str] | None:
        return partial(self.explain, value) if self.explain else None

    @property
    def is_switch(self) -> bool:
        return list(self.options) == ["on", "off"]

    @property
    def is_number(self) -> bool:
        return bool(self.choices) and self.name_of(self.choices[0]).replace(".", "").isdecimal()


def option_id(value: Value) -> str:
    return "default" if value == "" else "none" if value is None else SWITCH.show(value)


@dataclass(frozen=True)
class Item:
    id: str
    """The same in every language."""
    label: str
    does: str | Callable[[], None] = ""
    """A command in English. Only what no command could mean, such as one dialog's answer, is a function."""
    value: str = ""
    field: Field | None = None
    enabled: bool = True
    move: bool = False
    """It carries the match on."""
    pick: int = 0
    """The place of a playable card in the turn line, from 1."""
    closes: bool = False
    """Its answer is heard at the table, so the menus close first."""
    card: Card | None = None
    wild: bool = False
    suit: Suit | None = None
    description: str = ""
    """What is said on coming to it, if that is more than its label."""
    help: Callable[[], str] | None = None
    cues: tuple[Cue, ...] = ()
    trial: Mapping[str, Value] | None = None
    """Settings to be heard while it has the focus."""


class LazyItems(Sequence[Item]):
    """Wording a hand is most of the cost of a screen, and most screens are asked only what they wait for."""

    def __init__(self, make: Callable[[], Sequence[Item]]) -> None:
        self._made = cache(make)

    def __len__(self) -> int:
        return len(self._made())

    def __getitem__(self, place: Any) -> Any:
        return self._made()[place]


def command_item(label: str, command: str, *, move: bool = False) -> Item:
    return Item(command.removeprefix("menu ").replace(" ", "-"), label, command, move=move)


def field_item(id: str, label: str, field: Field) -> Item:
    return Item(id, label, value=field.name_of(field.value), field=field, help=field.help_for(field.value))


class Position(NamedTuple):
    view: View
    names: tuple[str, ...]
    here: tuple[int, ...]
    """The seats at this keyboard. With several, a hand is shown only when its owner asks."""
    rules: str
    moves: int
    """How many this client has told, at any table."""


@dataclass(frozen=True)
class ScreenState:
    id: str
    asks: Asks
    title: str = ""
    prompt: str = ""
    items: Sequence[Item] = ()
    position: Position | None = None
    offered: Collection[Suit] = ()
    """The suits whose letters are answers now."""
    unexpected: bool = False
    """A suit is asked for that the player could not have seen coming, as for a drawn wild."""
    automatic: bool = False
    """Autoplay has a move to make, as soon as the player has heard what came before."""
    waiting: Waiting | None = None
    keys: Collection[Key] = ()
    """Arrows that act here, instead of moving among the items."""
    focus: int = 0
    """The item to begin at."""
    numbers: bool = False
    """The items are numbers to choose from."""
    serial: int = 0
    """Each screen that is opened has its own."""
    depth: int = 0
    """How many menus and questions are open."""

    def item(self, id: str) -> Item | None:
        return next((item for item in self.items if item.id == id), None)
