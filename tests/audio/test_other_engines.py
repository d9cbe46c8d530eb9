"""The speech worker, given what SAPI and macOS would deliver. SAPI's is driven by pyttsx3's real driver."""

import importlib
import math
import shutil
import struct
import sys
import tempfile
import threading
import wave
from array import array
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
import pyttsx3

from ce_audio.audio import renderer
from ce_audio.audio.engines import MacSpeech, Sapi
from ce_audio.audio.renderer import Renderer
from ce_audio.audio.samples import RATE
from ce_audio.audio.speech_worker import Speech
from ce_audio.audio.style import Style, Utterance
from ce_audio.narration.sound import SoundFault
from ce_audio.options import rates
from ce_audio.options.settings import FASTEST, SLOWEST

TONE = [round(9000 * math.cos(step / 7)) for step in range(RATE // 200 * 40)]
STYLE = Style("", 200, 100)


def say(speech, text="Your turn.", **changes):
    return speech.answer(Utterance(text, STYLE._replace(**changes))._asdict())


class COMError(Exception):
    pass


def token(name, language):
    """Older voices state no age or gender, and asking for what is not stated raises."""

    def attribute(key):
        if key != "Language" or language is None:
            raise COMError
        return language

    return SimpleNamespace(Id=f"HKLM\\Tokens\\{name}", GetDescription=lambda: name, GetAttribute=attribute)


HEDDA, ZIRA, SAM = token("Hedda", "407"), token("Zira", "409"), token("Old", "409;9")
HELENA, BROKEN = token("Helena", "C0A"), token("Broken", "809")


class FileStream:
    def Open(self, path, _):  # noqa: N802
        self.path = path

    def close(self):
        pass


class SpVoice:
    def __init__(self, tokens):
        self.Voice, self.AudioOutputStream, self.Rate = tokens[0], None, 0
        self.GetVoices = lambda: tokens
        self.spoken = []

    def Speak(self, text):  # noqa: N802
        if self.Voice is BROKEN:
            raise COMError
        self.spoken.append((self.Voice.GetDescription(), self.Rate, text))
        with wave.open(self.AudioOutputStream.path, "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(array("h", TONE))


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path


@pytest.fixture
def sapi(monkeypatch, scratch):
    """Makes a Windows with these voices, of which the first is the default."""

    def install(*tokens):
        voice = SpVoice(tokens)
        comtypes = MagicMock(COMError=COMError)
        comtypes.client.CreateObject = lambda name: FileStream() if "Stream" in name else voice
        fakes = {"comtypes.client": comtypes.client, "comtypes.gen": comtypes.gen, "pythoncom": MagicMock()}
        for name, module in {"comtypes": comtypes, **fakes}.items():
            monkeypatch.setitem(sys.modules, name, module)
        sys.modules.pop("pyttsx3.drivers.sapi5", None)
        importlib.import_module("pyttsx3.drivers.sapi5").time = MagicMock()
        return Speech(Sapi(pyttsx3.Engine("sapi5"), "speech.wav")), voice.spoken

    yield install
    sys.modules.pop("pyttsx3.drivers.sapi5", None)


def test_a_voice_with_two_languages_or_none_is_listed_like_any_other(sapi):
    speech, _ = sapi(ZIRA, SAM, HEDDA, token("Plain", None))
    assert speech.answer({"language": "en"}).facts == {"voices": ["Zira", "Old", "Plain"]}


def test_every_sentence_is_recorded_and_leaves_no_file(sapi, scratch):
    speech, spoken = sapi(ZIRA)
    for text in ("One.", "Дама червей.", "Three."):
        assert say(speech, text).payload == array("h", TONE).tobytes()
        assert spoken[-1][2] == text
    assert not list(scratch.iterdir())


@pytest.mark.parametrize(
    ("language", "chosen", "speaker"),
    [
        ("en", "", "Zira"),
        ("en", "old", "Old"),
        ("de", "", "Hedda"),
        ("de", "Old", "Hedda"),
        ("es", "", "Helena"),
    ],
)
def test_the_default_or_chosen_voice_gives_way_to_one_of_the_language(sapi, language, chosen, speaker):
    speech, spoken = sapi(HEDDA, ZIRA, SAM, HELENA)
    assert say(speech, language=language, voice=chosen).facts == {"has_language": True}
    assert spoken[0][0] == speaker


def test_with_no_voice_for_the_language_the_present_one_speaks_and_that_is_reported(sapi):
    speech, spoken = sapi(ZIRA, SAM)
    assert say(speech, language="ru", voice="Old").facts == {"has_language": False}
    assert spoken[0][0] == "Old"


def test_a_voice_that_fails_gives_way_and_a_default_that_fails_is_an_error(sapi):
    speech, spoken = sapi(ZIRA, BROKEN)
    assert "voice_fault" in say(speech, voice="Broken").facts
    assert [speaker for speaker, *_ in spoken] == ["Zira"]
    with pytest.raises(COMError):
        say(sapi(BROKEN)[0])


@pytest.mark.parametrize(("start", "faster", "end"), [(SLOWEST, True, 10), (FASTEST, False, -6)])
def test_each_step_of_rate_changes_sapis_and_none_leaves_its_range(sapi, monkeypatch, start, faster, end):
    speech, spoken = sapi(ZIRA)
    monkeypatch.setattr(rates, "sys", SimpleNamespace(platform="win32"))
    rate = None
    while rate != (rate := start if rate is None else rates.next_rate(rate, faster)):
        say(speech, rate=rate)
    heard = [sapi_rate for _, sapi_rate, _ in spoken]
    assert heard == sorted(set(heard), reverse=not faster)
    assert (heard[-1], max(heard)) == (end, 10)
    assert len(heard) > 10


def test_elsewhere_the_steps_are_even_up_to_the_limits(monkeypatch):
    monkeypatch.setattr(rates, "sys", SimpleNamespace(platform="linux"))
    assert [rates.next_rate(rate, True) for rate in (200, 890, 900)] == [225, 900, 900]
    assert [rates.next_rate(rate, False) for rate in (200, 100, 80)] == [175, 80, 80]


def test_sapis_pitch_is_markup_around_escaped_text(sapi):
    speech, spoken = sapi(ZIRA)
    say(speech, "Sam & Ana.", pitch=100)
    assert spoken[0][2] == '<pitch absmiddle="10">Sam &amp; Ana.</pitch>'


def test_a_full_temporary_folder_is_told_once_and_speech_returns_by_itself(sapi, monkeypatch):
    speech, _ = sapi(ZIRA)
    disk, faults, recovered = SimpleNamespace(free=0), [], threading.Event()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: disk)
    monkeypatch.setattr(renderer, "ROOM_RETRY_SECONDS", 0.01)
    monkeypatch.setattr(
        renderer, "Worker", lambda *_: MagicMock(ask=lambda request, timeout: speech.answer(request))
    )
    with closing(Renderer(faults.append, recovered.set)) as game_end:
        assert [game_end.render(Utterance(text, STYLE)).result() for text in ("One.", "Two.")] == [b"", b""]
        disk.free = 10**9
        assert recovered.wait(30)
        assert game_end.render(Utterance("One.", STYLE)).result()
    assert faults == [SoundFault.NO_ROOM]


def aiff_c(samples, description=b""):
    """Big-endian `twos`, padded to 4,096 bytes before the sound, as Core Audio does."""

    def chunk(name, body):
        return name + struct.pack(">I", len(body)) + body

    rate_22050 = bytes.fromhex("400dac44000000000000")
    named = bytes([len(description)]) + description + bytes(1 - len(description) % 2)
    common = struct.pack(">hIh", 1, len(samples), 16) + rate_22050 + b"twos" + named
    head = b"AIFC" + chunk(b"FVER", bytes.fromhex("a2805140")) + chunk(b"COMM", common)
    sound = chunk(b"SSND", bytes(8) + struct.pack(f">{len(samples)}h", *samples))
    return chunk(b"FORM", head + chunk(b"FLLR", bytes(4096 - 32 - len(head))) + sound)


class MacDriver:
    """pyttsx3 on macOS 15, whose default is a Siri voice with an empty id."""

    def __init__(self, recording):
        self.proxy, self.runAndWait = MagicMock(), lambda: None
        self.voice, self.spoken, self._recording, self._events = "", [], recording, {}
        self.connect = self._events.__setitem__

    def getProperty(self, name):  # noqa: N802
        voices = [
            SimpleNamespace(id="com.apple.speech.synthesis.voice.Albert", name="Albert", languages=["en_US"]),
            SimpleNamespace(id="com.apple.voice.compact.en-GB.Daniel", name="Daniel", languages=["en_GB"]),
        ]
        return voices if name == "voices" else ""

    def setProperty(self, name, value):  # noqa: N802
        # An id that it does not know, such as the empty one, changes nothing. nil is the default.
        if name == "voice" and value != "":
            self.voice = value or ""

    def save_to_file(self, text, path):
        self.spoken.append(self.voice.rpartition(".")[2])
        Path(path).write_bytes(self._recording)
        self._events["finished-utterance"](name=None, completed=True)


@pytest.fixture
def mac(monkeypatch, scratch):
    def install(system_language="en-US", recording=None):
        locale = SimpleNamespace(preferredLanguages=lambda: [system_language])
        monkeypatch.setitem(sys.modules, "Foundation", SimpleNamespace(NSLocale=locale))
        driver = MacDriver(recording or aiff_c(TONE))
        return Speech(MacSpeech(driver, "speech.wav")), driver.spoken

    return install


@pytest.mark.parametrize("description", [b"", b"Linear PCM", b"Signed integer (big-endian) linear PCM."])
def test_aiff_c_is_decoded_sample_for_sample(mac, description):
    assert say(mac(recording=aiff_c(TONE, description))[0]).payload == array("h", TONE).tobytes()


def test_a_recording_that_cannot_be_decoded_is_an_error_and_not_silence(mac):
    with pytest.raises(RuntimeError, match="silent"):
        say(mac(recording=b"caff" + bytes(5000))[0])


def test_there_is_a_way_back_to_a_default_voice_with_no_id(mac):
    speech, spoken = mac()
    for voice in ("", "Albert", ""):
        say(speech, voice=voice)
    assert spoken == ["", "Albert", ""]


def test_a_german_mac_reads_english_in_a_serious_english_voice(mac):
    speech, spoken = mac("de-DE")
    say(speech)
    say(speech, language="de")
    assert spoken == ["Daniel", ""]
