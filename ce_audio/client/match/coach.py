"""Hints, their reasons, and the judging of moves made. All are slow work."""

from collections.abc import Callable, Iterator, Sequence

from ce_audio.bots import advice
from ce_audio.client.dialogs.menu import present
from ce_audio.client.game import Game
from ce_audio.engine import Action, Card, View
from ce_audio.narration import advice as words
from ce_audio.narration import hand, replies, turn
from ce_audio.narration.phrase import sentences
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

    def remark(mistake: advice.Mistake | None) -> None:
        if mistake:
            game.talk.announce(words.remark_text(wording, mistake))

    game.think(lambda: advice.review(before, action), remark)


def review(game: Game, viewpoint: Viewpoint, round_number: int) -> None:
    decisions = [viewpoint.decisions(seat, round_number) for seat in viewpoint.here]

    def tell(missteps: Sequence[advice.Misstep]) -> None:
        lines = [sentences(*_misstep(viewpoint.wording(game.wording), misstep)) for misstep in missteps]
        title = replies.REVIEW(number=round_number)
        present(game, title, lines or [game.words(replies.NOTHING_TO_IMPROVE)], least=2)

    game.think(lambda: [misstep for own in decisions for misstep in advice.costliest(own)], tell)


def _misstep(wording: Wording, misstep: advice.Misstep) -> Iterator[str]:
    view = misstep.view
    yield replies.REVIEWED(card=wording.card(view.top, view.top_wild))
    if view.top_wild or view.penalty or view.answers:
        yield turn.need(wording, view)
    yield hand.whole(wording, view)
    yield turn.COUNTS(counts=wording.by_seat(turn.others(view)))
    yield words.misstep_text(wording.advising(view), misstep)
