"""The speech worker, given what SAPI and macOS would deliver."""

import importlib
import io
import math
import shutil
import struct
import sys
import tempfile
from array import array
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from ce_audio.audio import renderer
from ce_audio.audio.engines import MacSpeech
from ce_audio.audio.samples import RATE
from ce_audio.audio.speech_worker import Speech
from ce_audio.audio.style import Style, Utterance
from ce_audio.audio.voices import accents
from ce_audio.console import output
from ce_audio.console.loop import Loop
from ce_audio.console.writer import Writer
from ce_audio.narration.message import Message
from ce_audio.options import rates
from ce_audio.options.settings import FASTEST, SLOWEST, Settings

TONE = [round(9000 * math.cos(step / 7)) for step in range(RATE // 200 * 40)]
STYLE = Style("", 200, 100)


def say(speech, text="Your turn.", **changes):
    return speech.answer(Utterance(text, STYLE._replace(**changes))._asdict())


class COMError(Exception):
    pass


def token(name, language, kind="Speech"):
    """Older voices state no age or gender, and asking for what is not stated raises."""

    def attribute(key):
        if key != "Language" or language is None:
            raise COMError
        return language

    return SimpleNamespace(
        Id=rf"HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\{kind}\Voices\Tokens\{name}",
        GetDescription=lambda: name,
        GetAttribute=attribute,
    )


HEDDA, ZIRA, SAM = token("Hedda", "407"), token("Zira", "409"), token("Old", "409;9")
HELENA, BROKEN = token("Helena", "C0A"), token("Broken", "809")
FRANK = token("Frank", "413", "Speech_OneCore")


class Category:
    def __init__(self, tokens):
        self._tokens = tokens

    def SetId(self, name, create):  # noqa: N802
        self._tokens = [token for token in self._tokens if token.Id.startswith(name)]
        if not (self._tokens or create):
            raise COMError

    def EnumerateTokens(self):  # noqa: N802
        return self._tokens


class MemoryStream:
    data = ()

    def GetData(self):  # noqa: N802
        return self.data


class SpVoice:
    def __init__(self, tokens, spoken):
        self._default = next((token for token in tokens if "OneCore" not in token.Id), None)
        self._spoken = spoken

    def __getattr__(self, name):
        if name == "Voice" and self._default:
            return self._default
        raise COMError

    def Speak(self, text, flags):  # noqa: N802
        if self.Voice is BROKEN:
            raise COMError
        assert (flags, self.AudioOutputStream.Format.Type) == (8 if text.startswith("<pitch") else 16, 22)
        self._spoken.append((self.Voice.GetDescription(), self.Rate, text))
        self.AudioOutputStream.data += tuple(array("h", TONE).tobytes())


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path


@pytest.fixture
def sapi(monkeypatch, scratch):
    """Makes a Windows with these voices, of which the first is the default."""

    def install(*tokens):
        spoken = []
        classes = {
            "SAPI.SpVoice": lambda: SpVoice(tokens, spoken),
            "SAPI.SpObjectTokenCategory": lambda: Category(tokens),
            "SAPI.SpMemoryStream": MemoryStream,
            "SAPI.SpAudioFormat": SimpleNamespace,
        }
        client = SimpleNamespace(CreateObject=lambda name: classes[name]())
        monkeypatch.setitem(sys.modules, "comtypes", SimpleNamespace(COMError=COMError))
        monkeypatch.setitem(sys.modules, "comtypes.client", client)
        sys.modules.pop("ce_audio.audio.sapi", None)
        return Speech(importlib.import_module("ce_audio.audio.sapi").Sapi()), spoken

    yield install
    sys.modules.pop("ce_audio.audio.sapi", None)


@pytest.mark.parametrize("voices", [(ZIRA, FRANK), (FRANK,)], ids=["beside a classic one", "alone"])
def test_dutch_is_spoken_by_a_voice_from_the_settings_app(sapi, voices):
    speech, spoken = sapi(*voices)
    assert speech.answer({"language": "nl"}).facts == {"voices": ["Frank"]}
    assert say(speech, "Jouw beurt.", language="nl") == ({"has_language": True}, array("h", TONE).tobytes())
    assert spoken[0][0] == "Frank"


@pytest.mark.parametrize(("region", "name"), [("BR", "Maria"), ("AO", "Helia")])
def test_the_windows_voice_of_the_players_region_speaks(sapi, monkeypatch, region, name):
    monkeypatch.setattr("ce_audio.audio.voices.system_region", lambda _: region)
    monkeypatch.setattr("ce_audio.audio.voices.accents", accents.__wrapped__)
    speech, spoken = sapi(ZIRA, token("Helia", "816"), token("Maria", "416"))
    say(speech, "Sua vez.", language="pt")
    assert spoken[0][0] == name


def test_windows_with_no_voice_has_no_engine(sapi):
    with pytest.raises(RuntimeError, match="No voice"):
        sapi()


def test_a_voice_with_two_languages_or_none_is_listed_like_any_other(sapi):
    speech, _ = sapi(ZIRA, SAM, HEDDA, token("Plain", None))
    assert speech.answer({"language": "en"}).facts == {"voices": ["Zira", "Old", "Plain"]}


def test_every_sentence_is_recorded_with_no_temporary_folder(sapi, scratch):
    scratch.rmdir()
    speech, spoken = sapi(ZIRA)
    for text in ("One.", "Дама червей.", "Three."):
        assert say(speech, text).payload == array("h", TONE).tobytes()
        assert spoken[-1][2] == text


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


@pytest.mark.parametrize("voices", [(ZIRA, BROKEN), (BROKEN, HEDDA, ZIRA)], ids=["chosen", "default"])
def test_a_voice_that_fails_gives_way_every_time_unless_it_is_the_only_one(sapi, voices):
    speech, spoken = sapi(*voices)
    for _ in range(2):
        assert "voice_fault" in say(speech, voice="Broken").facts
    assert [speaker for speaker, *_ in spoken] == ["Zira", "Zira"]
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


def test_a_full_temporary_folder_is_told_once_and_speech_returns_by_itself(mac, monkeypatch, scratch):
    speech, spoken = mac()
    disk, faults, recovered, loop = SimpleNamespace(free=0), [], [], Loop()
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: disk)
    monkeypatch.setattr(output, "ROOM_RETRY_SECONDS", 0.01)
    monkeypatch.setattr(
        renderer, "Worker", lambda *_: MagicMock(ask=lambda request, timeout: speech.answer(request))
    )
    with closing(output.Output(Writer(io.StringIO()), loop, terminal=True)) as game_end:
        game_end.on_fault, game_end.on_recovered = faults.append, lambda: recovered.append(True)
        game_end.configure(Settings(output="voice"))
        game_end.tell([Message("One. Two.")])
        loop.run_while(lambda: game_end.busy)
        assert not spoken
        disk.free = 10**9
        loop.run_while(lambda: not recovered or game_end.busy)
    assert spoken
    assert sum("temporary folder is full" in fault.text for fault in faults) == 1
    assert not list(scratch.glob("*.wav"))


@pytest.mark.parametrize("region", ["DE", "US"])
def test_a_german_mac_reads_english_in_a_serious_english_voice(mac, monkeypatch, region):
    monkeypatch.setattr("ce_audio.audio.voices.system_region", lambda _: region)
    monkeypatch.setattr("ce_audio.audio.voices.accents", accents.__wrapped__)
    speech, spoken = mac("de-DE")
    say(speech)
    say(speech, language="de")
    assert spoken == ["Daniel", ""]
