"""Hints, their reasons, and the judging of moves made. All are slow work."""

from collections.abc import Callable

from ce_audio.bots import advice
from ce_audio.bots.reasons import Mistake
from ce_audio.client.game import Game
from ce_audio.engine import Action, Card, View
from ce_audio.narration import advice as words
from ce_audio.narration.wording import Wording
from ce_audio.scheduler import Result

from .viewpoint import Viewpoint


def hint(game: Game, viewpoint: Viewpoint) -> None:
    _advise(game, viewpoint, advice.hint, viewpoint.intent.wild, words.hint_text)


def explain(game: Game, viewpoint: Viewpoint) -> None:
    _advise(game, viewpoint, advice.explain, viewpoint.intent.wild, words.explanation_text)


def compare(game: Game, viewpoint: Viewpoint, card: Card) -> None:
    _advise(game, viewpoint, lambda view, _: advice.compare(view, card), None, words.comparison_text)


def _advise(
    game: Game,
    viewpoint: Viewpoint,
    think: Callable[[View, Card | None], Result],
    wild: Card | None,
    text: Callable[[Wording, Result], str],
) -> None:
    view = viewpoint.view
    wording = viewpoint.wording(game.wording).advising(view)
    game.think(lambda: think(view, wild), lambda found: game.talk.answer(text(wording, found)))


def judge(game: Game, wording: Wording, before: View, action: Action) -> None:
    """Remark on a move just made, if it was a clear mistake."""

    def remark(mistake: Mistake | None) -> None:
        if mistake:
            game.talk.announce(words.remark_text(wording, mistake))

    game.think(lambda: advice.mistake_in(before, action), remark)
