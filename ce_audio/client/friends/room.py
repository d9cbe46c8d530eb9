"""The screen before the deal, while friends gather, and after a table has closed."""

from ce_audio.client import tables
from ce_audio.client.dialogs.menu import present
from ce_audio.client.game import Game
from ce_audio.client.state import Asks, Key, ScreenState, Waiting, command_item
from ce_audio.client.table_screen import Order, TableScreen
from ce_audio.commands.parse import Request
from ce_audio.narration import friends as words
from ce_audio.narration import menus, refusals, rules
from ce_audio.narration.message import About, Message
from ce_audio.narration.phrase import sentences
from ce_audio.narration.wording import Wording
from ce_audio.network.guest import Guest
from ce_audio.network.host import Host


class WaitingRoom(TableScreen):
    def __init__(self, game: Game, side: Host | Guest | None) -> None:
        super().__init__(game)
        self.id = "waiting-room" if side else "no-table"
        self._side = side

    def enter(self, *, silently: bool = False) -> None:
        self.game.dialogs.clear()
        self.game.tables = [*(each for each in self.game.tables if not isinstance(each, WaitingRoom)), self]
        if not silently:
            self.retell()

    def state(self) -> ScreenState:
        side = self._side
        waiting = Waiting.DEAL if side else None
        if side and side.starting:
            waiting = Waiting.CODES if isinstance(side, Host) else Waiting.SEAT
        items = [command_item(menus.MAIN(), "menu")]
        prompt = sentences(*self._lines())
        return ScreenState(
            self.id, Asks.NOTHING, words.FRIENDS(), prompt, items, waiting=waiting, keys=tuple(Key)
        )

    def retell(self) -> None:
        self.talk.say(*(Message(line, event=About.WAITING) for line in self._lines()))

    def help(self) -> None:
        if self._side:
            typed = sentences(words.HELP_HOST() if isinstance(self._side, Host) else "", words.HELP_TALK())
            self.talk.say(Message(sentences(typed, words.HELP_MENU()), without_keys=typed))
        self.retell()

    def obey(self, order: Order) -> None:
        game, side = self.game, self._side
        if not isinstance(order, Request) or (side and order.command.name == "new"):
            raise game.refused(words.NOT_DEALT)
        if order.command.name in ("new", "back") and not side:
            tables.play_alone(game)
        elif order.command.name == "rules" and side and side.plan:
            present(game, menus.RULES_IN_FORCE(), rules.in_force(game.wording, side.plan))
        elif order.command.name == "repeat":
            self.retell()
        else:
            game.obey(order)

    def press(self, key: Key) -> None:
        if key in (Key.ENTER, Key.SPACE):
            self.retell()
        elif key is Key.BACKSPACE:
            raise self.game.refused(refusals.NO_SUCH_KEY)
        elif key is not Key.ESCAPE:
            self.game.do("menu")

    def _lines(self) -> list[str]:
        say, side = self.game.words, self._side
        if side is None:
            return [say(words.NO_TABLE)]
        if side.starting:
            return [say(words.GETTING_CODE if isinstance(side, Host) else words.JOINING)]
        if isinstance(side, Host):
            return code_lines(self.game.wording, side, digits=False) or [say(words.READY_TO_START)]
        return [say(words.WAITING_FOR_DEAL if side.host_present else words.WAITING_FOR_HOST)]


def code_lines(wording: Wording, host: Host, *, digits: bool) -> list[str]:
    return [
        sentences(
            words.news(wording, each.news.what, text=each.code).text,
            words.digits(wording, each.code) if digits else "",
        )
        for each in host.invitations
    ]
