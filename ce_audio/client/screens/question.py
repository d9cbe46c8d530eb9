"""A question that is answered with yes or no, and one that is answered with text."""

from collections.abc import Callable

from ce_audio.client.game import Game
from ce_audio.commands.parse import Blank, Line, NotUnderstood, TooLong
from ce_audio.narration import menus, refusals, replies
from ce_audio.narration.message import Message, refusal

from .screen import Item, Key, Screen, Typing

_STEPS = {Key.DOWN: 1, Key.RIGHT: 1, Key.TAB: 1, Key.UP: -1, Key.LEFT: -1, Key.BACK_TAB: -1}


class Question(Screen):
    def __init__(
        self,
        game: Game,
        text: Callable[[], str],
        yes: Callable[[], None],
        no: Callable[[], None] | None = None,
        others: Callable[[], list[Item]] = list,
        *,
        aloud: bool = False,
    ) -> None:
        """Without `no`, that answer and every other command simply drop the question.

        The arrows reach `others` after yes and no.
        """
        super().__init__(game)
        self._text = text
        self._aloud = aloud
        self._yes = yes
        self._no = no
        self._others = others
        self._focus: int | None = None

    @property
    def takes_yes_or_no(self) -> bool:
        return True

    def retell(self) -> None:
        self._focus = None
        self.talk.say(Message(self._text(), stop=True, aloud=self._aloud))

    def help(self) -> None:
        self.talk.say(self.game.words(replies.QUESTION_HELP))
        self.retell()

    def run(self, line: Line) -> None:
        if line.answer is not None:
            self._answer(line.answer)
        elif line.asks("quit"):
            self.game.quit()
        elif isinstance(line.meaning, NotUnderstood) and line.meaning.other_script:
            self.talk.say(refusal(self.game.words(refusals.OTHER_LAYOUT)))
            self.retell()
        elif self._no or line.asks("repeat") or isinstance(line.meaning, NotUnderstood | Blank):
            self.retell()
        else:
            self.game.close()
            self.game.screen.run(line)

    def press(self, key: Key) -> None:
        choices = self.choices()
        if key in _STEPS:
            start = self._focus if self._focus is not None else -1 if _STEPS[key] > 0 else len(choices)
            self._focus = (start + _STEPS[key]) % len(choices)
            self.talk.say(f"{choices[self._focus].label}.")
        elif key is Key.ENTER and self._focus is not None and (choose := choices[self._focus].choose):
            choose()
        elif key is not Key.ESCAPE:
            self.retell()
        # Where no has consequences of its own, Escape only stops speech.
        elif not self._no:
            self._answer(False)

    def choices(self) -> list[Item]:
        return [
            Item(replies.YES(), lambda: self._answer(True)),
            Item(replies.NO(), lambda: self._answer(False)),
            *self._others(),
        ]

    def _answer(self, yes: bool) -> None:
        self.game.close()
        if act := self._yes if yes else self._no:
            act()
        else:
            self.talk.say(self.game.words(replies.CANCELLED))
            self.game.screen.retell()


class TextEntry(Screen):
    typing = Typing.TEXT

    def __init__(self, game: Game, label: str, use: Callable[[str], None]) -> None:
        """If `use` refuses the text, the question stays open."""
        super().__init__(game)
        self._label = label
        self._use = use

    def retell(self) -> None:
        if self.game.terminal:
            self.talk.say(self.game.words(menus.ENTER_TEXT, label=self._label))
        else:
            self.talk.say(menus.ENTER_TEXT_PIPED(label=self._label))

    def help(self) -> None:
        self.retell()

    def run(self, line: Line) -> None:
        if isinstance(line.meaning, TooLong):
            raise self.game.refused(refusals.TOO_LONG)
        if isinstance(line.meaning, Blank):
            self.retell()
        elif line.asks("back"):
            self.game.back()
        else:
            beneath = list(self.game.overlays)
            self.game.close()
            try:
                self._use(line.text)
            except Exception:
                self.game.overlays = beneath
                raise

    def press(self, key: Key) -> None:
        if key is Key.ESCAPE:
            self.game.back()
        else:
            self.retell()
