"""The screen before the deal, while friends gather, and after a table has closed."""

from typing import Protocol

from ce_audio.client import tables
from ce_audio.client.dialogs.menu import present
from ce_audio.client.game import Game
from ce_audio.client.state import Asks, Item, Key, ScreenState, Waiting, command_item
from ce_audio.client.table_screen import Order, TableScreen
from ce_audio.commands.parse import Request
from ce_audio.engine import MIN_SEATS
from ce_audio.narration import friends as words
from ce_audio.narration import menus, phones, refusals, rules
from ce_audio.narration.club import LINK, LOBBY
from ce_audio.narration.message import About, Message
from ce_audio.narration.nouns import all_of
from ce_audio.narration.phrase import sentences
from ce_audio.network.membership import Membership
from ce_audio.network.protocol import Roster
from ce_audio.options.happenings import Presence

from .venue import came_by_lobby


class Gathering(Protocol):
    def follow_settings(self) -> None: ...

    def give_out_codes(self) -> bool: ...


class WaitingRoom(TableScreen):
    def __init__(self, game: Game, member: Membership | None, friends: Gathering | None = None) -> None:
        super().__init__(game)
        self.id = "waiting-room" if member else "no-table"
        self._member = member
        self._friends = friends
        self._news_due = bool(member and not member.joining)
        """What the table waits for is told once it has answered."""

    @property
    def busy(self) -> bool:
        return bool(self._member and self._member.busy)

    def enter(self, *, silently: bool = False) -> None:
        self.game.dialogs.clear()
        self.game.tables = [*(each for each in self.game.tables if not isinstance(each, WaitingRoom)), self]
        if not (silently or self._news_due):
            self.retell()

    def state(self) -> ScreenState:
        items, prompt = [command_item(menus.MAIN(), "menu")], sentences(*self._lines())
        if came_by_lobby(self.game):
            items = [*self._deal_items(), *items, command_item(LOBBY(), "lobby")]
        return ScreenState(
            self.id, Asks.NOTHING, words.FRIENDS(), prompt, items, waiting=self._waiting(), keys=tuple(Key)
        )

    def catch_up(self) -> None:
        if not self._friends:
            return
        self._friends.follow_settings()
        if (
            self._news_due
            and (member := self._member)
            and member.connected
            and member.roster
            and not self.busy
        ):
            self._news_due = False
            if self._friends.give_out_codes():
                return
            # Otherwise the deal is on its way.
            if member.is_host or member.roster.expected or member.roster.awaited or member.roster.dealt:
                self.retell()

    def retell(self) -> None:
        self.talk.say(*(Message(line, event=About.WAITING) for line in self._lines()))

    def help(self) -> None:
        if self._member:
            typed = sentences(words.HELP_HOST() if self._member.is_host else "", words.HELP_TALK())
            self.talk.say(Message(sentences(typed, words.HELP_MENU()), without_keys=typed))
        self.retell()

    def obey(self, order: Order) -> None:
        game, member = self.game, self._member
        if not isinstance(order, Request):
            raise game.refused(words.NOT_DEALT)
        if order.command.name in ("new", "back") and not member:
            tables.play_alone(game)
        elif order.command.name == "rules" and member and member.plan:
            present(game, menus.RULES_IN_FORCE(), rules.in_force(game.wording, member.plan))
        elif order.command.name == "repeat":
            self.retell()
        elif order.command.name == "new" and member and member.is_host:
            game.do("start")
        else:
            game.obey(order)

    def press(self, key: Key) -> None:
        if key in (Key.ENTER, Key.SPACE):
            self.retell()
        elif key is Key.BACKSPACE:
            raise self.game.refused(refusals.NO_SUCH_KEY)
        elif key is not Key.ESCAPE:
            self.game.do("menu")

    def _deal_items(self) -> list[Item]:
        """At a club, any player may deal while the host is away."""
        member = self._member
        if not (member and member.connected and member.plan and (roster := member.roster)):
            return []
        here = [each for each in roster.players if each.presence not in (Presence.AWAY, Presence.EXPECTED)]
        may_deal = roster.host or not any(each.host for each in here)
        enough = len(here) + len(member.plan.levels) >= MIN_SEATS
        return [Item("deal", words.DEAL_NOW(), "new")] if may_deal and enough else []

    def _waiting(self) -> Waiting | None:
        if not (member := self._member):
            return None
        if not (member.connected and member.roster):
            if member.calling and member.will_host:
                return Waiting.CODES
            return Waiting.SEAT if member.joining or member.calling else Waiting.ABSENTEE
        return Waiting.CODES if member.roster.getting_codes else Waiting.DEAL

    def _lines(self) -> list[str]:
        say, member = self.game.words, self._member
        if member is None:
            return [say(words.NO_TABLE)]
        if not (member.connected and (roster := member.roster)):
            return [say(words.JOINING) if member.joining else waiting_for_host(self.game, member)]
        if member.held:
            return [say(words.NEWS[member.held])]
        absent = [each.name for each in roster.players if each.presence in (Presence.AWAY, Presence.EXPECTED)]
        waiting = [say(words.WAITING_FOR, names=all_of(absent))] if absent else []
        if not roster.host:
            return waiting or [say(words.WAITING_FOR_DEAL)]
        if roster.getting_codes:
            return [say(words.GETTING_CODE)]
        codes = [
            *words.code_lines(self.game.wording, roster.codes, digits=False),
            *phone_lines(self.game, roster),
            *(link_lines(self.game, roster) if came_by_lobby(self.game) else []),
        ]
        return [*waiting, *(codes or [say(words.START_WITHOUT if absent else words.READY_TO_START)])]


def phone_lines(game: Game, roster: Roster) -> list[str]:
    """A player who is awaited with no code is a phone."""
    awaited = roster.awaited > sum(not (each.onlooker or each.name) for each in roster.codes)
    invitation = game.equipment.phones and game.equipment.phones.invitation
    return [phones.invitation(*invitation)] if invitation and awaited and roster.host else []


def link_lines(game: Game, roster: Roster) -> list[str]:
    """At a club, a players' code is also a link."""
    club, codes = game.equipment.club, [each.digits for each in roster.codes if not each.onlooker]
    return [LINK(link=club.link(codes[0]))] if club and len(set(codes)) == 1 else []


def waiting_for_host(game: Game, member: Membership) -> str:
    return sentences(game.words(words.WAITING_FOR_HOST), "" if member.calling else game.words(words.OR_ALONE))
