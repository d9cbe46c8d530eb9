"""For someone at a keyboard: the arrows move a focus among the items, and each is read as it is reached."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ce_audio.client.client import Client
from ce_audio.client.state import Asks, Item, Key, ScreenState
from ce_audio.commands.layouts import retyped
from ce_audio.commands.lexicon import in_another_script
from ce_audio.commands.parse import Cards, Line, parse
from ce_audio.engine import Rank
from ce_audio.narration import hand, menus, refusals
from ce_audio.narration.catalogues import speaking
from ce_audio.narration.message import About, Message, refusal
from ce_audio.narration.phrase import Phrase, capital, sentences
from ce_audio.narration.wording import Wording
from ce_audio.options.settings import Settings
from ce_audio.options.values import Value

from .hand import is_choosing, next_item, reached_by
from .menu import STEPS, MenuReader, line_for
from .presenter import Presenter, in_own_language

_PROMPTS = (About.TURN, About.WAITING, About.NEXT_ROUND, About.REMATCH, About.QUESTION)
_QUESTION_STEPS = {Key.DOWN: 1, Key.RIGHT: 1, Key.TAB: 1, Key.UP: -1, Key.LEFT: -1, Key.BACK_TAB: -1}
_NOT_MOTIONS = (Key.ENTER, Key.SPACE, Key.ESCAPE, Key.BACKSPACE, Key.HELP, Key.LANGUAGE)
_SPOKEN_KEYS = {"next": Key.DOWN, "previous": Key.UP, "yes": Key.ENTER}


class KeyPresenter(Presenter):
    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._said: list[Message] = []
        self._menus: dict[int, MenuReader] = {}
        """By depth."""
        self._focus = ""
        """Outside menus, the id of the item moved to."""
        self._trial: Mapping[str, Value] = {}
        self._asked_about_q = 0

    @property
    def settings(self) -> Settings:
        return self.client.settings.changed(self._trial) if self._trial else self.client.settings

    @in_own_language
    def words(self, phrase: Phrase, /, **fields: object) -> str:
        return Wording.of(self.settings).say(phrase, **fields)

    def say(self, message: Message) -> None:
        self._said.append(message)

    def refuse(self, phrase: Phrase, /, **fields: object) -> None:
        self.say(refusal(self.words(phrase, **fields)))

    def take(self) -> list[Message]:
        told = self.client.take()
        if told and self._trial:
            self._trial = {}
        messages, self._said = self._said, []
        with self.client.wording():
            return messages + [said for message in told for said in self._present(message)]

    @in_own_language
    def type(self, text: str) -> None:
        line = parse(text, self.client.commands)
        if not (self._moves_in_menu(line) or self._asks_about_q(line)):
            self.client.type(text)

    def hear(self, text: str | None, sure: bool) -> None:
        with speaking("en"):
            line = parse(text or "", self.client.commands)
        if not sure and line.asks("yes") and self.client.screen.asks is Asks.ITEM:
            self.refuse(refusals.NOT_HEARD)
        elif not self._moves_in_menu(line):
            self.client.hear(text, sure)

    @in_own_language
    def press(self, key: Key) -> None:
        screen = self.client.screen
        focus = screen.item(self._focus)
        if screen.asks is Asks.ITEM:
            self._press_in_menu(key, screen)
        elif key in screen.keys or screen.asks is Asks.TEXT:
            self.client.press(key)
        elif key is Key.ENTER and focus and (is_choosing(screen) or not focus.card):
            # A card that does not fit keeps the focus, so that the arrows go on from it.
            self._focus = focus.id if focus.card else ""
            self.client.choose(focus.id)
        elif screen.asks is Asks.YES_OR_NO and key in _QUESTION_STEPS:
            self._move_to(next_item(screen.items, focus, _QUESTION_STEPS[key]), screen)
        elif key in _NOT_MOTIONS or screen.asks is Asks.YES_OR_NO:
            self._focus = "" if key is Key.ESCAPE else self._focus
            self.client.press(key)
        else:
            self._browse(key, screen, focus)

    @in_own_language
    def letter(self, char: str) -> None:
        """In a menu."""
        screen = self.client.screen
        reader, letters = self._reader(screen), (char, *sorted(retyped(char)))
        if char == "?":
            self.press(Key.HELP)
        elif any(reader.jump(screen, each) for each in letters) or reader.jump_to_command(
            screen, parse(char, self.client.commands)
        ):
            self.say(self._read(screen))
        else:
            self.refuse(refusals.OTHER_LAYOUT if in_another_script(char) else menus.NO_SUCH_ITEM)
            reader.strayed = True

    @in_own_language
    def likely_answers(self) -> list[str]:
        screen = self.client.screen
        if screen.asks is Asks.ITEM:
            return self._reader(screen).likely(screen, self.settings)
        answers = self.client.likely_answers()
        return [*map(_described, screen.items), *answers, self.words(hand.NO_MORE)] if answers else []

    def _present(self, message: Message) -> Iterator[Message]:
        if message.of_move or message.event in _PROMPTS:
            self._focus = ""
        if message.event not in (About.SCREEN, About.CHANGED):
            yield message
        elif (screen := self.client.screen).asks is not Asks.ITEM:
            return
        elif changed := screen.item(message.item):
            place = self._reader(screen).focus = screen.items.index(changed)
            yield replace(message, text=line_for(screen, place, self.settings, message.text))
        else:
            first = screen.depth == 1 and getattr(self._menus.get(1), "serial", 0) != screen.serial
            chooses = any(item.does or item.field for item in screen.items)
            how = self.words(menus.HOW if chooses else menus.HOW_TO_READ) if first else ""
            yield self._read(screen, message.text)
            # Last, since whoever knows it will have pressed a key by then.
            yield from [Message(how)] if how else []

    def _reader(self, screen: ScreenState) -> MenuReader:
        if screen.depth not in self._menus or self._menus[screen.depth].serial != screen.serial:
            self._menus[screen.depth] = MenuReader(screen)
        return self._menus[screen.depth]

    def _read(self, screen: ScreenState, before: str = "") -> Message:
        self._trial = self._reader(screen).trial(screen)
        return self._reader(screen).read(screen, self.client.settings, before)

    def _press_in_menu(self, key: Key, screen: ScreenState) -> None:
        reader = self._reader(screen)
        item, reader.digits, last = reader.item(screen), "", len(screen.items) - 1
        strayed, reader.strayed = reader.strayed, False
        if key is Key.ENTER and (item.does or item.field) and not strayed:
            self.client.choose(item.id)
        elif key in STEPS or key in (Key.HOME, Key.END):
            before = reader.focus
            reader.focus = max(0, min(last, before + STEPS[key])) if key in STEPS else last * (key is Key.END)
            self.say(
                self._read(
                    screen, self.words(hand.NO_MORE) if key in STEPS and reader.focus == before else ""
                )
            )
        elif key in (Key.ENTER, Key.SPACE):
            self.say(self._read(screen))
        elif key in (Key.LEFT, Key.RIGHT):
            self._step(item, 1 if key is Key.RIGHT else -1)
        else:
            if key is Key.HELP:
                if item.help:
                    self.say(Message(item.help()))
                spoken = menus.HOW_SPOKEN() if self.settings.listen != "off" else ""
                self.say(Message(sentences(menus.HOW.normal(), menus.HOW_TO_JUMP(), spoken)))
            self.client.press(key)

    def _step(self, item: Item, direction: int) -> None:
        if not (field := item.field) or not (field.choices and field.steps):
            self.refuse(refusals.NO_SUCH_KEY)
            return
        place = (field.choices.index(field.value) if field.value in field.choices else 0) + direction
        if field.is_switch or 0 <= place < len(field.choices):
            self.client.choose(item.id, list(field.options)[place % len(field.choices)])
        else:
            self.refuse(menus.LIMIT)

    def _moves_in_menu(self, line: Line) -> bool:
        keys = [key for name, key in _SPOKEN_KEYS.items() if line.asks(name)]
        if keys and self.client.screen.asks is Asks.ITEM:
            self.press(keys[0])
            return True
        return False

    def _asks_about_q(self, line: Line) -> bool:
        """Many people type it to quit, so the first one in a match that would play a queen asks first."""
        screen = self.client.screen
        queens = [
            item for item in screen.items if item.card and item.card.rank is Rank.QUEEN and item.enabled
        ]
        asks = line.meant.casefold() == "q" and isinstance(line.meaning, Cards)
        if not (asks and queens and screen.position) or self._asked_about_q == screen.serial:
            return False
        self._asked_about_q = screen.serial
        # With several people, naming the card would give it away.
        named = Wording.of(self.settings).rank(Rank.QUEEN) if screen.position.here[1:] else queens[0].label
        self.say(Message(self.words(refusals.CARD_OR_QUIT, card=named)))
        return True

    def _browse(self, key: Key, screen: ScreenState, focus: Item | None) -> None:
        if screen.offered and screen.asks is not Asks.SUIT:
            self.client.press(key)  # That drops the question of which card was meant.
        if there := reached_by(key, screen, focus):
            self._move_to(there, screen)
        elif not any(item.card for item in screen.items):
            # With several people, no hand can be known until a computer has moved.
            if not self.busy:
                self.say(Message(self.words(hand.EMPTY)))
        elif focus and key not in (Key.TAB, Key.BACK_TAB):
            self._move_to(focus, screen, self.words(hand.NO_MORE))
        else:
            self.client.type("playable")

    def _move_to(self, item: Item | None, screen: ScreenState, before: str = "") -> None:
        if item:
            self._focus = item.id
            private = bool(screen.position and screen.position.here[1:])
            self.say(Message(sentences(before, _described(item)), private=private))


def _described(item: Item) -> str:
    return item.description or f"{capital(item.label)}."
