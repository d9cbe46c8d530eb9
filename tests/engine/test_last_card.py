"""The call of "last card"."""

import pytest

from ce_audio.engine import DrawReason, Drew, LastCardCalled, LastCardForgotten, Played, Suit
from tests.engine.positions import action, card, cards, move, of, position

CALLS = (LastCardCalled, LastCardForgotten)


@pytest.mark.parametrize("play", ["3c last", "8s h last"])
def test_a_call_with_the_play_leaves_one_card(play):
    match = position("3c 8s", "4h", last_card=True)
    assert match.view(0).call_needed
    assert not match.view(1).call_needed
    assert action(play) in match.legal_actions()
    assert of(CALLS, move(match, play)) == [LastCardCalled(0)]
    assert match.view(0).counts == (1, 1)


def test_forgetting_costs_two_cards_at_once_and_neither_is_played():
    match = position("3c 9d", "4h", stock="5c 6c", last_card=True)
    assert move(match, "3c") == [
        Played(0, card("3c"), wild=False, left=1),
        LastCardForgotten(0),
        Drew(0, DrawReason.FORGOT, 2, cards("5c 6c")),
    ]
    assert (match.turn, match.view(0).hand) == (1, cards("9d 5c 6c"))


def test_forgetting_with_a_wild_keeps_the_named_suit():
    match = position("8s 9d", "4h", last_card=True)
    move(match, "8s h")
    assert (match.view(0).suit, match.view(0).counts) == (Suit.HEARTS, (3, 1))


def test_forgetting_costs_only_the_cards_there_are():
    match = position("3c 9d", "*", stock="5h", last_card=True, reshuffle=False)
    assert move(match, "3c")[-1] == Drew(0, DrawReason.FORGOT, 1, cards("5h"))


def test_answering_a_two_needs_the_call_and_forgetting_leaves_the_penalty_whole():
    match = position("2c 9d 9h", "2d 4h", "5s", last_card=True, powers=True)
    move(match, "2c", "2d")
    view = match.view(2)
    assert (view.turn, view.penalty, view.counts) == (2, 4, (2, 3, 1))


@pytest.mark.parametrize(
    ("hand", "moves", "left"),
    [
        pytest.param("3c 9d 9h", ["3c last"], 2, id="needless call"),
        pytest.param("3c", ["3c"], 0, id="going out"),
        pytest.param("3c", ["draw", "3c"], 1, id="began with one and drew freely"),
        pytest.param("3c 9d", ["draw", "3c"], 2, id="began with two and drew freely"),
        pytest.param("9d", ["draw"], 1, id="began with one and was stuck"),
        pytest.param("9d 9h", ["draw"], 2, id="began with two and was stuck"),
    ],
)
def test_only_a_turn_from_two_cards_to_one_needs_the_call(hand, moves, left):
    match = position(hand, "4h", stock="5c", last_card=True, free_draw=True)
    assert not of(CALLS, move(match, *moves))
    assert match.view(0).counts[0] == left


@pytest.mark.parametrize("play", ["3c", "3c last"])
def test_without_the_rule_the_call_means_nothing(play):
    match = position("3c 9d", "4h")
    assert not match.view(0).call_needed
    assert move(match, play) == [Played(0, card("3c"), wild=False, left=1)]
