"""A list to move through. It serves menus, settings, voices, help, cues and past matches."""

from collections.abc import Callable, Sequence

from ce_audio.client.conversation import Refused
from ce_audio.client.game import Game
from ce_audio.commands.lexicon import in_another_script
from ce_audio.commands.parse import Blank, Line
from ce_audio.narration import hand, menus, refusals
from ce_audio.narration.message import Cue, Message
from ce_audio.narration.phrase import capital, sentences
from ce_audio.options.values import plain

from .screen import Item, Key, Screen, Typing

MOST_SPOKEN_LINES = 5
PAGE = 10
_STEPS = {Key.UP: -1, Key.DOWN: 1, Key.BACK_TAB: -1, Key.TAB: 1, Key.PAGE_UP: -PAGE, Key.PAGE_DOWN: PAGE}


class Menu(Screen):
    typing = Typing.JUMPING

    def __init__(
        self, game: Game, title: Callable[[], str], items: Callable[[], Sequence[Item]], focus: int = 0
    ) -> None:
        """The title and the items are asked for at each use, since a choice can change them."""
        super().__init__(game)
        self._title = title
        self._items = items
        self._focus = focus
        self._digits = ""

    def opened(self) -> None:
        self.retell()
        # Last, since whoever knows it will have pressed a key by then.
        if self.game.terminal and len(self.game.overlays) == 1 and (how := self._how()):
            self.talk.say(how)

    def retell(self) -> None:
        title = menus.TITLE(title=self._title())
        if self.game.terminal:
            self._tell_focus(title)
            return
        items = self._items()
        self.talk.say(
            title, *(f"{number}. {_text(item)}" for number, item in enumerate(items, 1)), menus.HOW_PIPED()
        )

    def help(self) -> None:
        if self.game.terminal:
            spoken = menus.HOW_SPOKEN() if self.game.settings.listen != "off" else ""
            self.talk.say(sentences(menus.HOW.normal(), menus.HOW_TO_JUMP(), spoken))
        self.retell()

    def run(self, line: Line) -> None:
        items = self._items()
        named = [place for place, item in enumerate(items) if plain(item.label) == plain(line.text)]
        if line.text.isdecimal() and 1 <= int(line.text) <= len(items):
            self._choose(int(line.text) - 1)
        elif line.asks("back", "no"):
            self.game.back()
        elif named:
            self._choose(named[0])
        elif line.asks("next", "previous", "yes"):
            self.press(Key.DOWN if line.asks("next") else Key.UP if line.asks("previous") else Key.ENTER)
        elif line.asks("help"):
            self.help()
        elif line.asks("repeat", "menu") or isinstance(line.meaning, Blank):
            self.retell()
        elif line.asks("quit"):
            self.game.quit()
        else:
            raise Refused(menus.NO_SUCH_NUMBER(total=len(items)))

    def press(self, key: Key) -> None:
        items, self._digits = self._items(), ""
        focus = self._focus = min(self._focus, len(items) - 1)
        if key in (Key.ESCAPE, Key.BACKSPACE):
            self.game.back()
        elif key is Key.ENTER:
            self._choose(focus)
        elif key in (Key.HOME, Key.END):
            self._move_to(0 if key is Key.HOME else len(items) - 1)
        elif key in _STEPS:
            there = max(0, min(len(items) - 1, focus + _STEPS[key]))
            self._move_to(there, self.game.words(hand.NO_MORE) if there == focus else "")
        elif key is Key.SPACE:
            self._tell_focus()
        elif adjust := items[focus].adjust:
            adjust(1 if key is Key.RIGHT else -1)
        else:
            raise self.game.refused(refusals.NO_SUCH_KEY)

    def letter(self, char: str) -> None:
        items = self._items()
        if char.isdecimal():
            # A second digit goes with the first, if that leads anywhere.
            self._digits = self._digits + char if _numbered(items, self._digits + char) else char
            found = _numbered(items, self._digits)
        else:
            self._digits = ""
            onward = ((self._focus + step) % len(items) for step in range(1, len(items) + 1))
            found = [place for place in onward if plain(items[place].label).startswith(plain(char))]
        if char == "?":
            self.help()
        elif found:
            self._move_to(found[0])
        else:
            raise self.game.refused(refusals.OTHER_LAYOUT if in_another_script(char) else menus.NO_SUCH_ITEM)

    def tell_change(self, *remarks: str, cues: tuple[Cue, ...] = ()) -> None:
        """Say the item in focus, whose value has changed."""
        if self.game.terminal:
            self._tell_focus(after=sentences(*remarks), cues=cues)
            return
        self.talk.say(sentences(_text(self._items()[self._focus]), *remarks))
        self.retell()

    def _how(self) -> str:
        chooses = any(item.choose for item in self._items())
        return self.game.words(menus.HOW if chooses else menus.HOW_TO_READ)

    def _choose(self, place: int) -> None:
        self._focus = place
        item = self._items()[place]
        if item.choose:
            item.choose()
        else:
            self._tell_focus()

    def _move_to(self, place: int, before: str = "") -> None:
        self._focus = place
        self._tell_focus(before)

    def _tell_focus(self, before: str = "", after: str = "", cues: tuple[Cue, ...] = ()) -> None:
        items = self._items()
        self._focus = min(self._focus, len(items) - 1)
        item = items[self._focus]
        self.game.preferences.trial = item.trial
        place = self.game.words(menus.PLACE, number=self._focus + 1, total=len(items))
        # A voice can be heard only from the game, whoever else is speaking.
        text = sentences(before, _text(item), after, place)
        self.talk.say(Message(text, cues or item.cues, aloud="voice" in item.trial))

    def likely(self) -> list[str]:
        """What the next arrow will say, so that it can be rendered ahead."""
        items = self._items()
        near = [
            place for place in (self._focus + 1, self._focus - 1, self._focus + 2) if 0 <= place < len(items)
        ]
        return [
            sentences(_text(items[place]), self.game.words(menus.PLACE, number=place + 1, total=len(items)))
            for place in near
            if not items[place].trial
        ]


def present(
    game: Game, title: str, lines: Sequence[Message | str], *, least: int = MOST_SPOKEN_LINES + 1
) -> None:
    """Give an answer: as a list if it has `least` lines, and there are arrows to move through it."""
    keys = game.terminal and game.settings.listen != "open"
    if keys and len(lines) >= (2 if game.overlays else least):
        items = [Item(line) if isinstance(line, str) else Item(line.text, cues=line.cues) for line in lines]
        game.open(Menu(game, lambda: title, lambda: items))
    else:
        game.talk.answer(*lines)


def _numbered(items: Sequence[Item], digits: str) -> list[int]:
    """The places that these digits may mean, the likeliest first. In a list of numbers they are the number."""
    numbers = [item.value for item in items] if items[0].is_number else map(str, range(1, len(items) + 1))
    return [place for place, number in enumerate(numbers) if number.startswith(digits)]


def _text(item: Item) -> str:
    text = capital(menus.WITH_VALUE(label=item.label, value=item.value) if item.value else item.label)
    return text if text.endswith((".", "?", "!")) else f"{text}."
