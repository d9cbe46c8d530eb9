"""Finds tables with friends, without loading the network."""

from typing import TYPE_CHECKING, cast

from ce_audio.client.game import Game
from ce_audio.client.state import Item
from ce_audio.narration.friends import ALREADY_WITH_FRIENDS, NO_FRIENDS, table_label
from ce_audio.options.club import read_club_link
from ce_audio.options.friends import name_sound
from ce_audio.options.values import plain
from ce_audio.storage.table_file import SavedTable

if TYPE_CHECKING:
    from .friends import Friends


def friends_of(game: Game) -> "Friends | None":
    return cast("Friends | None", game.friends)


def require_friends(game: Game) -> "Friends":
    if not (friends := friends_of(game)):
        raise game.refused(NO_FRIENDS)
    return friends


def require_no_friends(game: Game) -> None:
    if game.friends:
        raise game.refused(ALREADY_WITH_FRIENDS)


def own_tables(game: Game) -> list[SavedTable]:
    network = game.equipment.network
    return [each for each in network.saved() if not each.closed and is_wanted(game, each)] if network else []


def is_wanted(game: Game, table: SavedTable) -> bool:
    """A run that was given a club or a relay by a flag keeps to that."""
    if "server" not in game.launch.flags or game.equipment.club:
        return True
    return table.server == (game.settings.server and read_club_link(game.settings.server).address)


def tables_named(game: Game, given: str) -> list[SavedTable]:
    """By its name, however that is spelled, or by its id."""
    wanted = name_sound(plain(given))
    return [each for each in own_tables(game) if wanted and wanted in (name_sound(plain(each.name)), each.id)]


def table_item(table: SavedTable) -> Item:
    return Item(f"table-{table.id}", table_label(table), f"join {table.id}", closes=True)


def answer_for_closed_tables(game: Game) -> None:
    """While this game runs, their members can find out, and so can the host of a table that was left."""
    if network := game.equipment.network:
        for id in [table.id for table in network.saved() if table.closed]:
            network.tables().say_goodbyes(id)
