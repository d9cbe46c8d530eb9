import pytest

from ce_audio.listening.endpoint import Voice
from ce_audio.listening.heard import NOT_UNDERSTOOD, Heard
from ce_audio.listening.judgement import judge, needs_second_hearing
from ce_audio.listening.search import Ranking

QUIET, HUMMING, NOISY = (Voice(clarity, seconds=0.5) for clarity in (60, 35, 22))


def ranking(commands, wordless=-3, likelihood=-1, transcript=None):
    """Unless told otherwise, the model wrote the best command down as it is."""
    return Ranking(list(commands.items()), transcript or next(iter(commands), ""), wordless, likelihood)


@pytest.mark.parametrize(
    ("commands", "sure_in"),
    [
        ({"ace of clubs": 6, "8 of clubs": 1}, {QUIET, HUMMING, NOISY}),
        ({"ace of clubs": 6, "8 of clubs": 2.5}, {QUIET, HUMMING}),
        ({"ace of clubs": 6, "8 of clubs": 3.5}, {QUIET}),
        ({"ace of clubs": 6, "8 of clubs": 5.5}, set()),
        ({"ace of clubs": -0.5}, {QUIET}),
        ({"ace of clubs": -3}, set()),
        ({"joker hearts": 6, "jack of hearts": 3.5}, {QUIET}),
        ({"play": 2, "keep": -0.5}, {QUIET}),
        ({"8 of clubs hearts": 6, "8 of clubs": 5.5}, {QUIET, HUMMING, NOISY}),
        ({"8 of clubs": 6, "8 of clubs last": 5.5}, set()),
        ({"done": 1, "gone": 0.5}, set()),
        ({"gone": 1, "done": 0.5}, {QUIET, HUMMING, NOISY}),
    ],
)
def test_a_weak_or_close_result_is_a_question_and_noise_raises_the_bar_for_cards(commands, sure_in):
    for voice in (QUIET, HUMMING, NOISY):
        assert judge(ranking(commands), voice) == Heard(next(iter(commands)), sure=voice in sure_in)


@pytest.mark.parametrize("command", ["rules", "no", "king of diamonds"])
def test_a_command_gains_nothing_from_talk_that_baffles_the_model(command):
    assert judge(ranking({command: 4}, likelihood=-5), QUIET) == Heard(command, sure=True)
    assert judge(ranking({command: 4}, likelihood=-9), QUIET) == Heard(command, sure=False)
    assert judge(ranking({command: 4}, likelihood=-14), QUIET) == NOT_UNDERSTOOD


@pytest.mark.parametrize(
    ("command", "slow", "too_long"), [("no", 0.9, 1.5), ("points", 1.1, 1.6), ("rules", 1.9, 2.5)]
)
def test_a_long_utterance_is_not_a_short_command(command, slow, too_long):
    assert judge(ranking({command: 4}), QUIET._replace(seconds=slow)).sure
    assert not judge(ranking({command: 4}), QUIET._replace(seconds=too_long)).sure


@pytest.mark.parametrize(
    ("command", "score", "other_words"),
    [("3 of diamonds", -0.5, "Big diamonds."), ("no", 1.2, "Go."), ("draw", -0.5, "Door.")],
)
def test_a_move_needs_more_where_the_model_wrote_other_words(command, score, other_words):
    assert judge(ranking({command: score}), QUIET).sure
    assert not judge(ranking({command: score}, transcript=other_words), QUIET).sure


@pytest.mark.parametrize(
    ("transcript", "sure"), [("V.", False), ("9483", False), ("X, 4-b", False), ("A view.", True)]
)
def test_letters_and_digits_are_never_obeyed(transcript, sure):
    assert judge(ranking({"review": 1}, transcript=transcript), QUIET).sure == sure


@pytest.mark.parametrize("rival", ["hand diamonds", "gone diamonds", "diamonds", "why 10 of diamonds"])
def test_a_card_is_a_question_while_a_command_that_plays_none_is_near(rival):
    assert not judge(ranking({"10 of diamonds": 6, rival: 2.5}), QUIET).sure
    assert judge(ranking({"10 of diamonds": 6, rival: 0}), QUIET).sure


@pytest.mark.parametrize("commands", [{}, {"ace of clubs": -9}])
def test_what_is_far_from_any_command_is_heard_again_and_not_understood(commands):
    assert needs_second_hearing(ranking(commands), QUIET)
    assert judge(ranking(commands), QUIET) == NOT_UNDERSTOOD


def test_only_mere_noise_and_what_is_beyond_doubt_are_heard_once():
    card = ranking({"8 of clubs": 6, "ace of clubs": 1.5})
    assert not needs_second_hearing(card, QUIET)
    assert needs_second_hearing(card, NOISY)
    bang = ranking({"no": -2}, wordless=-0.001)
    assert not needs_second_hearing(bang, QUIET)
    assert judge(bang, QUIET) is None
