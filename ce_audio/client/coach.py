"""Hints, their reasons, and the judging of moves made. All are slow work."""

from collections.abc import Iterator, Sequence

from ce_audio.bots import advice
from ce_audio.engine import Action, Card, View
from ce_audio.narration import advice as words
from ce_audio.narration import hand, replies, turn
from ce_audio.narration.phrase import sentences
from ce_audio.narration.wording import Wording

from .screens.match import MatchScreen
from .screens.menu import present


def hint(match: MatchScreen) -> None:
    view, wild = match.place.view, match.place.intent.wild
    wording = match.wording.advising(view)
    match.talk.think(
        lambda: advice.hint(view, wild), lambda hint: match.talk.answer(words.hint_text(wording, hint))
    )


def explain(match: MatchScreen) -> None:
    view, wild = match.place.view, match.place.intent.wild
    wording = match.wording.advising(view)
    match.talk.think(
        lambda: advice.explain(view, wild),
        lambda reasons: match.talk.answer(words.explanation_text(wording, reasons)),
    )


def compare(match: MatchScreen, card: Card) -> None:
    view = match.place.view
    wording = match.wording.advising(view)
    match.talk.think(
        lambda: advice.compare(view, card),
        lambda verdict: match.talk.answer(words.comparison_text(wording, verdict)),
    )


def judge(match: MatchScreen, before: View, action: Action) -> None:
    """Remark on a move just made, if it was a clear mistake."""

    def remark(mistake: advice.Mistake | None) -> None:
        if mistake:
            match.talk.announce(words.remark_text(match.wording, mistake))

    match.talk.think(lambda: advice.review(before, action), remark)


def review(match: MatchScreen, round_number: int) -> None:
    decisions = [match.place.decisions(seat, round_number) for seat in match.place.here]

    def tell(missteps: Sequence[advice.Misstep]) -> None:
        lines = [sentences(*_misstep(match.wording, misstep)) for misstep in missteps]
        title = replies.REVIEW(number=round_number)
        present(match.game, title, lines or [match.game.words(replies.NOTHING_TO_IMPROVE)], least=2)

    match.talk.think(lambda: [misstep for own in decisions for misstep in advice.costliest(own)], tell)


def _misstep(wording: Wording, misstep: advice.Misstep) -> Iterator[str]:
    view = misstep.view
    yield replies.REVIEWED(card=wording.card(view.top, view.top_wild))
    if view.top_wild or view.penalty:
        yield turn.need(wording, view)
    yield hand.whole(wording, view)
    yield turn.COUNTS(counts=wording.by_seat(turn.others(view)))
    yield words.misstep_text(wording.advising(view), misstep)
