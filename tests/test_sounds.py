"""The committed cues, measured as files."""

import subprocess
import sys
import wave
from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from ce_audio.audio.samples import SOUNDS
from ce_audio.options.levels import LADDER
from sounds.synthesise import loudness

SYNTHESISE = Path(__file__).parents[1] / "sounds" / "synthesise.py"
RATE = 22_050
SUITS = ["clubs", "diamonds", "hearts", "spades"]
LONGEST_MS = {
    **dict.fromkeys(["play", "draw", "pass"], 60),
    **dict.fromkeys(["turn", "listen"], 90),
    **dict.fromkeys(SUITS, 130),
    **dict.fromkeys(["shuffle", "wild", "refusal", "one_card", "skip", "reverse", "penalty"], 220),
    **dict.fromkeys(["again", "cancel", "chat", "arrival", "departure"], 220),
    **dict.fromkeys(["last_called", "last_forgotten", "countdown", "blocked", "record", "notice"], 220),
    **dict.fromkeys(LADDER, 450),
    **dict.fromkeys(["round_won", "round_lost"], 450),
    **dict.fromkeys(["match_won", "match_lost"], 800),
}
every_cue = pytest.mark.parametrize("name", LONGEST_MS)


def read(path):
    with wave.open(str(path)) as file:
        assert (file.getnchannels(), file.getsampwidth(), file.getframerate()) == (1, 2, RATE)
        return np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768


@cache
def cue(name):
    return read(SOUNDS / f"{name}.wav")


def ms(length):
    return length * RATE // 1000


def decibels(power):
    return 10 * np.log10(power + 1e-15)


def spectrum(samples):
    """Frequencies and their power, with the silence before and after counted in."""
    return np.fft.rfftfreq(RATE, 1 / RATE), np.abs(np.fft.rfft(samples, RATE)) ** 2


def a_weighted(samples):
    """A second opinion on loudness, which discounts bass as quiet listening and small speakers do."""
    hz = np.fft.rfftfreq(RATE, 1 / RATE)
    poles = (hz**2 + 20.6**2) * np.sqrt((hz**2 + 107.7**2) * (hz**2 + 737.9**2)) * (hz**2 + 12194**2)
    weighted = np.fft.irfft(np.fft.rfft(samples, RATE) * 1.259 * 12194**2 * hz**4 / poles)
    return decibels(np.convolve(weighted**2, np.ones(ms(100))).max() / ms(100))


def likeness(first, second):
    return first @ second / np.linalg.norm(first) / np.linalg.norm(second)


@cache
def rhythm(name):
    """The level in each 5 ms of the first second."""
    padded = np.pad(cue(name), (0, 200 * ms(5) - len(cue(name))))
    return np.sqrt((padded.reshape(200, -1) ** 2).mean(axis=1))


@cache
def timbre(name):
    """The level in each sixth of an octave."""
    hz, power = spectrum(cue(name))
    return np.sqrt(np.histogram(hz, 100 * 2 ** (np.arange(40) / 6), weights=power)[0])


def alike_but_for_pitch(first, second):
    """Whether the two share a rhythm and, at some transposition, a spectrum."""
    a, b = timbre(first), timbre(second)
    transposed = np.correlate(a, b, "full").max() / np.linalg.norm(a) / np.linalg.norm(b)
    return transposed > 0.9 and likeness(rhythm(first), rhythm(second)) > 0.9


def test_the_script_makes_the_committed_files(tmp_path):
    subprocess.run([sys.executable, SYNTHESISE, tmp_path], check=True)
    assert {path.stem for path in tmp_path.iterdir()} == set(LONGEST_MS)
    assert {path.stem for path in SOUNDS.glob("*.wav")} == set(LONGEST_MS)
    for name in LONGEST_MS:
        # Sines differ in their last bits from one processor to another.
        np.testing.assert_allclose(read(tmp_path / f"{name}.wav"), cue(name), atol=2 / 32768, err_msg=name)


@every_cue
def test_a_cue_is_short(name):
    assert ms(30) <= len(cue(name)) <= ms(LONGEST_MS[name])


@every_cue
def test_a_cue_has_no_silence_at_either_end(name):
    assert decibels((cue(name)[: ms(2)] ** 2).max()) > -26
    assert decibels((cue(name)[-ms(5) :] ** 2).max()) > -36


@every_cue
def test_a_cue_has_no_click_offset_or_clipping(name):
    samples = cue(name)
    assert samples[0] == samples[-1] == 0
    assert abs(samples.mean()) < 1e-4
    assert np.abs(samples).max() < 0.75
    # No instrument reaches this high, but a jump anywhere in the wave does.
    hz, power = spectrum(samples)
    assert decibels(power[hz > 9000].sum() / power.sum()) < -65


@pytest.mark.parametrize(("meter", "spread"), [(loudness, 0.5), (a_weighted, 5)])
def test_the_cues_are_equally_loud(meter, spread):
    assert np.ptp([meter(cue(name)) for name in LONGEST_MS]) < spread


@pytest.mark.system
def test_the_cues_are_a_little_quieter_than_speech(tmp_path):
    path = tmp_path / "speech.wav"
    words = "Your turn. Seven of hearts. You can play the nine of hearts, or the wild eight of spades."
    subprocess.run(["espeak-ng", "-s", "200", "-w", path, words], check=True)
    speech = read(path)
    typical = np.median([loudness(part) for part in np.array_split(speech, len(speech) // ms(400))])
    for name in LONGEST_MS:
        assert 1 < typical - loudness(cue(name)) < 7, name


def test_no_two_cues_differ_by_pitch_alone():
    assert [pair for pair in combinations(LONGEST_MS, 2) if alike_but_for_pitch(*pair)] == []


def test_the_suits_open_alike_and_then_part():
    for first, second in combinations(map(cue, SUITS), 2):
        assert len(first) == len(second)
        assert likeness(first[: ms(25)], second[: ms(25)]) > 0.99
        assert abs(likeness(first[ms(25) :], second[ms(25) :])) < 0.3
