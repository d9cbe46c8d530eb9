"""Each system's speech engine. Those of Linux and macOS come from pyttsx3."""

import ctypes
import io
import shutil
import sys
import tempfile
import threading
import wave
from pathlib import Path
from typing import Any, Protocol

from .style import Style
from .voices import Catalogue, Voice

# Several minutes of speech.
_ROOM_NEEDED = 10_000_000


class NoRoom(Exception):
    """The temporary folder cannot take a recording."""


class Engine(Protocol):
    def catalogue(self) -> Catalogue: ...

    def record(self, text: str, voice: Voice, style: Style) -> bytes:
        """The contents of a sound file. Raises `NoRoom`, or whatever the engine did."""


class Espeak:
    """Through pyttsx3's binding alone. Its driver sleeps between sentences, and can undo a change of rate."""

    def __init__(self) -> None:
        from pyttsx3.drivers import _espeak

        self._espeak = _espeak
        self._rate = _espeak.Initialize(_espeak.AUDIO_OUTPUT_SYNCHRONOUS, 1000)
        if self._rate < 0:
            raise RuntimeError("espeak-ng could not start")
        self._voice: str | None = None
        self._parts: list[bytes] = []
        _espeak.SetSynthCallback(self._receive)

    def catalogue(self) -> Catalogue:
        espeak = self._espeak
        voices = [
            Voice(found.identifier.decode().lower(), found.name.decode(), [_tag(found.languages)])
            for found in espeak.ListVoices(None)
        ]
        variants = [
            Voice(found.identifier.decode().removeprefix("!v/"), found.name.decode().replace("_", " "))
            for found in espeak.ListVoices(espeak.VOICE(languages=b"variant"))
        ]
        variants.sort(key=lambda variant: variant.name.casefold())
        default = next(voice for voice in voices if voice.key == "gmw/en")
        return Catalogue(default, voices, variants, default_was_chosen=False)

    def record(self, text: str, voice: Voice, style: Style) -> bytes:
        espeak, self._parts = self._espeak, []
        if voice.key != self._voice and espeak.SetVoiceByName(str(voice.key).encode()):
            raise ValueError(f"espeak-ng has no voice {voice.key}")
        self._voice = voice.key
        for name, value in (
            (espeak.RATE, style.rate),
            (espeak.VOLUME, style.volume),
            (espeak.PITCH, style.pitch),
        ):
            espeak.SetParameter(name, value, 0)
        espeak.Synth(text, flags=espeak.CHARS_UTF8)
        with wave.open(file := io.BytesIO(), "wb") as recording:
            recording.setparams((1, 2, self._rate, 0, "NONE", ""))
            recording.writeframes(b"".join(self._parts))
        return file.getvalue()

    def _receive(self, samples: Any, count: int, _events: object) -> int:
        self._parts.append(ctypes.string_at(samples, 2 * count) if count > 0 else b"")
        return 0


def _tag(languages: bytes) -> str:
    """A priority comes before it, and espeak-ng alone calls Chinese `cmn`."""
    return languages[1:].decode().replace("cmn", "zh")


class MacSpeech:
    """pyttsx3's `say` cannot be interrupted and drops queued sentences, so speech goes by way of a file."""

    def __init__(self, pyttsx3: Any, file_name: str) -> None:
        self._file_name = file_name
        self._pyttsx3 = pyttsx3
        self._properties: dict[str, object] = {"voice": pyttsx3.getProperty("voice") or None}
        self._errors: list[Exception] = []
        self._finished = threading.Event()
        pyttsx3.connect("finished-utterance", lambda **_: self._finished.set())
        pyttsx3.connect("error", self._fail)

    def record(self, text: str, voice: Voice, style: Style) -> bytes:
        wanted: dict[str, object] = {"voice": voice.key, "rate": style.rate, "volume": style.volume / 100}
        # A change of voice can reset the rest.
        known = self._properties if self._properties.get("voice") == voice.key else {}
        self._properties, self._errors = {}, []
        for name, value in wanted.items():
            if name not in known or known[name] != value:
                self._pyttsx3.setProperty(name, value)
        recording = self._record(text)
        if self._errors:
            raise self._errors[0]
        self._properties = wanted
        return recording

    def _run(self, text: str, file: object) -> None:
        self._finished.clear()
        self._pyttsx3.save_to_file(text, file)
        self._pyttsx3.runAndWait()
        # The run can return before the file is written. The game has the time-out.
        self._finished.wait()
        # Otherwise the next sentence would begin before its run does.
        self._pyttsx3.proxy.setBusy(True)

    def _fail(self, exception: Exception, **_: object) -> None:
        self._errors.append(exception)
        self._finished.set()

    def _listed(self) -> list[Voice]:
        voices = self._pyttsx3.getProperty("voices")
        return [
            Voice(voice.id, str(voice.name), [str(tag) for tag in voice.languages if tag]) for voice in voices
        ]

    def _default_among(self, voices: list[Voice], *languages: str) -> Voice:
        key = self._pyttsx3.getProperty("voice") or None
        return next((voice for voice in voices if voice.key == key), Voice(key, "", languages))

    def catalogue(self) -> Catalogue:
        from Foundation import NSLocale

        # The older voices are mostly novelties.
        marked = (
            each._replace(novelty=not str(each.key).startswith("com.apple.voice.")) for each in self._listed()
        )
        voices = sorted(marked, key=lambda voice: voice.novelty)
        # Since macOS 15 the default can be unlisted, with an empty id. It follows the system's language.
        return Catalogue(self._default_among(voices, *map(str, NSLocale.preferredLanguages()[:1])), voices)

    def _record(self, text: str) -> bytes:
        try:
            path = Path(tempfile.gettempdir(), self._file_name)
            path.touch(0o600)
        except OSError as error:
            raise NoRoom(error) from None
        try:
            if shutil.disk_usage(path.parent).free < _ROOM_NEEDED:
                raise NoRoom(f"{path.parent} is full")
            self._run(text, str(path))
            return path.read_bytes()
        finally:
            path.unlink(missing_ok=True)


def open_engine(file_name: str) -> Engine:
    if sys.platform == "win32":
        from .sapi import Sapi

        return Sapi()
    if sys.platform == "darwin":
        import pyttsx3

        return MacSpeech(pyttsx3.init(), file_name)
    return Espeak()
