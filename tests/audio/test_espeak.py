"""What the real espeak-ng renders."""

import subprocess
import sys

import numpy as np
import psutil
import pytest

from ce_audio.audio.renderer import Renderer
from ce_audio.audio.samples import RATE
from ce_audio.audio.style import Style, Utterance, utterances
from ce_audio.narration.sound import SoundFault

pytestmark = pytest.mark.system
STYLE = Style("", 200, 100)


@pytest.fixture
def renderer():
    complaints = []
    renderer = Renderer(complaints.append)
    renderer.complaints = complaints
    yield renderer
    renderer.close()


def test_rate_voice_and_volume_change_the_samples(renderer):
    def render(**changes):
        return renderer.render(Utterance("West plays 6 of clubs.", STYLE._replace(**changes))).result()

    lengths = [len(render(rate=rate)) for rate in (80, 200, 450, 700, 900)]
    assert lengths == sorted(set(lengths), reverse=True)
    assert 0 < 2 * max(memoryview(render(volume=20)).cast("h")) < max(memoryview(render()).cast("h"))
    assert len({render(voice=voice) for voice in renderer.voices("en")[:8]}) > 3
    assert renderer.complaints == []


def test_every_change_of_rate_and_volume_holds_for_the_very_next_sentence(renderer):
    def render(rate, volume):
        utterance = Utterance("West plays 6 of clubs.", Style("", rate, volume))
        return memoryview(renderer.render(utterance).result()).cast("h")

    # Whether a change is lost depends on the timing of threads, so make many, and none from the cache.
    for step in range(40):
        slow_and_soft, fast_and_loud = render(120 + step, 30), render(400 + step, 100)
        assert len(slow_and_soft) > 2 * len(fast_and_loud)
        assert 2 * max(slow_and_soft) < max(fast_and_loud)
    assert renderer.complaints == []


def test_a_missing_voice_falls_back_on_the_default(renderer):
    assert renderer.render(Utterance("Hello.", STYLE._replace(voice="Nobody"))).result()
    assert renderer.complaints == [SoundFault.VOICE_MISSING]


def test_markup_in_a_name_is_spoken_as_text(renderer):
    (utterance,) = utterances('<break time="9s"/>[[slnc 900]] plays.', STYLE)
    assert utterance.text.split() == ["break", 'time="9s"/', "slnc", "900", "plays."]
    assert renderer.render(utterance).result()


def say(renderer, text="21, 4, 7.", **changes):
    return renderer.render(Utterance(text, STYLE._replace(**changes))).result()


def hertz(samples):
    """The median, over short frames, of how often the wave repeats itself."""
    wave = np.frombuffer(samples, np.int16)
    frames = wave[: len(wave) // 1024 * 1024].reshape(-1, 1024)
    likeness = np.fft.irfft(np.abs(np.fft.rfft(frames, 2048)) ** 2)
    shortest = RATE // 400
    return RATE / (shortest + np.median(likeness[:, shortest : RATE // 55].argmax(axis=1)))


def test_pitch_is_raised_and_lowered(renderer):
    low, usual, high = (
        hertz(say(renderer, "Nine men on a long lane", pitch=pitch)) for pitch in (10, 50, 90)
    )
    assert low < usual < high


def test_variants_follow_the_voices_and_change_the_sound_in_any_language(renderer):
    voices = renderer.voices("en")
    assert voices[0].startswith("English")
    assert {"Alicia", "klatt", "Mr Serious"} <= set(voices[8:])
    for language in ("en", "de"):
        woman, man = (
            say(renderer, "Nine men on a long lane", voice=name, language=language) for name in ("alicia", "")
        )
        assert hertz(woman) > 1.3 * hertz(man)
    assert renderer.complaints == []


@pytest.mark.parametrize(
    ("language", "name"),
    [
        ("es", "Spanish"),
        ("pt", "Portuguese"),
        ("de", "German"),
        ("fr", "French"),
        ("nl", "Dutch"),
        ("ru", "Russian"),
    ],
)
def test_the_voice_follows_the_language_even_if_an_english_one_was_chosen(renderer, language, name):
    assert renderer.voices(language)[0].startswith(name)
    text = "97, 88, 176, 555."
    usual, english = len(say(renderer, text, language=language)), len(say(renderer, text))
    assert usual != pytest.approx(english, rel=0.01)
    assert len(say(renderer, text, language=language, voice="English (Scotland)")) == pytest.approx(
        usual, rel=0.01
    )
    assert renderer.complaints == []


def test_cyrillic_is_spoken_to_its_end(renderer):
    one, three = (len(say(renderer, "дама червей " * times, language="ru")) for times in (1, 3))
    assert three / one == pytest.approx(3, rel=0.2)


def test_control_characters_and_broken_text_command_nothing(renderer):
    (utterance,) = utterances("Ana\x01900S \x00 \udcff plays the king.", STYLE)
    assert utterance.text.split() == ["Ana", "900S", "plays", "the", "king."]
    assert renderer.render(utterance).result()
    assert renderer.complaints == []


def test_punctuation_alone_is_silent_and_no_fault(renderer):
    assert say(renderer, ",") == b""
    assert renderer.complaints == []


def test_speech_needs_no_room_on_any_disk(renderer):
    assert say(renderer)
    (worker,) = (
        child for child in psutil.Process().children() if "ce_audio.audio.speech_worker" in child.cmdline()
    )
    worker.rlimit(psutil.RLIMIT_FSIZE, (0, 0))
    assert say(renderer, "The temporary folder is full.")
    assert renderer.complaints == []


@pytest.mark.parametrize(
    ("system", "language", "voice"),
    [
        ("pt_BR", "pt", "Portuguese (Brazil)"),
        ("pt_PT", "pt", "Portuguese (Portugal)"),
        ("C", "pt", "Portuguese (Brazil)"),
        ("es_AR", "es", "Spanish (Latin America)"),
        ("es_ES", "es", "Spanish (Spain)"),
        ("fr_BE", "fr", "French (Belgium)"),
        ("fr_CA", "fr", "French (France)"),
        ("en_US", "en", "English (America)"),
        ("C", "en", "English (Great Britain)"),
    ],
)
def test_the_voice_follows_the_systems_region(monkeypatch, system, language, voice):
    monkeypatch.setenv("LANG", f"{system}.UTF-8")
    ask = f"from ce_audio.audio.engines import Espeak; print(Espeak().catalogue().usual('{language}').name)"
    assert subprocess.check_output([sys.executable, "-c", ask], text=True).strip() == voice


def test_another_alphabet_is_read_by_a_voice_of_its_own_and_not_spelled(renderer):
    name, rest = utterances("Екатерина plays 7 of hearts.", STYLE)
    assert [(name.text, name.alphabet), (rest.text, rest.alphabet)] == [
        ("Екатерина", "ru"),
        ("plays 7 of hearts.", ""),
    ]
    spelled = say(renderer, name.text)
    assert 0 < 1.5 * len(renderer.render(name).result()) < len(spelled)
    # Where no voice is installed for it, the player's own does its best.
    assert renderer.render(name._replace(alphabet="xx")).result()
    assert renderer.complaints == []
