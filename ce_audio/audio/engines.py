"""Each system's speech engine, driven through pyttsx3 and round the faults of its release 2.99."""

import io
import locale
import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from .style import USUAL_PITCH, Style
from .voices import Catalogue, Voice

# Several minutes of speech.
_ROOM_NEEDED = 10_000_000


class NoRoom(Exception):
    """The temporary folder cannot take a recording."""


class Engine:
    """pyttsx3's `say` cannot be interrupted and drops queued sentences, so speech goes by way of a file."""

    def __init__(self, pyttsx3: Any, file_name: str) -> None:
        self._pyttsx3 = pyttsx3
        self._file_name = file_name
        self._properties: dict[str, object] = {"voice": pyttsx3.getProperty("voice") or None}
        self._errors: list[Exception] = []
        self._finished = threading.Event()
        pyttsx3.connect("finished-utterance", lambda **_: self._finished.set())
        pyttsx3.connect("error", self._fail)

    def catalogue(self) -> Catalogue:
        raise NotImplementedError

    def record(self, text: str, voice: Voice, style: Style) -> bytes:
        """The contents of a sound file. Raises `NoRoom`, or whatever the engine did."""
        wanted = {"voice": voice.key, **self._properties_for(style)}
        # A change of voice can reset the rest.
        known = self._properties if self._properties.get("voice") == voice.key else {}
        self._properties, self._errors = {}, []
        for name, value in wanted.items():
            if name not in known or known[name] != value:
                self._pyttsx3.setProperty(name, value)
        recording = self._record(text, style)
        if self._errors:
            raise self._errors[0]
        self._properties = wanted
        return recording

    def _properties_for(self, style: Style) -> dict[str, object]:
        return {"rate": style.rate, "volume": style.volume / 100}

    def _record(self, text: str, style: Style) -> bytes:
        with self._scratch_file() as path:
            self._run(text, str(path))
            return path.read_bytes()

    def _run(self, text: str, file: object) -> None:
        self._finished.clear()
        self._pyttsx3.save_to_file(text, file)
        self._pyttsx3.runAndWait()
        self._wait()
        # Without this, only the first utterance is spoken on Windows.
        self._pyttsx3.proxy.setBusy(True)

    def _wait(self) -> None:
        """The run can return before the file is written. The game has the time-out."""
        self._finished.wait()

    def _fail(self, exception: Exception, **_: object) -> None:
        self._errors.append(exception)
        self._finished.set()

    @contextmanager
    def _scratch_file(self) -> Iterator[Path]:
        try:
            path = Path(tempfile.gettempdir(), self._file_name)
            path.touch(0o600)
        except OSError as error:
            raise NoRoom(error) from None
        try:
            if shutil.disk_usage(path.parent).free < _ROOM_NEEDED:
                raise NoRoom(f"{path.parent} is full")
            yield path
        finally:
            # After a failure, Windows may still hold it open.
            with suppress(OSError):
                path.unlink()

    def _listed(self) -> list[Voice]:
        voices = self._pyttsx3.getProperty("voices")
        return [
            Voice(voice.id, str(voice.name), [str(tag) for tag in voice.languages if tag]) for voice in voices
        ]

    def _default_among(self, voices: list[Voice], *languages: str) -> Voice:
        key = self._pyttsx3.getProperty("voice") or None
        return next((voice for voice in voices if voice.key == key), Voice(key, "", languages))


class Espeak(Engine):
    def __init__(self, pyttsx3: Any, file_name: str) -> None:
        super().__init__(pyttsx3, file_name)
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

    def _record(self, text: str, style: Style) -> bytes:
        """This driver writes with the `wave` module, so it needs no disk, full or not."""
        file = io.BytesIO()
        self._run(text, file)
        return file.getvalue()


class Sapi(Engine):
    def catalogue(self) -> Catalogue:
        """pyttsx3's own list raises for a voice that has two languages, or no stated age."""
        import comtypes.client

        voices = []
        for token in comtypes.client.CreateObject("SAPI.SpVoice").GetVoices():
            # A voice that was badly uninstalled has no description.
            with suppress(comtypes.COMError):
                voices.append(Voice(token.Id, token.GetDescription(), _sapi_languages(token)))
        return Catalogue(self._default_among(voices), voices)

    def _properties_for(self, style: Style) -> dict[str, object]:
        from ce_audio.options.rates import SAPI_FASTEST

        return {**super()._properties_for(style), "rate": min(style.rate, SAPI_FASTEST)}

    def _record(self, text: str, style: Style) -> bytes:
        if style.pitch != USUAL_PITCH:
            from html import escape

            # SAPI has pitch only as markup, from -10 to 10.
            text = f'<pitch absmiddle="{round((style.pitch - USUAL_PITCH) / 5)}">{escape(text, quote=False)}</pitch>'
        return super()._record(text, style)

    def _wait(self) -> None:
        """The file is written by now, and no event comes."""


class MacSpeech(Engine):
    def catalogue(self) -> Catalogue:
        from Foundation import NSLocale

        # The older voices, which are mostly novelties, go last.
        voices = sorted(self._listed(), key=lambda voice: not str(voice.key).startswith("com.apple.voice."))
        # Since macOS 15 the default can be unlisted, with an empty id. It follows the system's language.
        return Catalogue(self._default_among(voices, *map(str, NSLocale.preferredLanguages()[:1])), voices)


def _sapi_languages(token: Any) -> list[str]:
    """From hexadecimal codes such as `409;9`, whose low ten bits are the language without its country."""
    import comtypes

    try:
        codes = [int(code, 16) for code in token.GetAttribute("Language").split(";") if code.strip()]
    except (comtypes.COMError, ValueError):
        return []
    return [locale.windows_locale.get(0x400 | code & 0x3FF, "other") for code in codes]


def open_engine(file_name: str) -> Engine:
    import pyttsx3

    engine = pyttsx3.init()
    return {"sapi5": Sapi, "nsss": MacSpeech, "espeak": Espeak}[engine.driver_name](engine, file_name)
