"""The process that runs pyttsx3, so that a hang or a crash there cannot take the game with it.

Each request is a line of JSON. Each answer is a line of JSON, followed by `size` bytes of samples.
It ends when its input closes.
"""

import json
import os
import shutil
import sys
import threading
from pathlib import Path
from typing import Any

from .samples import RATE, tighten

_RENDER_TIMEOUT = 30


class Engine:
    def __init__(self, folder: Path) -> None:
        # miniaudio would import numpy for nothing, at a third of this process's start-up and memory.
        sys.modules["numpy"] = None  # type: ignore[assignment]
        import miniaudio
        import pyttsx3

        self._miniaudio = miniaudio
        self._engine = pyttsx3.init()
        if self._engine.driver_name == "espeak":
            # Every run calls stop(). If espeak is still taking in a new rate or volume, that undoes it.
            self._engine.proxy._driver.stop = lambda: None
        self._file = folder / "speech.wav"
        self._default_voice = self._engine.getProperty("voice")
        self._voices: dict[str, str] = {}
        self._style: dict[str, object] = {"voice": self._default_voice}
        self._finished = threading.Event()
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())

    def voices(self) -> dict[str, str]:
        """Identifiers by name. The game speaks English, so only those voices, if there are any."""
        if not self._voices:
            every = self._engine.getProperty("voices")
            english = [voice for voice in every if any(str(tag).startswith("en") for tag in voice.languages)]
            self._voices = {str(voice.name): voice.id for voice in english or every}
        return self._voices

    def find(self, name: str) -> str | None:
        if not name:
            return str(self._default_voice)
        found = (
            key
            for known, key in self.voices().items()
            if name.casefold() in (known.casefold(), key.casefold())
        )
        return next(found, None)

    def render(self, text: str, voice: str | None, rate: int, volume: int, pause: float) -> bytes:
        style = {"voice": voice or self._default_voice, "rate": rate, "volume": volume / 100}
        for name, value in style.items():
            if self._style.get(name) != value:
                self._engine.setProperty(name, value)
        self._style = style
        self._finished.clear()
        # say() cannot be interrupted and drops queued sentences, so speech goes by way of a file.
        self._engine.save_to_file(text, str(self._file))
        self._engine.runAndWait()
        # espeak can return before the file is written. SAPI5 is done by now, and sends no event.
        if sys.platform != "win32" and not self._finished.wait(_RENDER_TIMEOUT):
            raise TimeoutError
        # Without this, only the first utterance is spoken on Windows.
        self._engine.proxy.setBusy(True)
        recording = self._file.read_bytes()
        self._file.unlink()
        # By content, since macOS writes AIFF whatever the name.
        try:
            decoded = self._miniaudio.decode(recording, nchannels=1, sample_rate=RATE)
        except self._miniaudio.DecodeError:
            return b""
        return tighten(decoded.samples, pause)


def serve(folder: Path) -> None:
    # The drivers print to standard output.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    def answer(samples: bytes = b"", **facts: Any) -> None:
        answers.write(json.dumps({"size": len(samples), **facts}).encode() + b"\n" + samples)
        answers.flush()

    engine = Engine(folder)
    answer()
    for line in sys.stdin.buffer:
        request = json.loads(line)
        if "text" in request:
            voice = engine.find(request.pop("voice"))
            answer(engine.render(voice=voice, **request), voice_found=voice is not None)
        else:
            answer(voices=list(engine.voices()))


if __name__ == "__main__":
    try:
        serve(Path(sys.argv[1]))
    finally:
        shutil.rmtree(sys.argv[1], ignore_errors=True)
