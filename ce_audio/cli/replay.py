"""`ce-audio replay`: past matches, listed, retold or moved through."""

from functools import partial

from ce_audio.client.handlers.matches import USUAL_LISTING, match_number
from ce_audio.client.match.replay import past_match, retelling, step_through
from ce_audio.console.loop import Loop
from ce_audio.narration import history
from ce_audio.table.saved_matches import SavedMatches

from .context import Context
from .play import run_game


def replay(context: Context) -> None:
    flags, saved = context.flags, SavedMatches(context.database, Loop())
    if "match" not in flags and "step" not in flags:
        context.recite(
            history.listing(context.wording, *saved.listings(None if "all" in flags else USUAL_LISTING))
        )
        return
    number, table = past_match(saved, match_number(flags.get("match", "last")))
    if "step" in flags:
        run_game(context, partial(step_through, number=number))
    else:
        context.recite(retelling(context.wording, number, table))
