import pytest

from ce_audio.bots.memory import gaps
from ce_audio.engine import Suit
from tests.bots.positions import turns
from tests.engine.positions import move, position


def lacking(match, seat):
    return "".join(suit.code for suit in sorted(gaps(match.view(0))[seat]))


@pytest.mark.system
def test_a_gap_is_never_a_suit_that_the_player_holds():
    claims = 0
    for match in turns(60, seed=1, moves=100):
        for seat, suits in enumerate(gaps(match.view(match.turn))):
            assert not suits & {card.suit for card in match.view(seat).hand}
            claims += len(suits)
    assert claims > 1000


@pytest.mark.parametrize("drawn", ["4d", "4c"])
def test_drawing_shows_a_gap_whether_or_not_the_card_fits(drawn):
    match = position("kc 3h 5h", "2s 9h", stock=drawn)
    move(match, "kc")
    assert gaps(match.view(0)) == (frozenset(), frozenset())
    move(match, "draw")
    assert gaps(match.view(0)) == (frozenset(), {Suit.CLUBS})


def test_the_gap_is_the_named_suit_not_the_wilds_own():
    match = position("8c 3h 5h", "2s 9c", stock="4s")
    move(match, "8c d", "draw")
    assert lacking(match, 1) == "D"


def test_a_kept_card_may_fill_an_older_gap_until_it_is_played():
    match = position("kc kh 4h 5c 6d", "2s 9s", stock="3s 4c")
    move(match, "kc", "draw", "kh", "draw")
    assert lacking(match, 1) == "H"
    move(match, "4h", "4c")
    assert lacking(match, 1) == "CH"


def test_a_drawn_card_that_is_played_at_once_keeps_older_gaps():
    match = position("kc kh 4h", "2s 9s", stock="3s 5h")
    move(match, "kc", "draw", "kh", "draw")
    assert lacking(match, 1) == "CH"


def test_penalty_cards_wipe_a_gap_and_show_none():
    match = position("kc 2c 4h", "3s 9s", stock="5s 5d 6d", powers=True)
    move(match, "kc", "draw", "2c", "draw")
    assert lacking(match, 1) == ""


def test_a_free_draw_shows_no_gap():
    match = position("kc 4h", "3c 9s", stock="5s", free_draw=True)
    move(match, "kc", "draw")
    assert lacking(match, 1) == ""


def test_passing_with_nothing_to_draw_shows_a_gap():
    match = position("kc *", "3s 9s", reshuffle=False)
    move(match, "kc", "draw")
    assert lacking(match, 1) == "C"
