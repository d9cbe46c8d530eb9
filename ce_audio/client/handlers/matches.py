"""Commands about whole matches: new ones, past ones, lessons, statistics and leaving."""

from functools import partial

from ce_audio.client import tables
from ce_audio.client.dialogs.menu import present
from ce_audio.client.dialogs.question import Question
from ce_audio.client.friends.finding import require_no_friends
from ce_audio.client.game import Game
from ce_audio.client.match.replay import past_match, retelling, step_through
from ce_audio.client.opening import sit_down
from ce_audio.commands.declaration import Argument, among
from ce_audio.narration import commands as about
from ce_audio.narration import history, replies, statistics, typed
from ce_audio.options.problems import BadInput, Problem
from ce_audio.table.saved_matches import NotResumed

from . import command

LATEST = 0
USUAL_LISTING = 10
_MOST_DIGITS = 17
_NOT_RESUMED = {
    NotResumed.NO_SUCH_MATCH: history.NONE_LEFT,
    NotResumed.FINISHED: history.IS_FINISHED,
    NotResumed.IN_PLAY: history.IS_IN_PLAY,
    NotResumed.OPEN_ELSEWHERE: history.IS_ELSEWHERE,
    NotResumed.WITH_FRIENDS: history.IS_WITH_FRIENDS,
}


def match_number(text: str) -> int:
    word = text.strip().casefold()
    if typed.spelled(word) in (*typed.argument("last"), "latest"):
        return LATEST
    if not (word.isdecimal() and len(word) <= _MOST_DIGITS and int(word)):
        raise BadInput(Problem.NO_SUCH_MATCH, given=text)
    return int(word)


_MATCH = Argument(match_number, about.TAKES_MATCH)


@command(
    "new",
    about.NEW,
    letter="n",
    changes=True,
    aliases=("new match", "new game", "rematch"),
    spoken=("new match", "new game"),
    real=True,
    confirm_heard=True,
)
def new(game: Game) -> None:
    tables.leave_for(game, tables.next_table(game))


@command("resume", about.RESUME, argument=_MATCH, real=True, typed_only=True)
def resume(game: Game, number: int = LATEST) -> None:
    require_no_friends(game)
    found = game.saved_matches.take_up(number or None)
    if isinstance(found, NotResumed):
        raise game.refused(_NOT_RESUMED[found])
    tables.take_up(game, found.table, found.next_move)


@command("replay", about.REPLAY, argument=_MATCH, real=True, typed_only=True)
def replay(game: Game, number: int | None = None) -> None:
    def list_matches() -> None:
        listed = game.saved_matches.listings(USUAL_LISTING)
        game.talk.answer(*history.listing(game.wording, *listed, history.MORE_IN_MENU), public=True)

    def retell(number: int) -> None:
        game.talk.say(*retelling(game.wording, *past_match(game.saved_matches, number)))
        game.screen.retell()

    if number is None:
        game.offer(browse=partial(game.do, "menu past-matches"), tell_whole=list_matches)
    else:
        game.offer(browse=partial(step_through, game, number), tell_whole=partial(retell, number))


@command("tutorial", about.TUTORIAL, real=True, typed_only=True)
def tutorial(game: Game) -> None:
    from ce_audio.client.match.tutorial import Tutorial

    Tutorial(game, lambda: sit_down(game)).begin()


@command(
    "stats",
    about.STATS,
    aliases=("statistics",),
    spoken=("statistics",),
    argument=Argument(lambda text: bool(among(("detail", "details"))(text)), about.TAKES_DETAIL, ("detail",)),
)
def stats(game: Game, detail: bool = False) -> None:
    lines = statistics.report(game.wording, game.saved_matches.statistics(), detail=detail)
    present(game, statistics.TITLE(), lines, least=4)


@command("reset", about.RESET, real=True, confirm_heard=True)
def reset(game: Game) -> None:
    def clear() -> None:
        game.saved_matches.reset_statistics()
        game.talk.answer(game.words(replies.STATISTICS_CLEARED), public=True)

    game.open(Question(game, lambda: game.words(replies.CONFIRM_RESET), clear))


@command("web", about.WEB, needs="browser", changes=True, real=True, typed_only=True)
def move_to_browser(game: Game) -> None:
    if game.equipment.browser:
        game.equipment.browser()
        game.talk.say(game.words(replies.TO_BROWSER))
        game.quit(farewell=False)


@command("quit", about.QUIT, letter="x", changes=True, aliases=("exit",), spoken=("exit",))
def leave(game: Game) -> None:
    game.quit()
