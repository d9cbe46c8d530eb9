"""A menu item for one value: Left and Right step it, and Enter lists its choices."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from ce_audio.client.game import Game
from ce_audio.client.screens.menu import Menu
from ce_audio.client.screens.question import TextEntry
from ce_audio.client.screens.screen import Item
from ce_audio.narration import menus, settings
from ce_audio.narration.message import Cue, Message
from ce_audio.narration.phrase import sentences
from ce_audio.options.values import Value


@dataclass(frozen=True)
class Chooser:
    game: Game
    label: str
    value: Value
    choices: Sequence[Value]
    name_of: Callable[[Value], str]
    use: Callable[[Value], Sequence[str]]
    """Makes the change, or raises. Gives any remarks."""
    read: Callable[[str], Value] | None = None
    """For a value that can be typed as well."""
    trial: Callable[[Value], Mapping[str, Value]] = field(default=lambda _: {})
    cues: tuple[Cue, ...] = ()
    steps: bool = True

    def item(self) -> Item:
        adjust = self._step if self.choices and self.steps else None
        return Item(self.label, self.open, self.name_of(self.value), adjust)

    def open(self) -> None:
        # A numbered list of numbers would only confuse, so through a pipe a number is typed.
        if not self.choices or (self._numeric and self.read and not self.game.terminal):
            self._ask_for_text(closing=0)
        elif list(self.choices) == [True, False] and isinstance(self.choices[0], bool):
            self._set(not self.value)
        else:
            focus = self.choices.index(self.value) if self.value in self.choices else 0
            title = menus.CHOOSE_NUMBER if self._numeric else lambda: self.label
            self.game.open(Menu(self.game, title, self._items, focus))

    @property
    def _numeric(self) -> bool:
        return self.name_of(self.choices[0]).replace(".", "").isdecimal()

    def _items(self) -> list[Item]:
        items = []
        for value in self.choices:
            # A bare number before its place, as in `2. 3 of 10`, is two numbers too many.
            label, told = (self.label, self.name_of(value)) if self._numeric else (self.name_of(value), "")
            choose = partial(self._set, value, closing=1)
            items.append(
                Item(label, choose, told, trial=self.trial(value), cues=self.cues, is_number=self._numeric)
            )
        return (
            [*items, Item(menus.TYPE_VALUE(), partial(self._ask_for_text, closing=1))] if self.read else items
        )

    def _ask_for_text(self, closing: int) -> None:
        def use(text: str) -> None:
            self._set(self.read(text) if self.read else text, closing)

        self.game.open(TextEntry(self.game, self.label, use))

    def _step(self, direction: int) -> None:
        place = (self.choices.index(self.value) if self.value in self.choices else 0) + direction
        if isinstance(self.value, bool):
            self._set(not self.value)
        elif 0 <= place < len(self.choices):
            self._set(self.choices[place])
        else:
            raise self.game.refused(menus.LIMIT)

    def _set(self, value: Value, closing: int = 0) -> None:
        """`closing` is the number of menus that were opened to choose it."""
        game = self.game
        # If the change ends the game's own speech, that must still say the way back.
        spoke = game.preferences.chosen.output == "voice"
        remarks = self.use(value)
        for _ in range(closing):
            game.close()
        if spoke and game.settings.output != "voice":
            game.close_all()
        if isinstance(game.screen, Menu):
            game.screen.tell_change(*remarks, cues=self.cues)
        else:
            told = game.words(settings.SETTING, name=self.label, value=self.name_of(value))
            game.talk.say(Message(sentences(told, *remarks), aloud=spoke))
            game.screen.retell()


def with_value(choices: Sequence[float], value: Value) -> list[Value]:
    """The usual steps, and among them a number that was typed."""
    typed = [value] if isinstance(value, int | float) else []
    return [*sorted({*choices, *typed})]
