"""Windows' speech engine, which records to memory.

pyttsx3 is not used here. It sees only the classic voices, sleeps 50 ms at a time, and leaves its file locked
when a voice fails.
"""

import io
import locale
import wave
from collections.abc import Iterator
from contextlib import suppress
from html import escape
from typing import Any

from comtypes import COMError
from comtypes.client import CreateObject

from ce_audio.options.rates import sapi_rate

from .style import USUAL_PITCH, Style
from .voices import Catalogue, Voice

# The Settings app installs only OneCore voices. SAPI can speak with them, but lists them only when asked.
CATEGORIES = [
    rf"HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\{kind}\Voices" for kind in ("Speech", "Speech_OneCore")
]
_FORMAT_22_KHZ_16_BIT_MONO, _RATE = 22, 22_050
_IS_XML, _IS_NOT_XML = 8, 16


class Sapi:
    def __init__(self) -> None:
        self._tokens = {token.Id: token for token in _tokens()}
        self._speakers: dict[str | None, Any] = {}

    def catalogue(self) -> Catalogue:
        voices: list[Voice] = []
        for key, token in self._tokens.items():
            # A voice that was badly uninstalled has no description.
            with suppress(COMError):
                voices.append(Voice(key, token.GetDescription(), _languages(token)))
        if not voices:
            raise RuntimeError("No voice is installed")
        default = _default_key()
        return Catalogue(next((voice for voice in voices if voice.key == default), voices[0]), voices)

    def record(self, text: str, voice: Voice, style: Style) -> bytes:
        # Each voice has its own speaker, which is kept only while it works.
        speaker = self._speakers.pop(voice.key, None) or _speaker(self._tokens[voice.key])
        audio_format, stream = CreateObject("SAPI.SpAudioFormat"), CreateObject("SAPI.SpMemoryStream")
        audio_format.Type = _FORMAT_22_KHZ_16_BIT_MONO
        stream.Format = audio_format
        speaker.AudioOutputStream = stream
        speaker.Rate, speaker.Volume = sapi_rate(style.rate), style.volume
        # SAPI has pitch only as markup, from -10 to 10.
        if pitch := round((style.pitch - USUAL_PITCH) / 5):
            speaker.Speak(f'<pitch absmiddle="{pitch}">{escape(text, quote=False)}</pitch>', _IS_XML)
        else:
            speaker.Speak(text, _IS_NOT_XML)
        self._speakers[voice.key] = speaker
        return _wave_file(bytes(stream.GetData() or b""))


def _tokens() -> Iterator[Any]:
    for name in CATEGORIES:
        # Either may be missing.
        with suppress(COMError):
            category = CreateObject("SAPI.SpObjectTokenCategory")
            category.SetId(name, False)
            yield from category.EnumerateTokens()


def _default_key() -> str | None:
    try:
        return str(CreateObject("SAPI.SpVoice").Voice.Id)
    except COMError:
        return None


def _speaker(token: Any) -> Any:
    speaker = CreateObject("SAPI.SpVoice")
    speaker.Voice = token
    return speaker


def _languages(token: Any) -> list[str]:
    """From hexadecimal codes such as `409;9`, whose low ten bits are the language without its country."""
    try:
        codes = [int(code, 16) for code in token.GetAttribute("Language").split(";") if code.strip()]
    except (COMError, ValueError):
        return []
    known = locale.windows_locale
    return [known.get(code) or known.get(0x400 | code & 0x3FF, "other") for code in codes]


def _wave_file(samples: bytes) -> bytes:
    recording = io.BytesIO()
    with wave.open(recording, "wb") as file:
        file.setparams((1, 2, _RATE, 0, "NONE", ""))
        file.writeframes(samples)
    return recording.getvalue()
