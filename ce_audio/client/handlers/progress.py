"""Commands for the ladder, the rating and the daily deal."""

from datetime import date
from functools import partial

from ce_audio.client import tables
from ce_audio.client.dialogs.question import Question
from ce_audio.client.friends.finding import require_no_friends
from ce_audio.client.game import Game
from ce_audio.commands.declaration import Argument
from ce_audio.engine import Rules
from ce_audio.narration import progress as words
from ce_audio.narration.phrase import sentences
from ce_audio.options.levels import LADDER
from ce_audio.options.names import seat_names
from ce_audio.options.setup import Setup
from ce_audio.storage.rating import RATINGS, rating_after, rungs_climbed

from . import command

RECENT_MATCHES = 10


@command("ladder", words.ABOUT_LADDER, spoken=("the ladder",), real=True)
def ladder(game: Game) -> None:
    """The table settings stay as they are, and the match in play can be resumed."""
    require_no_friends(game)
    climbed = rungs_climbed(game.saved_matches.results())
    level = LADDER[min(climbed, len(LADDER) - 1)]
    setup = Setup(Rules(), seat_names([game.settings.name], 1, 2, [level]), (level,))
    rung = words.RUNG if climbed < len(LADDER) else words.TOP_RUNG
    game.talk.answer(
        game.words(rung, number=climbed, total=len(LADDER)), words.introduction(level), public=True
    )
    asked = game.words(words.CHALLENGE, name=words.name_of(level))
    game.open(Question(game, lambda: asked, lambda: tables.deal(game, setup, introduced=True)))


@command("rating", words.ABOUT_RATING, spoken=("my rating", "what's my rating"))
def rating(game: Game) -> None:
    if not (played := game.saved_matches.results()):
        raise game.refused(words.NO_RATING)
    game.think(partial(rating_after, played), partial(_tell_rating, game))


def _tell_rating(game: Game, ratings: list[int]) -> None:
    recent = min(len(ratings) - 1, RECENT_MATCHES)
    nearest = min(LADDER, key=lambda level: abs(RATINGS[level] - ratings[-1]))
    told = sentences(
        words.rating_moved(game.wording, ratings[-1 - recent], ratings[-1]),
        words.RATED_OVER(count=recent) if recent > 1 else "",
        game.words(words.BEST_RATING, rating=max(ratings[1:]), name=words.name_of(nearest)),
    )
    game.talk.answer(told, public=True)


@command(
    "daily",
    words.ABOUT_DAILY,
    argument=Argument(date.fromisoformat, words.TAKES_DATE),
    spoken=("daily deal", "the daily deal"),
    real=True,
)
def daily(game: Game, day: date | None = None) -> None:
    from ce_audio.client.match.daily import play_daily

    require_no_friends(game)
    play_daily(game, day or game.equipment.today())
