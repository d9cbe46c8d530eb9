from fractions import Fraction

import pytest

from ce_audio.bots.levels import BOTS
from ce_audio.bots.tournament import interval, play_match
from ce_audio.engine import Rules


def test_the_seats_rotate():
    sat = []

    def spy(view, rng):
        sat[-1].add(view.seat)
        return BOTS["plain"](view, rng)

    for number in range(4):
        sat.append(set())
        play_match([BOTS["plain"], spy, BOTS["plain"]], Rules(), 1, number)
    assert sat == [{1}, {2}, {0}, {1}]


@pytest.mark.system
def test_the_win_goes_to_the_player_not_the_seat():
    players = [BOTS["random"], BOTS["random"], BOTS["plain"]]
    for first in range(3):
        assert sum(play_match(players, Rules(), 2, number)[2] for number in range(first, 180, 3)) > 27


def test_a_tie_shares_the_win():
    results = [play_match([BOTS["plain"]] * 5, Rules(target=20), 3, number) for number in range(150)]
    assert all(sum(shares) == 1 for shares in results)
    assert any(Fraction(1, 2) in shares for shares in results)


@pytest.mark.parametrize(
    ("share", "matches", "expected"),
    [(0.5, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (1, 1, (0.2065, 1))],
)
def test_wilson_intervals(share, matches, expected):
    assert interval(share, matches) == pytest.approx(expected, abs=1e-4)
