"""The friends whom this person is playing with: tells their news, and keeps their chat."""

from collections import deque
from dataclasses import replace

from ce_audio.client import tables
from ce_audio.client.game import Game
from ce_audio.client.match.viewpoint import Viewpoint
from ce_audio.narration import friends as words
from ce_audio.narration import rules
from ce_audio.narration.message import Message
from ce_audio.network.membership import Membership
from ce_audio.network.protocol import Deal, Order, Orders, Roster, Say, Terms
from ce_audio.network.seating import count_seats
from ce_audio.options.friends import MOST_ONLOOKERS
from ce_audio.options.happenings import Happening
from ce_audio.options.names import seat_names
from ce_audio.options.problems import BadInput, Problem
from ce_audio.options.setup import Setup
from ce_audio.table.interface import Table

from .match import FriendsMatch
from .room import WaitingRoom

KEPT_CHATS = 200
_CODES = (Happening.CODE, Happening.ONLOOKER_CODE)


class Friends:
    def __init__(self, game: Game, member: Membership) -> None:
        self.game = game
        self.member = member
        self.match: FriendsMatch | None = None
        self.chat: deque[str] = deque(maxlen=KEPT_CHATS)
        self.chat_muted = False
        self.computers: int | None = None
        self._level = game.settings.level
        self._rules_told: Setup | None = None

    def table(self, *, as_host: bool = False) -> tuple[Roster, Setup]:
        """Who is there, and what they play. Raises `Refused` if the table cannot be asked."""
        member = self.member
        if as_host and not member.is_host:
            raise self.game.refused(words.HOST_ONLY)
        if not (member.connected and member.roster and member.plan):
            raise self.game.refused(words.WAITING_FOR_HOST)
        return member.roster, member.plan

    def order(self, what: Orders, name: str = "") -> None:
        roster, plan = self.table(as_host=True)
        if what in ("start", "invite"):
            count_seats(plan, roster.players + (roster.awaited + 1) * (what == "invite"))
        elif what == "invite onlooker" and roster.onlookers >= MOST_ONLOOKERS:
            raise BadInput(Problem.TOO_MANY_ONLOOKERS, limit=MOST_ONLOOKERS)
        self.member.send(Order(what, name))

    def say(self, text: str) -> None:
        if not self.member.connected:
            raise self.game.refused(words.NOT_SENT)
        self.member.send(Say(text))
        self.chat.append(self.game.words(words.YOU_SAY, text=text))
        self.game.talk.answer(self.chat[-1], public=True)

    def deal(self, wanted: Setup) -> None:
        """A new match by these rules, for the same friends. From a guest it is only a wish."""
        game, (roster, plan), level = self.game, self.table(), self.game.settings.level
        computers = len(plan.levels) if self.computers is None else self.computers
        if not roster.host:
            game.talk.answer(game.words(words.REMATCH_ASKED), public=True)
        else:
            same = (computers, level) == (len(plan.levels), self._level)
            levels, people = plan.levels if same else (level,) * computers, roster.players
            seats = count_seats(replace(wanted, levels=levels), people)
            names = seat_names([*[""] * people, *plan.names[plan.people :] * same], people, seats)
            plan, self._level = replace(wanted, names=names, levels=levels), level
        self.member.send(Deal(Terms.of(plan)))

    def leave(self) -> None:
        """For good, and back to playing alone."""
        self.member.close(for_good=True)
        self.game.talk.say(self.game.words(words.YOU_CLOSED if self.member.is_host else words.YOU_LEFT))
        self._break_up()
        tables.play_alone(self.game)

    def close(self) -> None:
        self.member.close()

    def tell(self, what: Happening, name: str = "", text: str = "") -> None:
        game, roster = self.game, self.member.roster
        if game.over:
            return
        with game.acting():
            message = words.news(game.wording, what, name, text)
            if what is Happening.SAID:
                self.chat.append(message.text)
            if not (what is Happening.SAID and self.chat_muted):
                game.talk.answer(message, public=True)
            if what in _CODES and roster and not roster.getting_codes and not self.match:
                game.talk.say(*filter(None, [game.words(words.HOW_TO_JOIN)]))
            elif self.match:
                self.match.follow(what, name)

    def welcomed(self, *, joined: bool) -> None:
        game, (roster, plan) = self.game, self.table()
        if not roster.host:
            self.tell(Happening.SEATED if joined else Happening.HOST_BACK, roster.people[0].name)
        with game.acting():
            if joined:
                if roster.you != game.settings.name:
                    game.talk.answer(game.words(words.RENAMED, name=roster.you), public=True)
                self._tell_rules(plan)
                game.talk.say(*[words.AWAITED(count=roster.awaited)] * bool(roster.awaited))
            elif roster.host and not self.member.busy:
                game.screen.retell()
        if not (roster.hints or roster.host):
            self.tell(Happening.HINTS_OFF)

    def sit(self, table: Table, told: int | None) -> None:
        def screen(game: Game, viewpoint: Viewpoint) -> FriendsMatch:
            self.match = FriendsMatch(self.member, game, viewpoint)
            return self.match

        if self.game.over:
            return
        with self.game.acting():
            if self._rules_told and self._rules_told.rules != table.setup.rules and not self.member.is_host:
                self._tell_rules(table.setup)
            self._rules_told = table.setup
            if told is None:
                tables.begin(self.game, table, screen)
            else:
                tables.take_up(self.game, table, told, screen)

    def ended(self, why: Happening) -> None:
        game = self.game
        if game.over:
            return
        with game.acting():
            if self.match and game.tables[-1] is self.match:
                self.match.catch_up()
            game.talk.announce(replace(words.news(game.wording, why), alert=True))
            self._break_up()
            if game.tables:
                tables.play_alone(game)
            else:
                WaitingRoom(game, None).enter()

    def _break_up(self) -> None:
        self.game.friends = None
        self.game.dialogs.clear()
        self.game.tables = [table for table in self.game.tables[:1] if not isinstance(table, WaitingRoom)]
        if self.game.saved_matches.with_friends:
            self.game.tables = []
            self.game.saved_matches.stand_up()

    def _tell_rules(self, setup: Setup) -> None:
        self._rules_told = setup
        self.game.talk.answer(*map(Message, rules.in_force(self.game.wording, setup)), public=True)
