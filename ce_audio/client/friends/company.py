"""The friends whom this person is playing with: tells their news, and keeps their chat."""

from collections import deque
from dataclasses import replace

from ce_audio.client import tables
from ce_audio.client.game import Game
from ce_audio.client.place import Place
from ce_audio.narration import friends as words
from ce_audio.narration import rules
from ce_audio.narration.message import Message
from ce_audio.network.guest import Guest
from ce_audio.network.host import Host
from ce_audio.network.news import News
from ce_audio.options.happenings import Happening
from ce_audio.options.names import seat_names
from ce_audio.options.setup import Setup
from ce_audio.table.interface import Table
from ce_audio.table.lobby import Resumed

from .match import FriendsMatch
from .room import WaitingRoom
from .script import Script

KEPT_CHATS = 200
_CODES = (Happening.CODE, Happening.ONLOOKER_CODE)
_ORDINARY_ENDS = (Happening.TABLE_CLOSED, Happening.YOU_WERE_REMOVED)


class Company:
    def __init__(self, game: Game) -> None:
        self.side: Host | Guest
        self.match: FriendsMatch | None = None
        self.script = Script(self)
        self.chat: deque[str] = deque(maxlen=KEPT_CHATS)
        self.chat_muted = False
        self.computers: int | None = None
        """How many the host has asked for in the next match."""
        self.game = game
        self._level = game.settings.level
        self._rules_told: Setup | None = None

    @property
    def busy(self) -> bool:
        """A script is given no turn until its codes are out, or while a line of it waits."""
        getting_codes = isinstance(self.side, Host) and self.side.starting
        return not self.game.terminal and (getting_codes or self.script.waiting)

    @property
    def is_host(self) -> bool:
        return isinstance(self.side, Host)

    @property
    def reaches_table(self) -> bool:
        return isinstance(self.side, Host) or self.side.host_present

    def screen(self, place: Place) -> FriendsMatch:
        self.match = FriendsMatch(self, place)
        return self.match

    def require_host(self) -> Host:
        if not isinstance(self.side, Host):
            raise self.game.refused(words.HOST_ONLY)
        return self.side

    def require_table(self) -> None:
        if not self.reaches_table:
            raise self.game.refused(words.WAITING_FOR_HOST)

    def say(self, text: str) -> None:
        if not self.reaches_table:
            raise self.game.refused(words.NOT_SENT)
        self.side.say(text)
        self.chat.append(self.game.words(words.YOU_SAY, text=text))
        self.game.talk.answer(self.chat[-1], public=True)

    def deal(self, wanted: Setup) -> None:
        """A new match by these rules, for the same friends."""
        game, side = self.game, self.side
        if isinstance(side, Guest):
            self.require_table()
            side.ask_for_rematch()
            game.talk.answer(game.words(words.REMATCH_ASKED), public=True)
            return
        plan, level = side.plan, game.settings.level
        computers = len(plan.levels) if self.computers is None else self.computers
        if (computers, level) != (len(plan.levels), self._level):
            names = seat_names(plan.names[: plan.people], plan.people, plan.people + computers)
            plan = replace(plan, names=names, levels=(level,) * computers)
        side.deal(
            replace(plan, rules=wanted.rules, title=wanted.title, deal=None), game.preferences.saved_table
        )
        self._level = level

    def leave(self) -> None:
        """For good, and back to playing alone."""
        self.side.close(for_good=True)
        self.game.talk.say(self.game.words(words.YOU_CLOSED if self.is_host else words.YOU_LEFT))
        self._break_up()
        tables.play_alone(self.game)

    def close(self) -> None:
        self.side.close()

    def tell(self, news: News) -> None:
        game, what = self.game, news.what
        if game.over:
            return
        message = words.news(game.wording, what, news.name, news.text)
        if what is Happening.SAID:
            self.chat.append(message.text)
        if not (what is Happening.SAID and self.chat_muted):
            game.talk.answer(message, public=True)
        if what in _CODES and not self.side.starting and not self.match:
            game.talk.say(*filter(None, [game.words(words.HOW_TO_JOIN)]))
        elif what is Happening.SEATED:
            self._welcome()
        elif self.match:
            self.match.follow(news)

    def sit(self, table: Table, told: int | None) -> None:
        if self.game.over:
            return
        self._tell_rules(table.setup, only_if_changed=True)
        if told is None:
            tables.begin(self.game, table)
        else:
            tables.take_up(self.game, Resumed(table, told))

    def ended(self, why: Happening) -> None:
        game = self.game
        if game.over:
            return
        if self.match and game.match is self.match:
            self.match.catch_up()
        game.talk.announce(replace(words.news(game.wording, why), alert=True))
        self._break_up()
        if game.matches:
            game.screen.retell()
        elif why is Happening.DAMAGED:
            tables.play_alone(game)
        elif game.terminal:
            game.open(WaitingRoom(game))
        else:
            game.over, game.failed = True, why not in _ORDINARY_ENDS

    def _break_up(self) -> None:
        self.game.friends = None
        self.game.close_all()
        if self.match:
            self.game.matches = []
            self.game.lobby.stand_up()

    def _welcome(self) -> None:
        game, side = self.game, self.side
        if side.roster and side.roster.you != game.settings.name:
            game.talk.answer(game.words(words.RENAMED, name=side.roster.you), public=True)
        if side.plan:
            self._tell_rules(side.plan, only_if_changed=False)
        if side.roster and side.roster.awaited:
            game.talk.say(words.AWAITED(count=side.roster.awaited))

    def _tell_rules(self, setup: Setup, *, only_if_changed: bool) -> None:
        told, self._rules_told = self._rules_told, setup
        if isinstance(self.side, Guest) and (not only_if_changed or (told and told.rules != setup.rules)):
            self.game.talk.answer(*map(Message, rules.in_force(self.game.wording, setup)), public=True)
