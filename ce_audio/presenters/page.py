"""For the page in a browser: takes its requests, and gives what it is to show and say.

The data is that of `--output json`, with the additions that `docs/programs.md` lists under "The page".
"""

from dataclasses import replace

import msgspec

from ce_audio.client.client import Client
from ce_audio.client.state import Asks, Item, Key, ScreenState
from ce_audio.commands.parse import Request as Command
from ce_audio.commands.parse import parse
from ce_audio.narration import menus, refusals, web
from ce_audio.narration.message import Message, refusal
from ce_audio.narration.wording import Wording
from ce_audio.options.settings import TABLE_SETTINGS

from .data import Data
from .page_news import News
from .page_screen import page_screen

PAGE_SETTINGS = frozenset(
    {"rate", "volume", "cue-volume", "cues", "stereo", "language"}
    | {"pace", "verbosity", "autoplay", "counts", "sort", "coach"}
    | TABLE_SETTINGS.keys()
)
"""Those that mean something on a page."""
_NOT_ON_A_PAGE = ("help-speaking", "stats", "stats-detail")
_SHOW_HAND = "show-hand"


class Request(msgspec.Struct, frozen=True):
    """One thing that the player did. An empty one only asks for an update."""

    choose: str = ""
    value: str = ""
    typed: bool = False
    """The field's value is to be asked for as text."""
    type: str | None = None
    key: str = ""
    """One character, or the name of a `Key`."""
    moment: str = ""
    """That of the screen which the player was looking at."""


class PagePresenter:
    def __init__(self, client: Client) -> None:
        self.client = client
        self.news = News()
        self._said: list[Message] = []
        self._uncovered: tuple[int, int, int] | None = None
        self._asked = False
        self._screen: Data = {}

    def receive(self, request: Request) -> None:
        with self.client.wording():
            self._asked = request.type is not None or bool(request.key)
            if request.type is not None:
                # Slash leads to the field, so it is typed again by someone who is still there.
                self.client.type(request.type.removeprefix("/"))
            elif request.moment and request.moment != self._moment:
                return  # A second tap, or one in a tab that is behind.
            elif request.choose:
                self._choose(request)
            elif request.key:
                self._press(request.key)

    def cover(self) -> None:
        """Someone else may be looking now."""
        self._uncovered = None
        self.news.forget_private()

    def advance(self) -> bool:
        """Take in what the client has to tell. False if the page has nothing new to show or say."""
        client, before = self.client, (self._screen, self.news.count)
        told, self._said = [*self._said, *client.take()], []
        # The page paces what it shows and says, so autoplay need not wait for it.
        while client.screen.automatic and not (client.busy or client.over):
            client.carry_on()
            told += client.take()
        with client.wording():
            screen = ScreenState("closed", Asks.NOTHING) if client.over else client.screen
            if screen.position and self._uncovered != _turn_of(screen):
                self._uncovered = None
            self.news.take_in(told, screen, client.settings, asked=self._asked)
            self._screen = page_screen(client, replace(screen, items=self._items(screen)), self.news)
        return before != (self._screen, self.news.count)

    def update(self) -> Data:
        """All but the messages, which differ with what each tab has heard."""
        client, settings = self.client, self.client.settings
        return {
            "screen": self._screen,
            "moment": self._moment,
            "busy": client.busy,
            "language": settings.language,
            "sound": {
                "cues": settings.cue_volume if settings.cues else 0,
                "stereo": settings.stereo,
                "rate": settings.rate,
                "volume": 0 if client.speech_muted else settings.volume,
            },
        }

    @property
    def _moment(self) -> str:
        """Changes whenever a tap at the same place would mean something else."""
        screen = self.client.screen
        return f"{self.news.id} {screen.serial} {screen.position and screen.position.moves} {screen.asks}"

    def _choose(self, request: Request) -> None:
        client, screen = self.client, self.client.screen
        item = screen.item(request.choose)
        if request.choose == _SHOW_HAND:
            self._uncovered = _turn_of(screen)
        elif (item.move if item else request.choose == "draw") and (client.busy or self._is_covered(screen)):
            return  # It would be kept for a turn that the player has not seen.
        elif not item and request.choose in ("draw", "hint", "repeat", "menu"):
            client.type(request.choose)
        else:
            client.choose(request.choose, request.value)
            if request.typed and client.screen.item("type"):
                client.choose("type")

    def _press(self, key: str) -> None:
        client, screen = self.client, self.client.screen
        if key.upper() in Key.__members__:
            if not (key in ("space", "enter") and (client.busy or self._is_covered(screen))):
                client.press(Key[key.upper()])
            return
        line = parse(key, client.commands)
        answers = line.suit in screen.offered or (
            line.answer is not None and screen.asks in (Asks.YES_OR_NO, Asks.PLAY_OR_NOT)
        )
        command = line.meaning.command if isinstance(line.meaning, Command) and not screen.depth else None
        # A stray key must not play a card, or close the game.
        if not (answers or (command and command.name != "quit")):
            self._said.append(refusal(Wording.of(client.settings).say(refusals.NO_SUCH_KEY)))
        elif not (client.busy and command and command.moves):
            client.type(key)

    def _is_covered(self, screen: ScreenState) -> bool:
        """People share the page, and the one whose hand this is has not asked to see it."""
        position = screen.position
        shared = position and len(position.here) > 1 and any(item.card for item in screen.items)
        return bool(shared) and self._uncovered != _turn_of(screen)

    def _items(self, screen: ScreenState) -> list[Item]:
        items = [item for item in screen.items if item.label and item.id not in _NOT_ON_A_PAGE]
        if not (position := screen.position):
            # The main menu only leads elsewhere. Its one field is among the settings too.
            return [item for item in items if not (item.field and screen.id == "main")]
        added = []
        if self._is_covered(screen):
            # Whether a draw or a call is open tells of the hand too.
            label = web.SHOW_HAND(name=position.names[position.view.turn])
            items = [item for item in items if not item.move and item.id != "last"]
            items.insert(0, Item(_SHOW_HAND, label, _SHOW_HAND, move=True))
        elif screen.asks is Asks.SUIT and not screen.unexpected:
            added.append(Item("back", web.TAKE_BACK(), "back"))
        elif screen.id == "match" and screen.asks in (Asks.MOVE, Asks.PLAY_OR_NOT):
            added.append(Item("hint", menus.HINT(), "hint"))
        if screen.id == "match":
            added.append(Item("repeat", web.REPEAT(), "repeat"))
        added.append(Item("menu", menus.MAIN(), "menu"))
        return [*(item for item in items if item.id != "menu"), *added]


def labels() -> dict[str, str]:
    """In the language in use."""
    return {name: label() for name, label in web.LABELS.items()}


def _turn_of(screen: ScreenState) -> tuple[int, int, int] | None:
    position = screen.position
    return (screen.serial, position.view.round, position.view.turn) if position else None
