"""A question that is answered with yes or no, and one that is answered with text."""

from collections.abc import Callable, Sequence
from functools import partial

from ce_audio.client.game import Game
from ce_audio.client.screen import Screen
from ce_audio.client.state import Asks, Item, Key, ScreenState
from ce_audio.commands.parse import Blank, Line, NotUnderstood, Request, TooLong
from ce_audio.narration import menus, refusals, replies
from ce_audio.narration.message import About, Message, refusal


class Question(Screen):
    def __init__(
        self,
        game: Game,
        text: Callable[[], str],
        yes: Callable[[], None],
        no: Callable[[], None] | None = None,
        others: Callable[[], list[Item]] = list,
        *,
        id: str = "question",
        aloud: bool = False,
    ) -> None:
        """Without `no`, that answer and every other command simply drop the question."""
        self._game = game
        self.id = id
        self._text = text
        self._yes = yes
        self._no = no
        self._others = others
        self._aloud = aloud

    def state(self) -> ScreenState:
        items = [
            Item("yes", replies.YES(), partial(self._answer, True)),
            Item("no", replies.NO(), partial(self._answer, False)),
        ]
        return ScreenState(self.id, Asks.YES_OR_NO, prompt=self._text(), items=items + self._others())

    def retell(self) -> None:
        self._game.talk.say(Message(self._text(), stop=True, aloud=self._aloud, event=About.QUESTION))

    def help(self) -> None:
        self._game.talk.say(self._game.words(replies.QUESTION_HELP))
        self.retell()

    def run(self, line: Line) -> None:
        game = self._game
        if line.answer is not None:
            self._answer(line.answer)
        elif line.asks("quit"):
            game.quit()
        elif isinstance(line.meaning, NotUnderstood) and line.meaning.other_script:
            game.talk.say(refusal(game.words(refusals.OTHER_LAYOUT)))
            self.retell()
        elif self._no or line.asks("repeat") or isinstance(line.meaning, NotUnderstood | Blank):
            self.retell()
        else:
            game.dialogs.pop()
            game.screen.run(line)

    def press(self, key: Key) -> None:
        if key is not Key.ESCAPE:
            self.retell()
        # Where no has consequences of its own, Escape only stops speech.
        elif not self._no:
            self._answer(False)

    def _answer(self, yes: bool) -> None:
        game = self._game
        game.dialogs.pop()
        if act := self._yes if yes else self._no:
            act()
        else:
            game.talk.say(game.words(replies.CANCELLED))
            game.screen.retell()


class TextEntry(Screen):
    def __init__(self, game: Game, id: str, label: str, use: Callable[[str], None], skip: str = "") -> None:
        """If `use` refuses the text, the question stays open. `skip` labels the choice of giving none."""
        self._game = game
        self.id = id
        self._label = label
        self._use = use
        self._items: Sequence[Item] = [Item("skip", skip, partial(self._answer, ""))] if skip else []

    def state(self) -> ScreenState:
        return ScreenState(self.id, Asks.TEXT, self._label, items=self._items)

    def takes_as_text(self, line: Line) -> bool:
        named = line.meaning.arguments if isinstance(line.meaning, Request) and line.asks("choose") else ()
        return named not in [("back",), *((item.id,) for item in self._items)]

    def retell(self) -> None:
        asked = self._game.words(menus.ENTER_TEXT, label=self._label)
        typed = menus.ENTER_TEXT_WITHOUT_KEYS(label=self._label)
        self._game.talk.say(Message(asked, event=About.QUESTION, without_keys=typed))

    def help(self) -> None:
        self.retell()

    def run(self, line: Line) -> None:
        if isinstance(line.meaning, TooLong):
            raise self._game.refused(refusals.TOO_LONG)
        if isinstance(line.meaning, Blank):
            self.retell()
        elif line.asks("back"):
            self._game.back()
        else:
            self._answer(line.text)

    def press(self, key: Key) -> None:
        if key is Key.ESCAPE:
            self._game.back()
        else:
            self.retell()

    def _answer(self, text: str) -> None:
        beneath = list(self._game.dialogs)
        self._game.dialogs.pop()
        try:
            self._use(text)
        except Exception:
            self._game.dialogs = beneath
            raise
