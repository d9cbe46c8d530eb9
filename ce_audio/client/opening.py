"""The first screen of an ordinary launch."""

from ce_audio.options.settings import TABLE_SETTINGS

from . import tables
from .game import Game

_TABLE_FLAGS = TABLE_SETTINGS.keys() - {"name"}


def sit_down(game: Game) -> None:
    """Back to an unfinished match, with friends or alone, or else at a new one."""
    launch, network = game.launch, game.equipment.network
    chosen = launch.new or launch.table.names or launch.table.settings.keys() & _TABLE_FLAGS
    saved = network.saved() if network and not game.saved_matches.practice else ()
    if any(table.closed for table in saved):
        from .friends.finding import answer_for_closed_tables

        answer_for_closed_tables(game)
    for table in saved:
        if table.invited:
            from .friends.starting import answer_invitation

            answer_invitation(game, table)
            return
        if table.in_progress and not chosen:
            from .friends.starting import come_back

            if come_back(game, table):
                return
    tables.resume_or_deal(game)
