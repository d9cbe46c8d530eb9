"""The review of a round or a match, and trying its positions again."""

from collections.abc import Sequence
from functools import partial

from ce_audio.bots import advice
from ce_audio.client.conversation import Refused
from ce_audio.client.dialogs.menu import present
from ce_audio.client.game import Game
from ce_audio.engine import Phase
from ce_audio.narration import replies
from ce_audio.narration import review as words
from ce_audio.table.interface import Table

from .screen import match_in
from .side_round import SideRound
from .viewpoint import Viewpoint

RECENT_MATCHES = 5


def of_round(game: Game, viewpoint: Viewpoint, number: int) -> None:
    decisions = [viewpoint.decisions(seat, [number]) for seat in viewpoint.here]
    game.think(
        lambda: [misstep for own in decisions for misstep in advice.review(own).costliest],
        lambda missteps: _tell(game, viewpoint, replies.REVIEW(number=number), missteps),
    )


def of_match(game: Game, viewpoint: Viewpoint) -> None:
    """Until a round has ended, it is the match before. At a shared keyboard, luck and history are nobody's."""
    replaying = game.saved_matches.recent(0 if viewpoint.you is None else RECENT_MATCHES)
    game.think(replaying, partial(_of_match_among, game, viewpoint))


def _of_match_among(game: Game, viewpoint: Viewpoint, recent: list[Table]) -> None:
    table = next((table for table in (viewpoint.table, *recent) if _rounds_ended(table)), None)
    if not table or not viewpoint.here:
        raise game.refused(replies.NO_ROUND_TO_REVIEW)
    viewpoint = Viewpoint(table, table.setup.here) if table in recent else viewpoint
    decisions = [viewpoint.decisions(seat, range(_rounds_ended(table) + 1)) for seat in viewpoint.here]
    view, wording = table.updates(viewpoint.you, 0)[-1].view, viewpoint.wording(game.wording)

    def work() -> tuple[list[advice.Misstep], list[str]]:
        reviews = [advice.review(own) for own in decisions]
        summary = [] if viewpoint.you is None else [words.luck(wording, view, reviews[0].cost)]
        past = [Viewpoint(table, table.setup.here).decisions(table.setup.here[0]) for table in recent]
        if recurring := advice.recurring_mistake(past):
            summary.append(words.habit(*recurring, len(past)))
        return [misstep for review in reviews for misstep in review.costliest], summary

    game.talk.say(words.WORKING())
    game.think(work, lambda found: _tell(game, viewpoint, words.OF_MATCH(), *found))


def _rounds_ended(table: Table) -> int:
    view = table.updates(next(iter(table.setup.here), None), 0)[-1].view
    return view.round - (view.phase in (Phase.PLAY, Phase.NAME_SUIT))


def _tell(
    game: Game,
    viewpoint: Viewpoint,
    title: str,
    missteps: Sequence[advice.Misstep],
    summary: Sequence[str] | None = None,
) -> None:
    wording = viewpoint.wording(game.wording)
    lines = [words.position(wording, misstep, with_round=summary is not None) for misstep in missteps]
    alone = viewpoint.setup.people == 1 and not game.friends
    positions = [(viewpoint.table, viewpoint.move_before(misstep.view)) for misstep in missteps if alone]
    match_in(game).viewpoint.reviewed = positions
    retries = [f"retry {number}" for number, _ in enumerate(positions, 1)]
    offer = game.words(words.TRY_AGAIN) if retries and summary is not None else ""
    lines = [*(lines or [game.words(replies.NOTHING_TO_IMPROVE)]), *filter(None, [*(summary or ()), offer])]
    present(game, title, lines, least=2, commands=retries)


def try_again(game: Game, reviewed: Table, move: int) -> None:
    replaying = partial(game.saved_matches.again_from, reviewed, move)
    game.think(replaying, lambda table: Retry(game, table, move).begin())


class Retry(SideRound):
    """The same cards from that move on, to the end of the round. Nothing is saved."""

    id = "retry"
    way_out = words.LEAVE

    def __init__(self, game: Game, table: Table, move: int) -> None:
        viewpoint = Viewpoint(table, table.setup.here)
        viewpoint.move_to(table.updates(viewpoint.you, move)[0])
        super().__init__(game, viewpoint)

    def begin(self) -> None:
        super().begin()
        self.talk.say(self.game.words(words.TRYING, number=self.viewpoint.view.round))
        self.retell()

    def ask_next(self) -> None:
        if self.viewpoint.in_play:
            super().ask_next()
        else:
            self.talk.announce(self.game.words(words.TRIED))
            self.leave()

    def leave_first(self) -> Refused:
        return self.game.refused(words.TRYING, number=self.viewpoint.view.round)
