"""The libraries that can put samples on the sound card."""

import os
import subprocess
import sys
import warnings
from functools import cache
from typing import Any, Protocol

from . import remedies
from .remedies import AudioFault
from .samples import RATE

# At 512 a key takes twice as long to sound, and 128 is no quicker.
BUFFER_FRAMES = 256


class Player(Protocol):
    def play(self, stereo: bytes) -> None:
        """Start a sound and return. Raises `AudioFault`."""

    def stop(self) -> None: ...

    def rest(self) -> None:
        """Let go of the device until the next sound."""

    def close(self) -> None: ...


class NotInstalled(AudioFault):
    pass


@cache
def silence_libraries() -> None:
    """ALSA and others write straight to standard error, and a screen reader would read every line."""
    sys.stderr.flush()
    sys.stderr = os.fdopen(os.dup(2), "w", buffering=1, errors="backslashreplace")
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    os.close(nowhere)
    warnings.simplefilter("ignore")


def _server_without_speakers() -> bool:
    """SDL 2.32 crashes the process on a PulseAudio server that has no sink at all."""
    try:
        sinks = subprocess.run(
            ["pactl", "list", "short", "sinks"], stdin=subprocess.DEVNULL, capture_output=True, timeout=2
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return not sinks.returncode and not sinks.stdout


class PygamePlayer:
    def __init__(self) -> None:
        # Otherwise SDL swallows SIGTERM, and pygame prints a banner.
        os.environ["SDL_NO_SIGNAL_HANDLERS"] = os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
        # A lost device is reported only as an event, and events need a display, though not a real one.
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        import pygame

        self._pygame = pygame
        pygame.display.init()
        if _server_without_speakers():
            raise AudioFault(remedies.no_device())
        self._open()

    def play(self, stereo: bytes) -> None:
        pygame = self._pygame
        if any(event.type == pygame.AUDIODEVICEREMOVED and event.which for event in pygame.event.get()):
            self.close()
        if not pygame.mixer.get_init():
            self._open()
        pygame.mixer.Sound(buffer=stereo).play()

    def stop(self) -> None:
        if self._pygame.mixer.get_init():
            self._pygame.mixer.stop()

    def rest(self) -> None:
        # An open stream costs about 4% of a core. Reopening is known to be quick only on Linux.
        if sys.platform == "linux":
            self.close()

    def close(self) -> None:
        self._pygame.mixer.quit()

    def _open(self) -> None:
        try:
            self._pygame.mixer.init(RATE, -16, 2, BUFFER_FRAMES, allowedchanges=0)
        except self._pygame.error:
            raise AudioFault(remedies.no_device()) from None


class SimpleaudioPlayer:
    def __init__(self) -> None:
        from importlib import metadata

        try:
            # The original has the same import name, and crashes the process on newer Pythons.
            metadata.version("simpleaudio-patched")
            import simpleaudio
        except ImportError:
            raise NotInstalled(remedies.no_simpleaudio()) from None
        self._library: Any = simpleaudio
        self.play(bytes(64))

    def play(self, stereo: bytes) -> None:
        try:
            self._library.play_buffer(stereo, 2, 2, RATE)
        except Exception as error:  # Its own error class is not exported.
            raise AudioFault(remedies.no_device()) from error

    def stop(self) -> None:
        self._library.stop_all()

    def rest(self) -> None:
        """It holds the device only while a sound plays."""

    def close(self) -> None:
        self.stop()


def open_player(name: str) -> Player:
    return SimpleaudioPlayer() if name == "simpleaudio" else PygamePlayer()
