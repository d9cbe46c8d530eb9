"""Hosting, joining, and all that can be done at a table with friends."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ce_audio.client import tables
from ce_audio.client.dialogs.menu import Menu
from ce_audio.client.friends.finding import friends_of, own_tables
from ce_audio.client.friends.finding import table_item as saved_table_item
from ce_audio.client.game import Game
from ce_audio.client.match.screen import MatchScreen
from ce_audio.client.state import Field, Item, command_item, field_item
from ce_audio.engine import MAX_SEATS
from ce_audio.narration import club, menus, phones, refusals
from ce_audio.narration import friends as words
from ce_audio.narration.phrase import Text
from ce_audio.narration.settings import value_name
from ce_audio.options.friends import TURN_LIMITS, TURN_MINUTES, read_table_name
from ce_audio.options.values import Value

from .new_match import rules_item, table_item


def friends_menu(game: Game) -> Menu:
    return Menu(game, "friends", words.FRIENDS, partial(_items, game))


def table_menu(game: Game) -> Menu:
    """Sets up a first match with friends, or the host's next."""
    if not game.equipment.network:
        raise game.refused(refusals.NOT_HERE)
    friends = friends_of(game)
    counts = {"guests": 1, "computers": 0}
    named, opening = {"table": ""}, {"open": 0, "timed": TURN_MINUTES}
    if friends:
        present = len(friends.table(as_host=True)[1].levels)
        counts = {"computers": present if friends.computers is None else friends.computers}

    def start() -> None:
        if not friends:
            from ce_audio.client.friends import starting

            starting.host_from_here(
                game,
                counts["guests"],
                counts["computers"],
                name=named["table"],
                open=bool(opening["open"]),
                turn_minutes=opening["open"] and opening["timed"],
            )
            return
        friends.computers = counts["computers"]
        tables.leave_for(game, tables.next_table(game))

    def count(id: str) -> Item:
        def use(value: Value) -> Sequence[str]:
            counts[id] = int(value or 0)
            return ()

        guests = id == "guests"
        field = Field(counts[id], range(1, MAX_SEATS) if guests else range(MAX_SEATS - 1), str, use)
        return field_item(id, (words.GUESTS if guests else words.COMPUTER_PLAYERS)(), field)

    def name() -> Item:
        def use(value: Value) -> Sequence[str]:
            named["table"] = str(value)
            return ()

        field = Field(named["table"], (), partial(value_name, "name"), use, read_table_name)
        return field_item("table-name", words.TABLE_NAME(), field)

    def at_club() -> list[Item]:
        def use(id: str, value: Value) -> Sequence[str]:
            opening[id] = int(value or 0)
            return ()

        def minutes(count: Value) -> str:
            return club.MINUTES_A_TURN(count=count) if count else on_or_off(False)

        on_or_off = partial(value_name, "cues")
        open = Field(bool(opening["open"]), (True, False), on_or_off, partial(use, "open"))
        limit = Field(opening["timed"], TURN_LIMITS, minutes, partial(use, "timed"))
        items = [field_item("open", club.OPEN_TO_ALL(), open), field_item("timed", club.TURN_LIMIT(), limit)]
        return items if opening["open"] else items[:1]

    def items() -> list[Item]:
        return [
            Item("start", menus.START() if friends else words.GET_CODES(), start),
            *map(count, counts),
            rules_item(tables.next_table(game)),
            table_item(game, "level", game.settings.level),
            *([] if friends else [name()]),
            *(at_club() if game.equipment.club and not friends else []),
        ]

    return Menu(game, "host", menus.NEW_MATCH if friends else words.HOST, items)


def _items(game: Game) -> list[Item]:
    def item(label: Text, command: str) -> Item:
        return replace(command_item(label(), command), closes=True)

    friends = friends_of(game)
    # Without a match there is no main menu above this one.
    at_a_match = isinstance(game.tables[-1], MatchScreen)
    ends = [] if at_a_match else [command_item(menus.SETTINGS(), "menu settings"), item(menus.QUIT, "quit")]
    if not friends:
        alone = [] if at_a_match else [item(words.PLAY_ALONE, "alone")]
        saved = map(saved_table_item, own_tables(game))
        return [
            item(club.LOBBY, "lobby"),
            *saved,
            command_item(words.HOST(), "menu host"),
            item(words.JOIN, "join"),
            item(phones.INVITE, "invite phone"),
            *alone,
            *ends,
        ]
    roster = friends.member.roster
    items = [
        item(words.SAY, "say"),
        item(words.WHO, "who"),
        item(words.STANDINGS_ITEM, "standings"),
        item(words.CHAT, "chat"),
        item(words.UNMUTE_CHAT, "unmute chat") if friends.chat_muted else item(words.MUTE_CHAT, "mute chat"),
        item(words.NUDGE, "nudge"),
        item(words.HERE, "here") if roster and roster.stand_in else item(words.AWAY, "away"),
        *([item(words.STAND_IN, "stand in")] if at_a_match else []),
    ]
    if friends.is_host:
        items += [
            *([] if at_a_match else [item(words.DEAL_NOW, "start")]),
            item(words.CODES, "code"),
            item(words.INVITE, "invite"),
            item(phones.INVITE, "invite phone"),
            item(words.INVITE_ONLOOKER, "invite onlooker"),
            item(words.REMOVE, "remove"),
            item(words.HINTS_OFF, "hints off")
            if friends.member.state.hints
            else item(words.HINTS_ON, "hints on"),
            item(words.RENAME, "rename table"),
        ]
        if game.equipment.club:
            opening = Item(
                "open-table", club.OPEN_OR_PRIVATE(), partial(friends.order, "open table"), closes=True
            )
            items += [item(club.MUTE, "mute guest"), opening]
    return [
        *items,
        item(club.BLOCK, "block"),
        item(words.MOVE_SEAT, "move seat"),
        item(club.LOBBY, "lobby"),
        item(words.PLAY_ALONE, "alone"),
        *([] if friends.leaving_closes else [item(words.LEAVE, "leave")]),
        *([item(words.CLOSE, "close table")] if friends.is_host else []),
        *ends,
    ]
