"""A list of items. It serves menus, settings, voices, help, cues and past matches."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ce_audio.client.conversation import Refused
from ce_audio.client.game import Game
from ce_audio.client.screen import Screen
from ce_audio.client.state import Asks, Field, Item, Key, ScreenState, command_item
from ce_audio.commands.parse import Blank, Line, Request
from ce_audio.narration import menus, refusals, settings
from ce_audio.narration.message import About, Message
from ce_audio.narration.phrase import sentences
from ce_audio.options.values import Value, plain

from .question import TextEntry

MOST_SPOKEN_LINES = 5


class Menu(Screen):
    def __init__(
        self,
        game: Game,
        id: str,
        title: Callable[[], str],
        items: Callable[[], Sequence[Item]],
        focus: int = 0,
    ) -> None:
        """The title and the items are asked for at each use, since a choice can change them."""
        self.id = id
        self._game = game
        self._title = title
        self._items = items
        self._focus = focus

    def state(self) -> ScreenState:
        items = [item for item in self._items() if self._game.may_do(item)]
        return ScreenState(self.id, Asks.ITEM, self._title(), items=items, focus=self._focus)

    def retell(self) -> None:
        self._game.talk.say(Message(menus.TITLE(title=self._title()), event=About.SCREEN))

    def help(self) -> None:
        self.retell()

    def run(self, line: Line) -> None:
        items = self.state().items
        named = [item for item in items if plain(item.label) == plain(line.text)]
        if line.text.isdecimal() and 1 <= int(line.text) <= len(items):
            self._game.choose(items[int(line.text) - 1])
        elif line.asks("back", "no"):
            self._game.back()
        elif named:
            self._game.choose(named[0])
        elif line.asks("help", "repeat", "menu") or isinstance(line.meaning, Blank):
            self.retell()
        elif line.asks("quit"):
            self._game.quit()
        else:
            raise Refused(menus.NO_SUCH_NUMBER(total=len(items)))

    def press(self, key: Key) -> None:
        if key in (Key.ESCAPE, Key.BACKSPACE):
            self._game.back()
        else:
            self.retell()

    def edit(self, item: Item, given: str) -> None:
        edit(self._game, item, given)


class _Choices(Menu):
    """The values of one field."""

    def __init__(self, game: Game, item: Item, field: Field) -> None:
        focus = field.choices.index(field.value) if field.value in field.choices else 0
        title = menus.CHOOSE_NUMBER if field.is_number else lambda: item.label
        super().__init__(game, item.id, title, self._choices, focus)
        self._item, self._field = item, field

    def state(self) -> ScreenState:
        return replace(super().state(), numbers=self._field.is_number)

    def run(self, line: Line) -> None:
        if self._field.is_number and self._field.read and not isinstance(line.meaning, Blank | Request):
            self._set(self._field.read(line.text))
        else:
            super().run(line)

    def _choices(self) -> list[Item]:
        game, item, field, items = self._game, self._item, self._field, []
        for id, value in field.options.items():
            name = field.name_of(value)
            # A bare number before its place, as in `2. 3 of 10`, is two numbers too many.
            label, told = (item.label, name) if field.is_number else (name, "")
            trial = {field.tries: value} if field.tries else None
            use, help = partial(self._set, value), field.help_for(value)
            items.append(Item(id, label, use, told, help=help, cues=field.cues, trial=trial))
        if field.read:
            items.append(Item("type", menus.TYPE_VALUE(), partial(self._ask, game, item)))
        return items

    def _set(self, value: Value) -> None:
        _set(self._game, self._item, self._field, value, closing=self)

    def _ask(self, game: Game, item: Item) -> None:
        game.open(
            TextEntry(game, item.id, item.label, lambda text: self._set(_read(game, self._field, text)))
        )


def edit(game: Game, item: Item, given: str = "") -> None:
    """Give a field the value with this id, or that is typed so. With none, ask for one."""
    if not (field := item.field):
        return
    if given:
        options = field.options
        _set(game, item, field, options[given] if given in options else _read(game, field, given))
    elif field.is_switch:
        _set(game, item, field, not field.value)
    elif field.choices:
        game.open(_Choices(game, item, field))
    else:
        game.open(TextEntry(game, item.id, item.label, partial(edit, game, item)))


def _read(game: Game, field: Field, text: str) -> Value:
    if not field.read:
        raise game.refused(refusals.NO_SUCH_CHOICE)
    return field.read(text)


def _set(game: Game, item: Item, field: Field, value: Value, closing: Screen | None = None) -> None:
    # If the change ends the game's own speech, that must still say the way back.
    spoke = game.settings.output == "voice"
    remarks = field.use(value)
    if closing:
        game.dialogs.remove(closing)
    if spoke and game.settings.output != "voice":
        game.dialogs.clear()
    if game.dialogs and (changed := game.screen.state().item(item.id)):
        told = sentences(menus.item_text(changed.label, changed.value), *remarks)
        game.talk.say(Message(told, field.cues, event=About.CHANGED, item=item.id))
    else:
        told = game.words(settings.SETTING, name=item.label, value=field.name_of(value))
        game.talk.say(Message(sentences(told, *remarks), aloud=spoke))
        game.screen.retell()


def present(
    game: Game,
    title: str,
    lines: Sequence[Message | str],
    *,
    least: int = MOST_SPOKEN_LINES + 1,
    then: Callable[[], None] = lambda: None,
    commands: Sequence[str] = (),
) -> None:
    """Give an answer, which may be moved through if it has `least` lines. `then` follows if it is told whole.

    Choosing a line does the command at its place, if there is one.
    """

    def browse() -> None:
        messages = (Message(line) if isinstance(line, str) else line for line in lines)
        items = [Item(str(number), line.text, cues=line.cues) for number, line in enumerate(messages, 1)]
        items[: len(commands)] = (
            command_item(item.label, line) for item, line in zip(items, commands, strict=False)
        )
        game.open(Menu(game, "list", lambda: title, lambda: items))

    def tell_whole() -> None:
        game.talk.answer(*lines, public=True)
        then()

    # Whoever plays hands free has no arrows.
    if game.settings.listen != "open" and len(lines) >= (2 if game.dialogs else least):
        game.offer(browse=browse, tell_whole=tell_whole)
    else:
        tell_whole()


def with_value(choices: Sequence[float], value: Value) -> list[Value]:
    """The usual steps, and among them a number that was typed."""
    typed = [value] if isinstance(value, int | float) else []
    return [*sorted({*choices, *typed})]
