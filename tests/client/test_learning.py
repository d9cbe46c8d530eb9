"""Why, review, points, and moving through a replay."""

import re

import pytest

from ce_audio.narration.message import Cue
from tests.rigs.table import Seat, deal
from tests.rigs.terminal import piped


def test_why_gives_the_hint_and_compares_a_card_with_it():
    you = Seat(deal("kc 9c 8s 3d 4c", "2d 4d 5d 6d 9h"))
    (hint,) = you("hint")
    assert you("why")[0].startswith(hint)
    assert f"worse than the hint. {hint.split('.')[0]}. It saves your wild." in you("why 8s")[0]
    assert you("why 8") == you("why 8s")
    assert you("why 3d") == ["You cannot play 3 of diamonds now."]
    assert you("why 2c") == ["You do not hold 2 of clubs."]
    assert you("why me") == ["Why takes a card, such as why 7 H."]


def test_points_is_what_the_hand_would_cost():
    assert Seat(deal("kc 8s ad", "2d"))("points") == ["Your hand would cost 61 points."]
    assert "no points" in Seat(rules="countdown")("points")[0]


def wasteful_round(stock):
    you = Seat(deal("kc 9c 8s 4c", "2h 4h 5h", stock=stock))
    assert "nothing to review" in you("review")[0]
    you("8s h")
    while you.viewpoint.in_play:
        you.move()
    return you


def test_review_gives_the_position_the_better_move_and_the_reason_from_what_was_known():
    told = wasteful_round("2d 3d 5d")("review")[0]
    assert "The top card was 7 of clubs. Your hand, 4 cards. Clubs: 4, 9, king. Wild: 8 of spades." in told
    assert re.search(r"wild 8 of spades.* of clubs\b.*\. \w.*\.", told.partition("Cards: North 3.")[2])
    you = wasteful_round("6d 9d 10d")
    you("next")
    assert you("review")[0] == told


@pytest.fixture
def past():
    """A finished match, and all that was told of it."""
    you = Seat(counted=True, target=60)
    told = you.opening + you.finish()
    assert you.view.round > 1
    you("new")
    return you, told


def test_a_replay_goes_by_move_and_by_round_and_answers_at_each_point(past):
    you, told = past
    view = you.view
    assert you("replay 1")[1:3] == told[1:3]
    assert you.press("up") == ["This is the start of the match."]
    first, second = you.press("down"), you.press("down")
    assert first + second == told[4:6]
    assert you("h")[0].startswith("Your hand, 4 cards.")
    assert you.press("up") == first
    assert you("t")[0].startswith(f"The top card is {first[0].removeprefix('You play ')}")
    assert you.press("page_down")[0].startswith("Round 2.")
    assert "You 0, West 0, North 0, East 0" not in you("s")[0]
    assert you.press("page_up")[0].startswith("Round 1.")
    assert you("hint")[0].startswith("Play")
    for command in ("d", "4d", "new", "reset"):
        assert you(command) == ["That cannot be done in a replay. Type back to leave it."]
    assert you.press("end")[-1].endswith("the match.")
    assert you.press("escape")[1].startswith("Your turn")
    assert (you.view, Cue.REFUSAL in you.messages[0].cues) == (view, False)


def test_a_replay_can_be_moved_through_from_a_pipe(past):
    past[0].leave()
    said = piped("--step", "replay", 1, typed="next\nnext round\nprevious\nback\nh\n").stdout
    assert re.search(
        r"You play .*\nRound 2\..*\nYour hand.*\n.* the round\.\n(.*\n)*Goodbye.\n$", said, re.DOTALL
    )
