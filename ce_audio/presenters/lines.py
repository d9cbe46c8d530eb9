"""For a pipe: menus are printed with numbers, long answers are told whole, and play goes straight on."""

from collections.abc import Iterator
from dataclasses import replace

from ce_audio.client.client import Client
from ce_audio.client.state import Asks, ScreenState
from ce_audio.narration import menus
from ce_audio.narration.message import About, Message

from .presenter import Presenter, in_own_language
from .script import Script

_QUESTIONS = (About.NEXT_ROUND, About.REMATCH, About.QUESTION, About.WAITING)
_ORDINARY_ENDS = ("table-closed", "you-were-removed", "you-moved")


class LinePresenter(Presenter):
    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._script = Script(client)
        self._last_news = ""

    @property
    def busy(self) -> bool:
        return (self.client.busy or self._script.waiting) and not self.client.over

    def type(self, text: str) -> None:
        self._script.add(text)

    def end(self) -> None:
        """The input has ended."""
        self._script.add(None)

    def take(self) -> list[Message]:
        messages: list[Message] = []
        while True:
            told = self.client.take(whole=True)
            self._last_news = next((each.event for each in reversed(told) if each.alert), self._last_news)
            unasked = self._answers_itself(self.client.screen)
            if unasked and told and told[-1].event in _QUESTIONS:
                told.pop()
            messages += self._present(told)
            if self.client.over or not (unasked or self._script.run()):
                return messages

    def _answers_itself(self, screen: ScreenState) -> bool:
        """Give the answers that a script is not asked for."""
        client = self.client
        match_over = screen.asks is Asks.REMATCH and not screen.waiting
        if client.busy or client.over:
            return False
        if screen.automatic:
            client.carry_on()
        elif screen.id in ("match", "daily") and screen.asks is Asks.NEXT_ROUND:
            client.choose("next")
        elif screen.id == "own-name":
            client.choose("skip")
        elif screen.id in ("no-table", "tutorial-over") or (screen.id == "match" and match_over):
            self.failed = screen.id == "no-table" and self._last_news not in _ORDINARY_ENDS
            client.quit(farewell=False)
        else:
            return False
        return True

    @in_own_language
    def _present(self, told: list[Message]) -> list[Message]:
        return [each for message in told for each in self.lay_out(message)]

    def lay_out(self, message: Message) -> Iterator[Message]:
        if message.event != About.SCREEN:
            yield replace(message, text=message.without_keys or message.text)
        if message.event in (About.SCREEN, About.CHANGED):
            yield from map(Message, _menu_lines(self.client.screen))


def _menu_lines(screen: ScreenState) -> list[str]:
    if screen.numbers and screen.item("type"):
        # A numbered list of numbers would only confuse.
        return [menus.ENTER_TEXT_WITHOUT_KEYS(label=screen.items[0].label)]
    items = (menus.item_text(item.label, item.value) for item in screen.items)
    numbered = (f"{number}. {text}" for number, text in enumerate(items, 1))
    return [menus.TITLE(title=screen.title), *numbered, menus.HOW_WITHOUT_KEYS()]
