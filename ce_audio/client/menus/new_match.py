"""Sets up a new match. It starts from the present table, and each change saves the whole table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from ce_audio.client import tables
from ce_audio.client.game import Game
from ce_audio.client.handlers.matches import leave_for
from ce_audio.client.screens.menu import Menu
from ce_audio.client.screens.screen import Item
from ce_audio.narration import menus, rules
from ce_audio.narration import settings as words
from ce_audio.narration.wording import YOU, computer_name
from ce_audio.options import names
from ce_audio.options.settings import LEVEL, PLAYER_SETTINGS, TABLE_SETTINGS, with_dropped
from ce_audio.options.setup import Setup, TableFlags, settings_for
from ce_audio.options.values import Value

from .choosing import Chooser
from .friends import table_menu
from .settings import chooser


def new_match_menu(game: Game) -> None:
    if game.friends or not game.matches:
        table_menu(game)
    else:
        game.open(Menu(game, menus.NEW_MATCH, partial(_items, game)))


def change_table(game: Game, changes: Mapping[str, Value]) -> Sequence[str]:
    """Raises `BadInput`, having changed nothing."""
    settings = tables.next_settings(game).changed(with_dropped(changes))
    # The number of opponents is kept to if it was asked for, and otherwise gives way.
    setup = TableFlags(changes).setup(settings)
    game.preferences.change(
        {name: settings.get(name) for name in TABLE_SETTINGS} | {"opponents": len(setup.levels)}
    )
    return ()


def _items(game: Game) -> list[Item]:
    from .rules import rules_menu

    setup = tables.next_table(game)

    def setting(name: str, value: Value) -> Chooser:
        return chooser(game, name, value, lambda value: change_table(game, {name: value}))

    def start() -> None:
        change_table(game, {})
        leave_for(game, setup)

    return [
        Item(menus.START(), start),
        Item(words.label("rules"), partial(rules_menu, game), rules.rules_name(setup)),
        setting("level", setup.level).item(),
        setting("opponents", len(setup.levels)).item(),
        replace(setting("humans", setup.people), label=menus.PEOPLE()).item(),
        Item(menus.PLAYERS(), lambda: game.open(Menu(game, menus.PLAYERS, partial(_players, game)))),
    ]


def _players(game: Game) -> list[Item]:
    setup = tables.next_table(game)
    people = [
        replace(_name(game, setup, seat), label=menus.PERSON(number=seat + 1)).item()
        for seat in range(setup.people)
    ]
    return [*people, *(_opponent(game, setup, seat) for seat in range(setup.people, setup.seats))]


def _opponent(game: Game, setup: Setup, seat: int) -> Item:
    def items() -> list[Item]:
        now = tables.next_table(game)
        return [_level(game, now, seat).item(), _name(game, now, seat).item()]

    level, title = _level(game, setup, seat).item(), partial(menus.OPPONENT, number=seat - setup.people + 1)
    label = menus.WITH_VALUE(label=title(), value=computer_name(setup.names[seat]))
    return Item(label, lambda: game.open(Menu(game, title, items)), level.value, level.adjust)


def _name(game: Game, setup: Setup, seat: int) -> Chooser:
    def rename(name: Value) -> Sequence[str]:
        wanted = (*setup.names[:seat], str(name), *setup.names[seat + 1 :])
        return _seat(
            game,
            replace(
                setup, names=names.seat_names(names.read_names(",".join(wanted)), setup.people, setup.seats)
            ),
        )

    def heard(name: Value) -> str:
        return YOU() if name == names.YOU else str(name) if seat < setup.people else computer_name(str(name))

    return Chooser(game, words.label("name"), setup.names[seat], (), heard, rename, names.read_name)


def _level(game: Game, setup: Setup, seat: int) -> Chooser:
    def choose(level: Value) -> Sequence[str]:
        place = seat - setup.people
        return _seat(
            game, replace(setup, levels=(*setup.levels[:place], str(level), *setup.levels[place + 1 :]))
        )

    level_name = partial(words.value_name, "level")
    return Chooser(game, words.label("level"), setup.level_at(seat), list(LEVEL.words), level_name, choose)


def _seat(game: Game, setup: Setup) -> Sequence[str]:
    return change_table(
        game, {name: value for name, value in settings_for(setup).items() if name in PLAYER_SETTINGS}
    )
