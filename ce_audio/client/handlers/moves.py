"""Commands that act at the table. Cards and suits need no command."""

from ce_audio.client.game import Game
from ce_audio.client.match.replay import Replay
from ce_audio.client.match.screen import match_in
from ce_audio.commands.declaration import Argument, among
from ce_audio.commands.lexicon import read_demand
from ce_audio.engine import Demand
from ce_audio.narration import commands as about
from ce_audio.narration import history, refusals

from . import command

_ROUND = Argument(
    lambda text: among(("round", "move", "lesson"))(text) == "round", about.TAKES_ROUND, ("round",)
)


@command("draw", about.DRAW, letter="d", spoken=("draw a card",), moves=True)
def draw(game: Game) -> None:
    match_in(game).turn.draw()


@command("go", about.GO, moves=True, typed_only=True)
def only_move(game: Game) -> None:
    match_in(game).turn.make_only_move()


@command("pick", about.PICK, argument=Argument(int, about.TAKES_PLACE), moves=True, typed_only=True)
def pick(game: Game, place: int = 1) -> None:
    match_in(game).turn.pick(place)


@command("last", about.LAST, letter="l", aliases=("last card",), spoken=("last card",), moves=True)
def call_last(game: Game) -> None:
    match_in(game).turn.call_last()


@command("play", about.PLAY, aliases=("play it",), spoken=("play it",), moves=True)
def play_offered(game: Game) -> None:
    match_in(game).turn.play_offered()


@command(
    "demand", about.DEMAND, argument=Argument(read_demand, about.TAKES_RANK), moves=True, typed_only=True
)
def demand(game: Game, rank: Demand | None = None) -> None:
    match_in(game).turn.demand(rank)


@command("result", about.RESULT, spoken=("skip to the result",), moves=True)
def skip_to_result(game: Game) -> None:
    match_in(game).skip_to_result()


@command("keep", about.KEEP, aliases=("keep it",), spoken=("keep it",), moves=True)
def keep(game: Game) -> None:
    match_in(game).turn.keep()


@command("done", about.DONE, moves=True)
def done(game: Game) -> None:
    match_in(game).turn.done()


@command("pass", about.PASS, letter="e", aliases=("end turn",), moves=True)
def end_turn(game: Game) -> None:
    match_in(game).turn.end()


@command("back", about.BACK, aliases=("undo",), spoken=("take it back",))
def take_back(game: Game) -> None:
    match_in(game).turn.take_back()


@command("next", about.NEXT, aliases=("skip",), argument=_ROUND)
def go_on(game: Game, whole_round: bool = False) -> None:
    match_in(game).go_on(whole_round)


@command("previous", about.PREVIOUS, argument=_ROUND)
def go_back(game: Game, whole_round: bool = False) -> None:
    if not isinstance(replay := match_in(game), Replay):
        raise game.refused(history.NOT_IN_A_REPLAY)
    replay.step(-1, whole_round)


@command("yes", about.YES, letter="y")
@command("no", about.NO)
def answer(game: Game) -> None:
    """An open question takes these before they come here."""
    raise game.refused(refusals.NO_QUESTION)
