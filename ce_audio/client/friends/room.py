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
from ce_audio.network.membership import Membership
from ce_audio.network.protocol import Roster
from ce_audio.options.happenings import Happening


class WaitingRoom(TableScreen):
    def __init__(self, game: Game, member: Membership | None) -> None:
        super().__init__(game)
        self.id = "waiting-room" if member else "no-table"
        self._member = member

    @property
    def busy(self) -> bool:
        return bool(self._member and self._member.busy)

    def enter(self, *, silently: bool = False) -> None:
        self.game.dialogs.clear()
        self.game.tables = [*(each for each in self.game.tables if not isinstance(each, WaitingRoom)), self]
        if not silently:
            self.retell()

    def state(self) -> ScreenState:
        member = self._member
        waiting = Waiting.DEAL if member else None
        if member and (member.joining or (member.roster and member.roster.getting_codes)):
            waiting = Waiting.SEAT if member.joining else Waiting.CODES
        items = [command_item(menus.MAIN(), "menu")]
        prompt = sentences(*self._lines())
        return ScreenState(
            self.id, Asks.NOTHING, words.FRIENDS(), prompt, items, waiting=waiting, keys=tuple(Key)
        )

    def retell(self) -> None:
        self.talk.say(*(Message(line, event=About.WAITING) for line in self._lines()))

    def help(self) -> None:
        if self._member:
            typed = sentences(words.HELP_HOST() if self._member.is_host else "", words.HELP_TALK())
            self.talk.say(Message(sentences(typed, words.HELP_MENU()), without_keys=typed))
        self.retell()

    def obey(self, order: Order) -> None:
        game, member = self.game, self._member
        if not isinstance(order, Request) or (member and order.command.name == "new"):
            raise game.refused(words.NOT_DEALT)
        if order.command.name in ("new", "back") and not member:
            tables.play_alone(game)
        elif order.command.name == "rules" and member and member.plan:
            present(game, menus.RULES_IN_FORCE(), rules.in_force(game.wording, member.plan))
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
        say, member = self.game.words, self._member
        if member is None:
            return [say(words.NO_TABLE)]
        if member.joining or member.busy:
            return [say(words.JOINING)] * member.joining
        if not (member.roster and member.is_host):
            return [say(words.WAITING_FOR_DEAL if member.connected else words.WAITING_FOR_HOST)]
        if member.roster.getting_codes:
            return [say(words.GETTING_CODE)]
        return code_lines(self.game.wording, member.roster, digits=False) or [say(words.READY_TO_START)]


def code_lines(wording: Wording, roster: Roster, *, digits: bool) -> list[str]:
    return [
        sentences(
            words.news(
                wording, Happening.ONLOOKER_CODE if code.onlooker else Happening.CODE, text=code.digits
            ).text,
            words.digits(wording, code.digits) if digits else "",
        )
        for code in roster.codes
        if code.digits
    ]
