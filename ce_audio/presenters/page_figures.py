"""The statistics as a table."""

from ce_audio.narration import menus, statistics, web
from ce_audio.narration.phrase import capital
from ce_audio.narration.rules import NAME
from ce_audio.narration.saving import fault_text
from ce_audio.narration.settings import value_name
from ce_audio.narration.wording import Wording
from ce_audio.storage.errors import StorageError
from ce_audio.storage.statistics import Tally
from ce_audio.table.saved_matches import SavedMatches

from .data import Data


def figures(matches: SavedMatches) -> Data:
    try:
        found = matches.statistics()
    except StorageError as error:
        return {"remarks": [fault_text(error)]}
    overall, wording = found.overall, Wording()
    if overall == Tally():
        return {"remarks": [wording.say(statistics.NOTHING)]}
    groups = [
        *((NAME(rules=value_name("rules", name)), tally) for name, tally in found.by_rules.items()),
        *((statistics.SEATS(count=seats), tally) for seats, tally in found.by_seats.items()),
        *((statistics.level_heading(level), tally) for level, tally in found.by_level.items()),
    ]
    bests = {
        statistics.BEST_PENALTY: overall.best_penalty_score,
        statistics.BEST_WINNER: overall.best_winner_score,
    }
    return {
        "remarks": [wording.say(phrase, score=score) for phrase, score in bests.items() if score is not None],
        "columns": [web.MATCHES_WON(), web.ROUNDS_WON(), web.STREAK(), web.BEST_STREAK()],
        "overall": _cells(overall),
        "caption": menus.STATISTICS_DETAIL(),
        "rows": [[capital(heading).removesuffix("."), *_cells(tally)] for heading, tally in groups],
    }


def _cells(tally: Tally) -> list[str]:
    return [
        web.SHARE(won=tally.matches_won, played=tally.matches_played),
        web.SHARE(won=tally.rounds_won, played=tally.rounds_played),
        str(tally.current_streak),
        str(tally.best_streak),
    ]
