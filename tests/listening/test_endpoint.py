import numpy as np
import pytest

from ce_audio.listening.endpoint import Endpointer, trim, voice_in
from ce_audio.listening.samples import RATE
from tests.listening.voices import hiss, quiet, word


def utterances(*parts, noise=0.0, drop_leading=False):
    sound = np.concatenate(parts)
    sound += hiss(len(sound) / RATE + 1, noise)[: len(sound)]
    endpointer = Endpointer(drop_leading=drop_leading)
    found = (endpointer.feed(block) for block in np.array_split(sound, len(sound) // 500))
    return [utterance for utterance in found if utterance and utterance.finished]


def seconds_of_words(sound):
    return (
        np.count_nonzero(np.abs(sound[: len(sound) // 160 * 160]).reshape(-1, 160).max(axis=1) > 0.15) / 100
    )


@pytest.mark.parametrize("noise", [0, 0.001, 0.025])
def test_a_comma_joins_and_a_pause_divides(noise):
    first, second = utterances(quiet(3), word(), quiet(0.4), word(), quiet(1), word(), quiet(1), noise=noise)
    assert seconds_of_words(first.sound) == pytest.approx(0.8, abs=0.03)
    assert seconds_of_words(second.sound) == pytest.approx(0.4, abs=0.03)


def test_steady_noise_a_fan_starting_and_clicks_are_not_speech():
    assert utterances(quiet(5), noise=0.1) == []
    assert utterances(quiet(2), hiss(8, 0.05), noise=0.001) == []
    assert utterances(quiet(1), word(0.01), quiet(0.3), word(0.01), quiet(1), noise=0.001) == []


def test_no_piece_of_a_long_speech_is_taken_for_a_command():
    chatter = [word(), quiet(0.2)] * 15
    (after,) = utterances(quiet(1), *chatter, quiet(1), word(0.7), quiet(1))
    assert seconds_of_words(after.sound) == pytest.approx(0.7, abs=0.03)


def test_a_sound_already_under_way_can_be_dropped():
    assert len(utterances(word(), quiet(1))) == 1
    assert utterances(word(), quiet(1), drop_leading=True) == []


def test_what_follows_hard_on_a_dropped_sound_is_doubtful():
    near, far = utterances(word(), quiet(0.3), word(0.6), quiet(1), word(), quiet(1), drop_leading=True)
    assert (near.doubtful, far.doubtful) == (True, False)
    assert seconds_of_words(near.sound) == pytest.approx(0.6, abs=0.03)


def test_a_recording_loses_only_its_quiet_ends():
    speech = trim(np.concatenate([quiet(5), word(), quiet(1), word(), quiet(5)]))
    assert len(speech) < 2.5 * RATE
    assert seconds_of_words(speech) == pytest.approx(0.8, abs=0.03)
    assert trim(hiss(2, 0.1)) is None
    assert trim(quiet(0)) is None


def test_clarity_follows_the_noise_and_not_the_volume():
    faint, loud = (utterances(quiet(2), word(), quiet(1), noise=noise)[0].sound for noise in (0.002, 0.02))
    assert voice_in(faint).clarity - voice_in(loud).clarity == pytest.approx(20, abs=1)
    assert voice_in(loud / 10).clarity == pytest.approx(voice_in(loud).clarity, abs=0.1)


@pytest.mark.parametrize("noise", [0, 0.025])
def test_a_pause_does_not_count_as_time_spent_speaking(noise):
    (both,) = utterances(quiet(2), word(), quiet(0.4), word(), quiet(1), noise=noise)
    assert voice_in(both.sound).seconds == pytest.approx(0.8, abs=0.05)
