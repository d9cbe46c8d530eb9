"""The first screen of an ordinary launch."""

from ce_audio.options.settings import TABLE_SETTINGS
from ce_audio.storage.party_file import PartyFile

from . import tables
from .game import Game

_TABLE_FLAGS = TABLE_SETTINGS.keys() - {"name"}


def sit_down(game: Game) -> None:
    """Back to the friends or the unfinished match, or else at a new one."""
    launch, network = game.launch, game.equipment.network
    chosen = launch.new or launch.table.names or launch.table.settings.keys() & _TABLE_FLAGS
    if network and not (chosen or game.saved_matches.practice) and (file := PartyFile.latest(network.folder)):
        from .friends.starting import come_back

        come_back(game, file)
    else:
        tables.resume_or_deal(game)
