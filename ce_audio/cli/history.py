"""`ce-audio stats` and `replay`."""

import json
from dataclasses import asdict
from functools import partial

from ce_audio.client.handlers.matches import USUAL_LISTING, match_number
from ce_audio.client.match.replay import past_match, retelling, step_through
from ce_audio.console.loop import Loop
from ce_audio.narration import history
from ce_audio.narration.statistics import report
from ce_audio.storage.rating import rating_after, results
from ce_audio.storage.statistics import statistics
from ce_audio.table.saved_matches import SavedMatches

from .context import Context
from .play import run_game


def stats(context: Context) -> int:
    figures = statistics(context.database)
    if "json" in context.flags:
        played = results(context.database)
        print(json.dumps(asdict(figures) | {"rating": rating_after(played)[-1] if played else None}))
    else:
        context.recite(report(context.wording, figures, detail="detail" in context.flags, in_game=False))
    return 0


def replay(context: Context) -> int:
    flags, saved = context.flags, SavedMatches(context.database, Loop())
    if "match" not in flags and "step" not in flags:
        context.recite(
            history.listing(context.wording, *saved.listings(None if "all" in flags else USUAL_LISTING))
        )
        return 0
    number, table = past_match(saved, match_number(flags.get("match", "last")))
    if "step" in flags:
        return run_game(context, partial(step_through, number=number))
    context.recite(retelling(context.wording, number, table))
    return 0
