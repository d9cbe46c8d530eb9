"""A past match, to move through by move and by round."""

from dataclasses import replace

from ce_audio.client.game import Game
from ce_audio.client.state import Asks, Item, Key, ScreenState, command_item
from ce_audio.client.table_screen import Order
from ce_audio.commands.parse import Request
from ce_audio.engine import Phase
from ce_audio.narration import history, menus, typed
from ce_audio.narration.message import Message
from ce_audio.narration.wording import Wording
from ce_audio.options.problems import BadInput, Problem
from ce_audio.table.interface import Table
from ce_audio.table.saved_matches import SavedMatches

from .viewpoint import Viewpoint
from .visit import Visit

_STEPS = {
    Key.DOWN: (1, False),
    Key.SPACE: (1, False),
    Key.UP: (-1, False),
    Key.PAGE_DOWN: (1, True),
    Key.PAGE_UP: (-1, True),
}
_STEP_LABELS = {
    "previous round": menus.PREVIOUS_ROUND,
    "previous": menus.PREVIOUS_MOVE,
    "next": menus.NEXT_MOVE,
    "next round": menus.NEXT_ROUND,
}


def past_match(saved: SavedMatches, number: int) -> tuple[int, Table]:
    """0 is the latest."""
    if not (found := saved.past(number or None)):
        raise BadInput(Problem.NO_SUCH_MATCH, given=number or typed.argument("last")[0])
    return found


def step_through(game: Game, number: int) -> None:
    Replay(game, *past_match(game.saved_matches, number)).begin()


def retelling(wording: Wording, number: int, table: Table) -> list[Message]:
    """The whole match at once."""
    viewpoint = _viewpoint_at(table)
    wording, updates = viewpoint.wording(wording), viewpoint.untold()
    messages = [Message(history.heading(wording, number, table.setup))]
    for before, update in zip([updates[0], *updates], updates, strict=False):
        messages += viewpoint.told(wording, before.view, update)
    if updates[-1].view.phase is not Phase.MATCH_OVER:
        messages.append(Message(wording.say(history.STOPS), stop=True))
    return messages


class Replay(Visit):
    id = "replay"

    def __init__(self, game: Game, number: int, table: Table) -> None:
        super().__init__(game, _viewpoint_at(table))
        self._number = number
        self._updates = self.viewpoint.untold()
        self._place = 0

    @property
    def asks(self) -> Asks:
        return Asks.NOTHING

    def state(self) -> ScreenState:
        heading = history.heading(self.wording, self._number, self.viewpoint.setup)
        state, steps = super().state(), [command_item(label(), does) for does, label in _STEP_LABELS.items()]
        keys = (*_STEPS, Key.HOME, Key.END, Key.ENTER)
        return replace(state, title=heading, items=[*steps, *state.items], keys=keys)

    def begin(self) -> None:
        super().begin()
        self.talk.say(history.heading(self.wording, self._number, self.viewpoint.setup))
        self._go_to(0)
        self.talk.say(self._how())

    def catch_up(self) -> None:
        """Nothing moves unless the player does."""

    def prompt(self) -> Message:
        return super().prompt() if self.viewpoint.in_play else self._how()

    def retell(self) -> None:
        self.talk.say(*self._told(self._place), self.prompt())

    def help(self) -> None:
        self.talk.say(self._how(), self.game.words(history.QUESTIONS))

    def obey(self, order: Order) -> None:
        if not isinstance(order, Request) or order.command.moves or order.command.real:
            raise self.game.refused(history.ONLY_A_REPLAY)
        if order.command.name == "back":
            self.leave()
        elif order.command.name == "repeat":
            self.retell()
        else:
            super().obey(order)

    def press(self, key: Key) -> None:
        if key in _STEPS:
            self.step(*_STEPS[key])
        elif key in (Key.HOME, Key.END):
            self._go_to(0 if key is Key.HOME else len(self._updates) - 1)
        elif key in (Key.ESCAPE, Key.BACKSPACE):
            self.leave()
        elif key is Key.ENTER:
            self.game.do("menu")

    def go_on(self, whole_round: bool) -> None:
        self.step(1, whole_round)

    def step(self, direction: int, whole_round: bool) -> None:
        here, last = self._place, len(self._updates) - 1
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
        return [command_item(menus.LEAVE_REPLAY(), "quit")]

    def _how(self) -> Message:
        words = self.game.words
        return Message(words(history.HOW_TO_STEP), without_keys=words(history.HOW_TO_TYPE))

    def _told(self, number: int) -> list[Message]:
        update, before = self._updates[number], self._updates[max(number - 1, 0)]
        return self.viewpoint.told(self.game.wording, before.view, update)

    def _go_to(self, number: int) -> None:
        self._place = number
        self.viewpoint.move_to(self._updates[number])
        self.game.moves_told += 1
        self.talk.answer(*self._told(number), public=True)
        if number == len(self._updates) - 1 and self.viewpoint.phase is not Phase.MATCH_OVER:
            self.talk.say(self.game.words(history.STOPS))


def _viewpoint_at(table: Table) -> Viewpoint:
    return Viewpoint(table, table.setup.here)
