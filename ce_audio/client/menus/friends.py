"""Hosting, joining, and all that can be done at a table with friends."""

from collections.abc import Callable, Sequence
from functools import partial

from ce_audio.client import tables
from ce_audio.client.game import Game
from ce_audio.client.handlers import friends as run
from ce_audio.client.handlers.matches import leave_for
from ce_audio.client.screens.menu import Menu
from ce_audio.client.screens.screen import Item
from ce_audio.engine import MAX_SEATS
from ce_audio.narration import friends as words
from ce_audio.narration import menus, rules, settings
from ce_audio.narration.phrase import Text
from ce_audio.options.values import Value

from .choosing import Chooser
from .settings import chooser, settings_menu


def friends_menu(game: Game) -> None:
    game.open(Menu(game, words.FRIENDS, partial(_items, game)))


def table_menu(game: Game) -> None:
    """Sets up a first match with friends, or the host's next."""
    from .new_match import change_table
    from .rules import rules_menu

    company = game.friends
    counts = {words.GUESTS: 1, words.COMPUTER_PLAYERS: 0}
    if company:
        present = len(company.require_host().plan.levels)
        counts = {words.COMPUTER_PLAYERS: present if company.computers is None else company.computers}

    def start() -> None:
        if not company:
            run.host(game, *counts.values())
            return
        company.computers = counts[words.COMPUTER_PLAYERS]
        if company.match:
            leave_for(game, tables.next_table(game))
        else:
            company.deal(tables.next_table(game))

    def count(label: Text) -> Item:
        def use(value: Value) -> Sequence[str]:
            counts[label] = int(value or 0)
            return ()

        choices = range(1, MAX_SEATS) if label is words.GUESTS else range(MAX_SEATS - 1)
        return Chooser(game, label(), counts[label], choices, str, use).item()

    def items() -> list[Item]:
        level = chooser(
            game, "level", game.settings.level, lambda value: change_table(game, {"level": value})
        )
        return [
            Item(menus.START() if company else words.GET_CODES(), start),
            *map(count, counts),
            Item(
                settings.label("rules"), partial(rules_menu, game), rules.rules_name(tables.next_table(game))
            ),
            level.item(),
        ]

    game.open(Menu(game, menus.NEW_MATCH if company else words.HOST, items))


def _items(game: Game) -> list[Item]:
    def item(label: Text, handler: Callable[[Game], None]) -> Item:
        def choose() -> None:
            # What follows is heard at the table, so the keys go back to it.
            while isinstance(game.screen, Menu):
                game.close()
            handler(game)

        return Item(label(), choose)

    company = game.friends
    # Without a match there is no main menu above this one.
    at_a_match = bool(company.match if company else game.matches)
    ends = (
        []
        if at_a_match
        else [Item(menus.SETTINGS(), partial(settings_menu, game)), Item(menus.QUIT(), game.quit)]
    )
    if not company:
        alone = [] if at_a_match else [item(words.PLAY_ALONE, tables.play_alone)]
        return [Item(words.HOST(), partial(table_menu, game)), item(words.JOIN, run.join), *alone, *ends]
    items = [
        item(words.SAY, run.say),
        item(words.WHO, run.who),
        item(words.CHAT, run.chat),
        item(words.UNMUTE_CHAT, run.unmute_chat)
        if company.chat_muted
        else item(words.MUTE_CHAT, run.mute_chat),
    ]
    if company.is_host:
        items += [
            item(words.CODES, run.code),
            item(words.STAND_IN, run.stand_in) if company.match else item(words.DEAL_NOW, run.start),
            item(words.INVITE, run.invite),
            item(words.INVITE_ONLOOKER, run.invite_onlooker),
            item(words.REMOVE, run.remove),
            item(words.HINTS_OFF, run.hints_off)
            if company.side.party.hints
            else item(words.HINTS_ON, run.hints_on),
        ]
    return [*items, item(words.LEAVE, run.leave), *ends]
