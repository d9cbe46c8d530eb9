"""The process that runs the speech engine. It answers a text with its samples, and no text with the voices."""

import sys
from contextlib import suppress
from typing import Any

from ce_audio.workers.channel import Channel, Packet

from .engines import Engine, NoRoom, open_engine
from .samples import RATE, tighten
from .style import Style
from .voices import Voice

# Every voice can say this, whatever its alphabet.
PROBE = "1"


def serve(channel: Channel, file_name: str) -> None:
    # miniaudio would import numpy for nothing, at a third of this process's start-up and memory.
    sys.modules["numpy"] = None  # type: ignore[assignment]
    speech = Speech(open_engine(file_name))
    channel.ready()
    for request, _ in channel:
        channel.send(*speech.answer(request))


class Speech:
    def __init__(self, engine: Engine) -> None:
        import miniaudio

        self._miniaudio = miniaudio
        self._engine = engine
        self._catalogue = engine.catalogue()

    def answer(self, request: dict[str, Any]) -> Packet:
        if "text" not in request:
            return Packet({"voices": self._catalogue.names(request["language"])})
        try:
            return self._speak(request["text"], Style(*request["style"]), request["alphabet"])
        except NoRoom as error:
            return Packet({"no_room": str(error)})

    def _speak(self, text: str, style: Style, alphabet: str) -> Packet:
        catalogue = self._catalogue
        facts: dict[str, Any] = {"has_language": catalogue.has(style.language)}
        chosen = catalogue.find(style.voice, style.language)
        if chosen is None:
            facts["voice_fault"] = f"There is no voice {style.voice}"
        if alphabet and catalogue.has(alphabet):
            # The player did not choose that voice, so if it fails their own reads on.
            with suppress(Exception):
                return Packet(facts, self._samples(text, catalogue.usual(alphabet), style))
        for voice in filter(None, (chosen, *catalogue.substitutes(style.language))):
            try:
                return Packet(facts, self._samples(text, voice, style))
            except NoRoom:
                raise
            except Exception as error:  # Each engine has errors of its own.
                facts["voice_fault"] = repr(error)
        return Packet(facts, self._samples(text, catalogue.default, style))

    def _samples(self, text: str, voice: Voice, style: Style) -> bytes:
        samples = self._decode(self._engine.record(text, voice, style), style)
        if not (samples or self._decode(self._engine.record(PROBE, voice, style), style)):
            raise RuntimeError(f"The voice {voice.key} is silent")
        return samples

    def _decode(self, recording: bytes, style: Style) -> bytes:
        if recording[8:12] == b"AIFC":
            # macOS calls plain big-endian samples `twos`, which miniaudio knows only as `NONE`.
            recording = recording.replace(b"twos", b"NONE", 1)
        try:
            decoded = self._miniaudio.decode(recording, nchannels=1, sample_rate=RATE)
        except self._miniaudio.DecodeError:
            # As for a file with no samples. A voice that gives only such files fails its probe.
            return b""
        return tighten(decoded.samples, style.pause, style.volume)
