"""Each system's speech engine. Those of Linux and macOS go through pyttsx3, and round the faults of 2.99."""

import io
import shutil
import sys
import tempfile
import threading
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


class _Pyttsx3Engine:
    """pyttsx3's `say` cannot be interrupted and drops queued sentences, so speech goes by way of a file."""

    def __init__(self, pyttsx3: Any) -> None:
        self._pyttsx3 = pyttsx3
        self._properties: dict[str, object] = {"voice": pyttsx3.getProperty("voice") or None}
        self._errors: list[Exception] = []
        self._finished = threading.Event()
        pyttsx3.connect("finished-utterance", lambda **_: self._finished.set())
        pyttsx3.connect("error", self._fail)

    def record(self, text: str, voice: Voice, style: Style) -> bytes:
        wanted = {"voice": voice.key, **self._properties_for(style)}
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

    def _properties_for(self, style: Style) -> dict[str, object]:
        return {"rate": style.rate, "volume": style.volume / 100}

    def _record(self, text: str) -> bytes:
        raise NotImplementedError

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


class Espeak(_Pyttsx3Engine):
    def __init__(self, pyttsx3: Any) -> None:
        super().__init__(pyttsx3)
        # Every run calls stop(). If espeak is still taking in a new rate or volume, that undoes it.
        pyttsx3.proxy._driver.stop = lambda: None

    def catalogue(self) -> Catalogue:
        from pyttsx3.drivers import _espeak

        voices = self._listed()
        # pyttsx3 has no way to ask for the variants.
        variants = [
            Voice(found.identifier.decode().removeprefix("!v/"), found.name.decode().replace("_", " "))
            for found in _espeak.ListVoices(_espeak.VOICE(languages=b"variant"))
        ]
        variants.sort(key=lambda variant: variant.name.casefold())
        return Catalogue(self._default_among(voices, "en"), voices, variants)

    def _properties_for(self, style: Style) -> dict[str, object]:
        return {**super()._properties_for(style), "pitch": style.pitch}

    def _record(self, text: str) -> bytes:
        """This driver writes with the `wave` module, so it needs no disk, full or not."""
        file = io.BytesIO()
        self._run(text, file)
        return file.getvalue()


class MacSpeech(_Pyttsx3Engine):
    def __init__(self, pyttsx3: Any, file_name: str) -> None:
        super().__init__(pyttsx3)
        self._file_name = file_name

    def catalogue(self) -> Catalogue:
        from Foundation import NSLocale

        # The older voices, which are mostly novelties, go last.
        voices = sorted(self._listed(), key=lambda voice: not str(voice.key).startswith("com.apple.voice."))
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
    import pyttsx3

    return MacSpeech(pyttsx3.init(), file_name) if sys.platform == "darwin" else Espeak(pyttsx3.init())
