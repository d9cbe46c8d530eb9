"""Commands about whole matches: new ones, past ones, lessons, statistics and leaving."""

from ce_audio.client import tables
from ce_audio.client.game import Game
from ce_audio.client.screens.menu import present
from ce_audio.client.screens.question import Question
from ce_audio.client.screens.replay import Replay, retelling
from ce_audio.commands.declaration import Argument, among
from ce_audio.engine import Phase
from ce_audio.narration import commands as about
from ce_audio.narration import history, replies, statistics, typed
from ce_audio.options.problems import BadInput, Problem
from ce_audio.options.setup import Setup
from ce_audio.table.interface import Table
from ce_audio.table.lobby import Lobby, NotResumed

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


def past_match(lobby: Lobby, number: int) -> tuple[int, Table]:
    if not (found := lobby.past(number or None)):
        raise BadInput(Problem.NO_SUCH_MATCH, given=number or typed.argument("last")[0])
    return found


_MATCH = Argument(match_number, about.TAKES_MATCH)


def leave_for(game: Game, setup: Setup) -> None:
    """Deal at this table, after asking if that leaves a match unfinished."""
    if game.match.place.phase is Phase.MATCH_OVER:
        tables.deal(game, setup)
    else:
        game.open(Question(game, lambda: game.words(replies.CONFIRM_NEW), lambda: tables.deal(game, setup)))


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
    leave_for(game, tables.next_table(game))


@command("resume", about.RESUME, argument=_MATCH, real=True, typed_only=True)
def resume(game: Game, number: int = LATEST) -> None:
    found = game.lobby.take_up(number or None)
    if isinstance(found, NotResumed):
        raise game.refused(_NOT_RESUMED[found])
    tables.take_up(game, found)


@command("replay", about.REPLAY, argument=_MATCH, real=True, typed_only=True)
def replay(game: Game, number: int | None = None) -> None:
    from ce_audio.client.menus.history import past_matches

    if number is None and game.terminal:
        past_matches(game)
    elif number is None:
        game.talk.answer(
            *history.listing(game.wording, *game.lobby.listings(USUAL_LISTING), history.MORE_IN_MENU)
        )
    elif game.terminal:
        step_through(game, number)
    else:
        game.talk.say(*retelling(game.wording, *past_match(game.lobby, number)))
        game.match.retell()


def step_through(game: Game, number: int) -> None:
    Replay(game, *past_match(game.lobby, number)).begin()


@command("tutorial", about.TUTORIAL, real=True, typed_only=True)
def tutorial(game: Game) -> None:
    from ce_audio.client.screens.tutorial import Tutorial

    Tutorial(game, lambda: tables.sit_down(game)).begin()


@command(
    "stats",
    about.STATS,
    aliases=("statistics",),
    spoken=("statistics",),
    argument=Argument(lambda text: bool(among(("detail", "details"))(text)), about.TAKES_DETAIL, ("detail",)),
)
def stats(game: Game, detail: bool = False) -> None:
    lines = statistics.report(game.wording, game.lobby.statistics(), detail=detail)
    present(game, statistics.TITLE(), lines, least=4)


@command("reset", about.RESET, real=True, confirm_heard=True)
def reset(game: Game) -> None:
    def clear() -> None:
        game.lobby.reset_statistics()
        game.talk.answer(game.words(replies.STATISTICS_CLEARED), public=True)

    game.open(Question(game, lambda: game.words(replies.CONFIRM_RESET), clear))


@command("menu", about.MENU, letter="o", aliases=("options",))
def menu(game: Game) -> None:
    from ce_audio.client.menus.main import main_menu

    main_menu(game)


@command("quit", about.QUIT, letter="x", changes=True, aliases=("exit",), spoken=("exit",))
def leave(game: Game) -> None:
    game.match.leave()
