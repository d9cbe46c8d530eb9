"""Reads a menu one item at a time."""

from collections.abc import Mapping, Sequence

from ce_audio.client.state import Item, Key, ScreenState
from ce_audio.commands.parse import Line
from ce_audio.narration import menus
from ce_audio.narration.catalogues import speaking
from ce_audio.narration.message import Message
from ce_audio.narration.phrase import sentences
from ce_audio.narration.wording import Wording
from ce_audio.options.settings import Settings
from ce_audio.options.values import Value, plain

PAGE = 10
STEPS = {Key.UP: -1, Key.DOWN: 1, Key.BACK_TAB: -1, Key.TAB: 1, Key.PAGE_UP: -PAGE, Key.PAGE_DOWN: PAGE}


class MenuReader:
    """The focus in one open menu. Its items are given at each use, since a choice can change them."""

    def __init__(self, screen: ScreenState) -> None:
        self.serial = screen.serial
        self.focus = screen.focus
        self.digits = ""
        self.strayed = False
        """A letter has led nowhere, so the player is typing a command, and has not chosen the focus."""

    def item(self, screen: ScreenState) -> Item:
        self.focus = max(0, min(self.focus, len(screen.items) - 1))
        return screen.items[self.focus]

    def trial(self, screen: ScreenState) -> Mapping[str, Value]:
        return self.item(screen).trial or {}

    def read(self, screen: ScreenState, settings: Settings, before: str = "") -> Message:
        item, trial = self.item(screen), self.trial(screen)
        text = sentences(before, line_for(screen, self.focus, settings.changed(trial)))
        # A voice can be heard only from the game, whoever else is speaking.
        return Message(text, item.cues, aloud="voice" in trial, paced=bool(item.cues))

    def jump(self, screen: ScreenState, char: str) -> bool:
        """To the next item that begins with this letter, or has this number. False if there is none."""
        items = screen.items
        if char.isdecimal():
            # A second digit goes with the first, if that leads anywhere.
            self.digits = self.digits + char if _numbered(screen, self.digits + char) else char
            found = _numbered(screen, self.digits)
        else:
            self.digits = ""
            onward = ((self.focus + step) % len(items) for step in range(1, len(items) + 1))
            found = [place for place in onward if plain(items[place].label).startswith(plain(char))]
        return self._go_to_first(found)

    def jump_to_command(self, screen: ScreenState, line: Line) -> bool:
        found = [place for place, item in enumerate(screen.items) if line.asks(str(item.does))]
        return self._go_to_first(found)

    def likely(self, screen: ScreenState, settings: Settings) -> list[str]:
        near = [self.focus + step for step in (1, -1, 2) if 0 <= self.focus + step < len(screen.items)]
        return [line_for(screen, place, settings) for place in near if not screen.items[place].trial]

    def _go_to_first(self, places: Sequence[int]) -> bool:
        self.focus = places[0] if places else self.focus
        return bool(places)


def line_for(screen: ScreenState, place: int, settings: Settings, text: str = "") -> str:
    item = screen.items[place]
    with speaking(settings.language, settings.verbosity):
        where = Wording.of(settings).say(menus.PLACE, number=place + 1, total=len(screen.items))
        return sentences(text or menus.item_text(item.label, item.value), where)


def _numbered(screen: ScreenState, digits: str) -> Sequence[int]:
    """The places that these digits may mean, the likeliest first. In a list of numbers they are the number."""
    items = screen.items
    numbers = [item.value for item in items] if screen.numbers else map(str, range(1, len(items) + 1))
    return [place for place, number in enumerate(numbers) if number.startswith(digits)]
