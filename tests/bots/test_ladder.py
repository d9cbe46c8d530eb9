from copy import deepcopy
from random import Random

import pytest

from ce_audio.bots.ladder import OPPONENTS
from ce_audio.bots.levels import BOTS
from ce_audio.bots.moves import moves
from ce_audio.options.levels import LADDER
from ce_audio.storage.rating import FIRST_RATING, RATINGS, Result, rating_after, rungs_climbed
from tests.bots.positions import turns


@pytest.mark.parametrize("name", LADDER)
def test_an_opponent_moves_legally_and_keeps_to_its_habit(name):
    habit, mattered = OPPONENTS[name].habit, 0
    for match in turns(8, seed=2, moves=30):
        view = match.view(match.turn)
        chosen, ratings = BOTS[name](view, Random(1)), {move: habit(view, move) for move in moves(view)}
        if len(set(ratings.values())) > 1 and chosen in ratings:
            assert ratings[chosen] == max(ratings.values())
            mattered += 1
        deepcopy(match).apply(chosen)
    assert mattered


def test_each_rung_is_rated_above_the_last():
    assert [RATINGS[name] for name in LADDER] == sorted({RATINGS[name] for name in LADDER})


def test_a_rung_counts_only_after_those_below():
    played = [Result((name,), won) for name, won in (("frog", True), ("mouse", False), ("mouse", True))]
    assert rungs_climbed(played) == 1
    assert rungs_climbed(Result((name,), True) for name in LADDER * 2) == len(LADDER)


def test_a_harder_win_gains_more():
    gains = [
        rating_after([Result(levels, True)])[-1] - FIRST_RATING
        for levels in (("easy",), ("normal",), ("hard",))
    ]
    assert 0 < gains[0] < gains[1] < gains[2]
    assert rating_after([Result(("normal",) * 3, False)])[-1] < FIRST_RATING
