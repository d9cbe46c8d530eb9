"""Sets up a new match. It starts from the present table, and each change saves the whole table."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ce_audio.client import tables
from ce_audio.client.changes import change_table
from ce_audio.client.dialogs.menu import Menu
from ce_audio.client.game import Game
from ce_audio.client.state import Field, Item, field_item
from ce_audio.narration import menus, rules
from ce_audio.narration import settings as words
from ce_audio.narration.wording import YOU, computer_name
from ce_audio.options import names
from ce_audio.options.levels import LEVEL
from ce_audio.options.settings import PLAYER_SETTINGS
from ce_audio.options.setup import Setup, settings_for
from ce_audio.options.values import Value

from .settings import setting_field


def new_match_menu(game: Game) -> Menu:
    return Menu(game, "new-match", menus.NEW_MATCH, partial(_items, game))


def table_field(game: Game, name: str, value: Value) -> Field:
    return setting_field(name, value, lambda value: change_table(game, {name: value}))


def table_item(game: Game, name: str, value: Value, label: str = "") -> Item:
    return field_item(name, label or words.label(name), table_field(game, name, value))


def rules_item(setup: Setup) -> Item:
    return Item("rules", words.label("rules"), "menu rules", rules.rules_name(setup))


def _items(game: Game) -> list[Item]:
    setup = tables.next_table(game)

    def start() -> None:
        change_table(game, {})
        tables.leave_for(game, setup)

    players = Menu(game, "players", menus.PLAYERS, partial(_players, game))
    return [
        Item("start", menus.START(), start),
        rules_item(setup),
        table_item(game, "level", setup.level),
        table_item(game, "opponents", len(setup.levels)),
        table_item(game, "humans", setup.people, menus.PEOPLE()),
        Item("players", menus.PLAYERS(), partial(game.open, players)),
    ]


def _players(game: Game) -> list[Item]:
    setup = tables.next_table(game)
    people = [
        field_item(f"seat-{seat}", menus.PERSON(number=seat + 1), _name(game, setup, seat))
        for seat in range(setup.people)
    ]
    return [*people, *(_opponent(game, setup, seat) for seat in range(setup.people, setup.seats))]


def _opponent(game: Game, setup: Setup, seat: int) -> Item:
    def items() -> list[Item]:
        now = tables.next_table(game)
        return [
            field_item(name, words.label(name), field(game, now, seat))
            for name, field in (("level", _level), ("name", _name))
        ]

    title = partial(menus.OPPONENT, number=seat - setup.people + 1)
    label = menus.WITH_VALUE(label=title(), value=computer_name(setup.names[seat]))
    item = field_item(f"seat-{seat}", label, _level(game, setup, seat))
    return replace(item, does=partial(game.open, Menu(game, "opponent", title, items)))


def _name(game: Game, setup: Setup, seat: int) -> Field:
    def rename(name: Value) -> Sequence[str]:
        wanted = names.read_names(",".join((*setup.names[:seat], str(name), *setup.names[seat + 1 :])))
        return _seat(game, replace(setup, names=names.seat_names(wanted, setup.people, setup.seats)))

    def heard(name: Value) -> str:
        return YOU() if name == names.YOU else str(name) if seat < setup.people else computer_name(str(name))

    return Field(setup.names[seat], (), heard, rename, names.read_name)


def _level(game: Game, setup: Setup, seat: int) -> Field:
    def choose(level: Value) -> Sequence[str]:
        levels = list(setup.levels)
        levels[seat - setup.people] = str(level)
        chosen = settings_for(setup)["opponent-names"]
        named = (
            setup.names
            if chosen
            else names.seat_names(setup.names[: setup.people], setup.people, setup.seats, levels)
        )
        return _seat(game, replace(setup, names=named, levels=tuple(levels)))

    return Field(setup.level_at(seat), list(LEVEL.words), partial(words.value_name, "level"), choose)


def _seat(game: Game, setup: Setup) -> Sequence[str]:
    return change_table(
        game, {name: value for name, value in settings_for(setup).items() if name in PLAYER_SETTINGS}
    )
