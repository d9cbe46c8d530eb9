"""Queens, aces and 2s."""

import pytest

from ce_audio.engine import DoesNotFit, DrawReason, Drew, PenaltyRaised, Phase, Reversed, Skipped
from tests.engine.positions import action, cards, move, of, position

POWERS = (Skipped, Reversed, PenaltyRaised)
every_power = pytest.mark.parametrize("power", ["qc", "ac", "2c"])


def assert_no_effect(match, turn):
    view = match.view(0)
    assert (view.turn, view.clockwise, view.penalty) == (turn, True, 0)


def test_a_queen_skips_the_next_player():
    match = position("qc 9d", "4h", "5h", powers=True)
    assert of(POWERS, move(match, "qc")) == [Skipped(1)]
    assert match.turn == 2


def test_with_two_players_a_queen_gives_another_turn():
    match = position("qc 9d", "4h", powers=True)
    move(match, "qc")
    assert match.turn == 0


def test_an_ace_reverses_and_another_reverses_back():
    match = position("ac 9d", "4h", "5h", "ad 6h", powers=True)
    assert of(POWERS, move(match, "ac")) == [Reversed(clockwise=False)]
    assert match.turn == 3
    assert of(POWERS, move(match, "ad")) == [Reversed(clockwise=True)]
    assert match.turn == 0


def test_with_two_players_the_opponent_plays_after_an_ace():
    match = position("ac 9d", "4h", powers=True)
    move(match, "ac")
    assert match.turn == 1


def test_skips_and_penalties_follow_the_direction():
    match = position("ac 9d", "2c 4h", "5h", "qc 6h", powers=True)
    assert of(POWERS, move(match, "ac", "qc")) == [Skipped(2)]
    assert of(POWERS, move(match, "2c")) == [PenaltyRaised(0, 2)]


def test_twos_stack_until_someone_draws_the_total_and_loses_the_turn():
    match = position("2c 9d", "2d 4h", "5h", stock="3d 4d 5d 6d", powers=True)
    assert of(POWERS, move(match, "2c")) == [PenaltyRaised(1, 2)]
    assert of(POWERS, move(match, "2d")) == [PenaltyRaised(2, 4)]
    assert move(match, "draw") == [Drew(2, DrawReason.PENALTY, 4, cards("3d 4d 5d 6d"))]
    assert_no_effect(match, turn=0)
    assert match.view(0).playable == cards("9d")


@pytest.mark.parametrize("answer", ["8s h", "5c", "qc"])
def test_only_a_two_answers_a_two(answer):
    match = position("2c 9d", "2d 8s 5c qc", powers=True)
    move(match, "2c")
    assert set(match.legal_actions()) == {action("2d"), action("draw")}
    with pytest.raises(DoesNotFit):
        move(match, answer)


def test_a_two_played_on_a_paid_penalty_starts_again_from_two():
    match = position("2c 9d", "4h", "2d 5h", powers=True)
    assert of(POWERS, move(match, "2c", "draw", "2d")) == [PenaltyRaised(0, 2)]


@pytest.mark.parametrize(
    ("stock", "reshuffle", "drawn"), [("5h", False, "5h"), ("", False, ""), ("", True, "7c")]
)
def test_a_penalty_is_dropped_when_the_cards_run_out(stock, reshuffle, drawn):
    match = position("2c 9d", "4h", "*", stock=stock, powers=True, reshuffle=reshuffle)
    assert move(match, "2c", "draw")[-1] == Drew(1, DrawReason.PENALTY, len(cards(drawn)), cards(drawn))
    assert_no_effect(match, turn=2)


@pytest.mark.parametrize(
    ("power", "effect"), [("qc", Skipped(1)), ("ac", Reversed(False)), ("2c", PenaltyRaised(1, 2))]
)
def test_a_drawn_card_has_its_power(power, effect):
    match = position("9d", "4h", "5h", stock=power, powers=True)
    assert of(POWERS, move(match, "draw")) == [effect]


def test_a_pass_does_not_repeat_the_top_cards_power():
    match = position("qc 9d", "4h", "5h", stock="6h", powers=True)
    assert not of(POWERS, move(match, "qc", "draw"))
    assert_no_effect(match, turn=0)


@every_power
def test_a_starter_has_no_power(power):
    match = position("5c 9d", "4h", "5h", top=power, powers=True)
    assert_no_effect(match, turn=0)
    assert match.view(0).playable == cards("5c")


@every_power
def test_a_last_card_has_no_power(power):
    match = position(power, "4h", "5h", powers=True)
    assert not of(POWERS, move(match, power))
    assert (match.phase, match.scores) == (Phase.ROUND_OVER, (0, 4, 5))


@every_power
def test_without_the_rule_no_card_has_a_power(power):
    match = position(f"{power} 9d", "4h", "5h")
    assert not of(POWERS, move(match, power))
    assert_no_effect(match, turn=1)
