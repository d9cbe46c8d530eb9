"""`ce-audio replay`: past matches, listed, retold or moved through."""

from functools import partial

from ce_audio.client.handlers.matches import USUAL_LISTING, match_number, past_match, step_through
from ce_audio.client.screens.replay import retelling
from ce_audio.console.loop import Loop
from ce_audio.narration import history
from ce_audio.table.lobby import Lobby

from .context import Context
from .play import run_game


def replay(context: Context) -> None:
    flags, lobby = context.flags, Lobby(context.database, Loop())
    if "match" not in flags and "step" not in flags:
        context.recite(
            history.listing(context.wording, *lobby.listings(None if "all" in flags else USUAL_LISTING))
        )
        return
    number, table = past_match(lobby, match_number(flags.get("match", "last")))
    if "step" in flags:
        run_game(context, partial(step_through, number=number))
    else:
        context.recite(retelling(context.wording, number, table))
