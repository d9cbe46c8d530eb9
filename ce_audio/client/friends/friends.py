"""The friends whom this person is playing with: tells their news, and keeps their chat."""

from collections import deque
from contextlib import suppress
from dataclasses import replace

from ce_audio.client import tables
from ce_audio.client.game import Game
from ce_audio.client.match.viewpoint import Viewpoint
from ce_audio.engine import MatchEnded
from ce_audio.narration import friends as words
from ce_audio.narration import results, rules
from ce_audio.narration.message import About, Cue, Message
from ce_audio.network.chat import MOST_KEPT
from ce_audio.network.membership import Membership
from ce_audio.network.protocol import Deal, Order, Roster, Terms
from ce_audio.network.seating import count_seats
from ce_audio.network.state import StandIn
from ce_audio.options.friends import MOST_ONLOOKERS
from ce_audio.options.happenings import Happening, code_news
from ce_audio.options.names import seat_names
from ce_audio.options.problems import BadInput, Problem
from ce_audio.options.settings import TABLE_SETTINGS
from ce_audio.options.setup import Setup
from ce_audio.table.interface import Table

from .match import FriendsMatch
from .room import WaitingRoom
from .venue import came_by_lobby, go_home

MISSED_CHATS_TOLD = 20
_NOT_PASSED_ON = (Happening.TOO_MUCH_CHAT, Happening.YOU_ARE_MUTED)
_CODES = (Happening.CODE, Happening.ONLOOKER_CODE)


class Friends:
    def __init__(self, game: Game, member: Membership) -> None:
        self.game = game
        self.member = member
        self.match: FriendsMatch | None = None
        self.chat: deque[str] = deque(maxlen=MOST_KEPT)
        self.chat_muted = False
        self.computers: int | None = None
        self._level = game.settings.level
        self._settings = game.settings
        self._rules_told: Setup | None = None
        self._rules_just_told = self._name_told = self._lost = False
        self._chats_untold = 0

    @property
    def plan(self) -> Setup | None:
        return self.member.plan

    @property
    def is_host(self) -> bool:
        return self.member.is_host

    def table(self, *, as_host: bool = False) -> tuple[Roster, Setup]:
        """Who is there, and what they play. Raises `Refused` if the table cannot be asked."""
        member = self.member
        if as_host and not member.is_host:
            raise self.game.refused(words.HOST_ONLY)
        if not (member.connected and member.roster and member.plan):
            raise self.game.refused(words.WAITING_FOR_HOST)
        return member.roster, member.plan

    def order(self, what: str, name: str = "", *, as_host: bool = True) -> None:
        """`what` is the English name of a command."""
        roster, plan = self.table(as_host=as_host)
        onlookers = sum(each.onlooker for each in roster.people) + sum(each.onlooker for each in roster.codes)
        if what == "start":
            count_seats(plan, len(roster.players) - len(roster.expected))
        elif what == "invite" and not name:
            count_seats(plan, len(roster.players) + roster.awaited + 1)
        elif what == "invite onlooker" and onlookers >= MOST_ONLOOKERS:
            raise BadInput(Problem.TOO_MANY_ONLOOKERS, limit=MOST_ONLOOKERS)
        self.member.send(Order(what, name))

    def say(self, text: str) -> None:
        if not self.member.connected:
            raise self.game.refused(words.NOT_SENT)
        self.member.say(text)
        self.chat.append(self.game.words(words.YOU_SAY, text=text))
        self.game.talk.answer(self.chat[-1], public=True)

    def deal(self, wanted: Setup) -> None:
        """A new match by these rules, for the same friends. From a guest it is only a wish."""
        roster, plan = self.table()
        if roster.host:
            plan = self._planned(wanted, len(roster.players) - len(roster.expected))
        else:
            self.game.talk.answer(self.game.words(words.REMATCH_ASKED), public=True)
        self.member.send(Deal(Terms.of(plan)))

    def follow_settings(self) -> None:
        """While friends gather, the host's changes apply to the match that is about to be dealt."""
        game, before, self._settings = self.game, self._settings, self.game.settings
        changed = before is not game.settings and game.preferences.changed_since_deal & TABLE_SETTINGS.keys()
        if changed and self.is_host and self.member.connected:
            roster, _ = self.table()
            with suppress(BadInput):
                plan = self._planned(tables.next_table(game), len(roster.players) + roster.awaited)
                self.member.send(Deal(Terms.of(plan), now=False))

    def give_out_codes(self) -> bool:
        """A club has its codes ready, and in the relay's place they are told as the relay's would be."""
        game, roster = self.game, self.member.roster
        if came_by_lobby(game) or not (game.equipment.club and roster and roster.codes):
            return False
        game.talk.say(Message(game.words(words.GETTING_CODE), event=About.WAITING))
        if game.settings.name not in ("", roster.you):
            game.talk.answer(game.words(words.RENAMED, name=roster.you), public=True)
        for code in dict.fromkeys(roster.codes):
            game.talk.answer(
                words.news(game.wording, code_news(code.onlooker, ""), "", code.digits), public=True
            )
        self._tell_how_to_join(roster)
        return True

    def wake(self) -> None:
        member = self.member
        if member.connected and member.roster and member.roster.stand_in == StandIn.SILENT:
            member.send(Order("here"))

    @property
    def leaving_closes(self) -> bool:
        """At a club, the table passes to another member instead."""
        return self.is_host and not self.game.equipment.club

    def leave(self, *, closed: bool = False) -> None:
        """For good, and back to playing alone, or to the lobby."""
        self.member.leave()
        self.game.talk.say(
            self.game.words(words.YOU_CLOSED if closed or self.leaving_closes else words.YOU_LEFT)
        )
        if self.member.state.left and not self.game.equipment.club:
            self.game.talk.say(self.game.words(words.HOST_TOLD_LATER))
        self._break_up()
        if self.game.equipment.club:
            self.game.do("lobby")
        else:
            tables.play_alone(self.game)

    def close_table(self) -> None:
        if not self.leaving_closes:
            self.order("close table")
        self.leave(closed=True)

    def stand_up(self) -> None:
        """With the place kept."""
        self.game.talk.say(self.game.words(words.YOU_LEFT if self.member.joining else words.PLACE_KEPT))
        self.member.close()
        self._break_up()

    def step_out(self) -> None:
        """Back to playing alone, with the place kept. Someone who was waiting for the host hears of their coming."""

        def host_came() -> None:
            with game.acting():
                told = game.words(words.HOST_CAME, table=member.state.name or member.id)
                game.talk.announce(Message(told, (Cue.ARRIVAL,), alert=True, event="host-came"))

        game, member, network = self.game, self.member, self.game.equipment.network
        waited = not (member.connected or member.joining)
        self.stand_up()
        if waited and network:
            network.tables().watch(member, host_came)
        tables.play_alone(game)

    def close(self) -> None:
        self.member.close()

    def tell(self, what: Happening, name: str = "", text: str = "") -> None:
        game, roster = self.game, self.member.roster
        self._lost = self._lost or what is Happening.HOST_AWAY
        if game.over:
            return
        with game.acting():
            message = words.news(game.wording, what, name, text)
            if what is Happening.SAID:
                self.chat.append(message.text)
                self._chats_untold -= 1
                if self.chat_muted or self._chats_untold >= 0:
                    return
            elif what in _NOT_PASSED_ON and (own := game.words(words.YOU_SAY, text=text)) in self.chat:
                self.chat.remove(own)
            game.talk.answer(message, public=True)
            if what is Happening.NUDGED:
                game.calling = True
            if what in _CODES and roster and not roster.getting_codes and not self.match:
                self._tell_how_to_join(roster)
            elif self.match:
                self.match.follow(what, name)

    def welcomed(self, *, joined: bool, chats: int) -> None:
        game, member, (roster, plan) = self.game, self.member, self.table()
        # At a club, even the host can lose the table for a while.
        waited = self._lost or bool(game.equipment.club and self.match)
        if not roster.host or (waited and not joined):
            self.tell(Happening.SEATED if joined else Happening.HOST_BACK, member.state.host)
        self._lost = False
        self._chats_untold = chats - MISSED_CHATS_TOLD
        with game.acting():
            if joined:
                if roster.you != game.settings.name:
                    game.talk.answer(game.words(words.RENAMED, name=roster.you), public=True)
                self._tell_name(roster)
                self._tell_rules(plan)
                game.talk.say(*[words.AWAITED(count=roster.awaited)] * bool(roster.awaited))
            if self._chats_untold > 0:
                game.talk.say(words.EARLIER_CHAT(count=self._chats_untold))
        if not (roster.hints or roster.host):
            self.tell(Happening.HINTS_OFF)
        if member.held:
            self.tell(member.held)

    def sit(self, table: Table, told: int | None, *, practice: bool, new_rules: bool) -> None:
        def screen(game: Game, viewpoint: Viewpoint) -> FriendsMatch:
            self.match = FriendsMatch(self.member, game, viewpoint)
            return self.match

        game, setup = self.game, table.setup
        if game.over:
            return
        if practice and not self.is_host:
            self.tell(Happening.PRACTICE)
        with game.acting():
            changed = self._rules_told.rules != setup.rules if self._rules_told else new_rules
            if changed and not self.is_host:
                self._tell_rules(setup)
            if not game.saved_matches.with_friends:
                game.saved_matches.stand_up()
            if not setup.here and self._rules_just_told and (roster := self.member.roster):
                own = [(each.name, each.presence) for each in roster.people if each.name == roster.you]
                game.talk.say(words.who(own, roster.you))
            if told is None:
                tables.begin(game, table, screen, name_rules=not self._rules_just_told)
            else:
                tables.take_up(game, table, told, screen)
            self._rules_told, self._rules_just_told = setup, False

    def stand(self) -> None:
        self.match, self.game.tables = None, []
        WaitingRoom(self.game, self.member, self).enter(silently=True)

    def missed(self, table: Table) -> None:
        game, viewpoint = self.game, Viewpoint(table, table.setup.here)
        if isinstance(end := (last := viewpoint.untold()[-1]).events[-1], MatchEnded):
            with game.acting():
                wording = viewpoint.wording(game.wording)
                result = replace(results.match_result(wording, end.winners), event="missed-result")
                game.talk.announce(game.words(words.MISSED), result, results.score_line(wording, last.view))

    def ended(self, why: Happening) -> None:
        game = self.game
        if game.over:
            return
        with game.acting():
            if self.match and game.tables[-1] is self.match:
                self.match.catch_up()
            game.talk.announce(replace(words.news(game.wording, why), alert=True))
            self._break_up()
            if game.equipment.club:
                game.do("lobby")
            elif game.tables:
                tables.play_alone(game)
            else:
                WaitingRoom(game, None).enter()

    def _planned(self, wanted: Setup, people: int) -> Setup:
        """With the table's own computer players, unless the host has asked for others. Raises `BadInput`."""
        (_, plan), level = self.table(), self.game.settings.level
        computers = len(plan.levels) if self.computers is None else self.computers
        same = (computers, level) == (len(plan.levels), self._level)
        levels = plan.levels if same else (level,) * computers
        seats = count_seats(replace(wanted, levels=levels), people)
        self._level = level
        names = seat_names([*[""] * people, *plan.names[plan.people :] * same], people, seats)
        return replace(wanted, names=names, levels=levels)

    def _break_up(self) -> None:
        self.game.friends = None
        go_home(self.game)
        self.game.dialogs.clear()
        self.game.tables = [table for table in self.game.tables[:1] if not isinstance(table, WaitingRoom)]
        if self.game.saved_matches.with_friends:
            self.game.tables = []
            self.game.saved_matches.stand_up()
        elif self.match:
            self.game.tables = []

    def _tell_how_to_join(self, roster: Roster) -> None:
        self.game.talk.say(*filter(None, [self.game.words(words.HOW_TO_JOIN)]))
        self._tell_name(roster)

    def _tell_name(self, roster: Roster) -> None:
        if not self._name_told:
            self._name_told = True
            self.game.talk.say(*filter(None, [self.game.words(words.TABLE_IS_KEPT, name=roster.table)]))

    def _tell_rules(self, setup: Setup) -> None:
        self._rules_told, self._rules_just_told = setup, True
        self.game.talk.answer(*map(Message, rules.in_force(self.game.wording, setup)), public=True)
