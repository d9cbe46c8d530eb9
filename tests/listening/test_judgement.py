import pytest

from ce_audio.listening.heard import NOT_UNDERSTOOD, Heard
from ce_audio.listening.judgement import judge, needs_second_hearing
from ce_audio.listening.search import Ranking

QUIET, HUMMING, NOISY = 60, 35, 22


def ranking(commands, wordless=-3):
    return Ranking(list(commands.items()), "", wordless)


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
    for clarity in (QUIET, HUMMING, NOISY):
        assert judge(ranking(commands), clarity) == Heard(next(iter(commands)), sure=clarity in sure_in)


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
