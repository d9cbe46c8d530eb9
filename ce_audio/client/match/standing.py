"""What the end of a match does to the player's rating and rung."""

from collections.abc import Iterator
from contextlib import suppress

from ce_audio.client.game import Game
from ce_audio.engine import MatchEnded, Scoring
from ce_audio.narration import progress
from ce_audio.narration.message import Message
from ce_audio.narration.phrase import sentences
from ce_audio.storage.errors import StorageError
from ce_audio.storage.rating import rating_after, rungs_climbed

from .viewpoint import Viewpoint


def after_match(game: Game, viewpoint: Viewpoint) -> Iterator[Message]:
    """For a match that counts, is saved, and so is the latest result."""
    if viewpoint.setup.people > 1:
        return
    with suppress(StorageError):
        played = game.saved_matches.results()
        place = game.words(progress.PLACE, number=_place(viewpoint), total=viewpoint.setup.seats)
        moved = progress.rating_moved(game.wording, *rating_after(played)[-2:]) if played else ""
        yield Message(sentences(place if viewpoint.setup.seats > 2 else "", moved))
        if (climbed := rungs_climbed(played)) > rungs_climbed(played[:-1]):
            yield progress.rung_climbed(game.wording, climbed)


def _place(viewpoint: Viewpoint) -> int:
    view = viewpoint.view
    winners = next(event.winners for event in view.history if isinstance(event, MatchEnded))
    way = -1 if view.rules.scoring in (Scoring.WINNER, Scoring.SINGLE) else 1
    standing = [(seat not in winners, way * score) for seat, score in enumerate(view.scores)]
    if view.rules.scoring is Scoring.KNOCKOUT and view.seat in view.out and view.seat not in winners:
        return len(standing) - view.out.index(view.seat)
    return 1 + sum(other < standing[view.seat] for other in standing)
