"""The friends whom this person is playing with: tells their news, and keeps their chat."""

from collections import deque
from dataclasses import replace

from ce_audio.client import tables
from ce_audio.client.game import Game
from ce_audio.client.match.viewpoint import Viewpoint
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

from .match import FriendsMatch
from .room import WaitingRoom, code_lines

KEPT_CHATS = 200
_CODES = (Happening.CODE, Happening.ONLOOKER_CODE)


class Friends:
    def __init__(self, game: Game) -> None:
        self.side: Host | Guest
        self.match: FriendsMatch | None = None
        self.chat: deque[str] = deque(maxlen=KEPT_CHATS)
        self.chat_muted = False
        self.computers: int | None = None
        self.game = game
        self._level = game.settings.level
        self._rules_told: Setup | None = None

    @property
    def is_host(self) -> bool:
        return isinstance(self.side, Host)

    @property
    def reaches_table(self) -> bool:
        return isinstance(self.side, Host) or self.side.host_present

    def screen(self, game: Game, viewpoint: Viewpoint) -> FriendsMatch:
        self.match = FriendsMatch(self.side, game, viewpoint)
        return self.match

    def codes(self, *, digits: bool) -> list[str]:
        return code_lines(self.game.wording, self.require_host(), digits=digits)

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
        with self.game.acting():
            self._tell(news)

    def _tell(self, news: News) -> None:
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
        with self.game.acting():
            self._tell_rules(table.setup, only_if_changed=True)
            if told is None:
                tables.begin(self.game, table, self.screen)
            else:
                tables.take_up(self.game, table, told, self.screen)

    def ended(self, why: Happening) -> None:
        game = self.game
        if game.over:
            return
        with game.acting():
            if self.match and game.tables[-1] is self.match:
                self.match.catch_up()
            game.talk.announce(replace(words.news(game.wording, why), alert=True))
            self._break_up()
            if game.tables or why is Happening.DAMAGED:
                tables.play_alone(game)
            else:
                WaitingRoom(game, None).enter()

    def _break_up(self) -> None:
        self.game.friends = None
        self.game.dialogs.clear()
        self.game.tables = [table for table in self.game.tables[:1] if not isinstance(table, WaitingRoom)]
        if self.match:
            self.game.tables = []
            self.game.saved_matches.stand_up()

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
