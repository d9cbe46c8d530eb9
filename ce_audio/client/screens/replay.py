"""A past match, to move through by move and by round."""

from ce_audio.client.game import Game
from ce_audio.client.handlers import COMMANDS
from ce_audio.client.place import Place
from ce_audio.commands.parse import Cards, Request, SuitChoice
from ce_audio.engine import Phase, Suit
from ce_audio.narration import history, menus, moves
from ce_audio.narration.message import Message
from ce_audio.narration.wording import Wording
from ce_audio.options.cards import CardChoice
from ce_audio.table.interface import Table

from .match import wording_at
from .screen import Item, Key
from .visit import Visit

_STEPS = {
    Key.DOWN: (1, False),
    Key.SPACE: (1, False),
    Key.UP: (-1, False),
    Key.PAGE_DOWN: (1, True),
    Key.PAGE_UP: (-1, True),
}


def retelling(wording: Wording, number: int, table: Table) -> list[Message]:
    """The whole match at once."""
    place = _place_at(table)
    wording, updates = wording_at(wording, place), place.untold()
    messages = [Message(history.heading(wording, number, table.setup))]
    for before, update in zip([updates[0], *updates], updates, strict=False):
        messages += moves.tell(wording, update.events, before.view, update.view)
    if updates[-1].view.phase is not Phase.MATCH_OVER:
        messages.append(Message(wording.say(history.STOPS), stop=True))
    return messages


class Replay(Visit):
    def __init__(self, game: Game, number: int, table: Table) -> None:
        super().__init__(game, _place_at(table))
        self._number = number
        self._updates = self.place.untold()

    @property
    def offered(self) -> tuple[Suit, ...]:
        return ()

    @property
    def takes_yes_or_no(self) -> bool:
        return False

    def begin(self) -> None:
        super().begin()
        self.talk.say(history.heading(self.wording, self._number, self.place.setup))
        self._go_to(0)
        self.talk.say(self._how())

    def catch_up(self) -> None:
        """Nothing moves unless the player does."""

    def prompt(self) -> Message:
        return super().prompt() if self.place.in_play else Message(self._how())

    def retell(self) -> None:
        self.talk.say(*self._told(self.place.latest.number), self.prompt())

    def help(self) -> None:
        self.talk.say(self._how(), self.game.words(history.QUESTIONS))

    def obey(
        self, meaning: Cards | SuitChoice | Request, unclear: dict[Suit, CardChoice] | None = None
    ) -> None:
        if isinstance(meaning, Request) and meaning.command.name == "back":
            self.leave()
        elif isinstance(meaning, Request) and meaning.command.name == "repeat":
            self.retell()
        elif isinstance(meaning, Request) and not (meaning.command.moves or meaning.command.real):
            super().obey(meaning)
        else:
            raise self.game.refused(history.ONLY_A_REPLAY)

    def press(self, key: Key) -> None:
        if key in _STEPS:
            self.step(*_STEPS[key])
        elif key in (Key.HOME, Key.END):
            self._go_to(0 if key is Key.HOME else len(self._updates) - 1)
        elif key in (Key.ESCAPE, Key.BACKSPACE):
            self.leave()
        elif key is Key.ENTER:
            self.obey(Request(COMMANDS.named("menu")))
        else:
            super().press(key)

    def go_on(self, whole_round: bool) -> None:
        self.step(1, whole_round)

    def step(self, direction: int, whole_round: bool) -> None:
        here, last = self.place.latest.number, len(self._updates) - 1
        onward = range(here + direction, last + 1 if direction > 0 else -1, direction)
        # A move that is told with the next one has nothing to stop for.
        stops = (
            n
            for n in onward
            if (self._updates[n].mover is None or n == last if whole_round else self._told(n))
        )
        if (there := next(stops, None)) is None:
            raise self.game.refused(history.AT_THE_END if direction > 0 else history.AT_THE_START)
        self._go_to(there)

    def last_choices(self) -> list[Item]:
        return [self.item(menus.LEAVE_REPLAY, "quit")]

    def _how(self) -> str:
        return self.game.words(history.HOW_TO_STEP if self.game.terminal else history.HOW_TO_TYPE)

    def _told(self, number: int) -> list[Message]:
        update, before = self._updates[number], self._updates[max(number - 1, 0)]
        return moves.tell(self.wording, update.events, before.view, update.view)

    def _go_to(self, number: int) -> None:
        self.place.move_to(self._updates[number])
        self.cursor.clear()
        self.talk.answer(*self._told(number), public=True)
        if number == len(self._updates) - 1 and self.place.phase is not Phase.MATCH_OVER:
            self.talk.say(self.game.words(history.STOPS))


def _place_at(table: Table) -> Place:
    return Place(table, table.setup.here)
