"""The first screen of an ordinary launch."""

from ce_audio.options.settings import TABLE_SETTINGS

from . import tables
from .game import Game

_TABLE_FLAGS = TABLE_SETTINGS.keys() - {"name"}


def sit_down(game: Game) -> None:
    """Back to the friends or the unfinished match, or else at a new one."""
    launch, network = game.launch, game.equipment.network
    chosen = launch.new or launch.table.names or launch.table.settings.keys() & _TABLE_FLAGS
    for id in network.saved() if network and not (chosen or game.saved_matches.practice) else ():
        from .friends.starting import come_back

        if come_back(game, id):
            return
    tables.resume_or_deal(game)
