"""The libraries that can put samples on the sound card. Any call may hang or crash with the device."""

import os
import sys
import time
from typing import Any, Protocol

from .samples import RATE, seconds

# At 512 a key takes twice as long to sound, and 128 is no quicker.
BUFFER_FRAMES = 256
_MOMENT_OF_SILENCE = bytes(64)


class NoDevice(Exception):
    pass


class Player(Protocol):
    def open(self) -> None:
        """Take hold of the device, and give it a moment of silence. Raises `NoDevice`."""

    def play(self, stereo: bytes, under: bool = False) -> None:
        """Start a sound and return. One that is `under` is mixed with the rest, not queued. Raises `NoDevice`."""

    def keeps_up(self) -> bool:
        """Whether the device is taking what it is given. Raises `NoDevice`."""

    def stop(self) -> None: ...

    def rest(self) -> None:
        """Let go of the device until the next sound."""

    def close(self) -> None: ...


class PygamePlayer:
    def __init__(self) -> None:
        # Otherwise SDL swallows SIGTERM.
        os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
        # A lost device is reported only as an event, and events need a display, though not a real one.
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        # pygame would import numpy for nothing, and double this process's start-up.
        sys.modules["numpy"] = None  # type: ignore[assignment]
        import pygame

        self._pygame = pygame
        self._mixer = pygame.mixer
        pygame.display.init()

    def open(self) -> None:
        try:
            self._mixer.init(RATE, -16, 2, BUFFER_FRAMES, allowedchanges=0)
        except self._pygame.error as error:
            raise NoDevice(error) from None
        self._sounds, self._probe, self._under = map(self._mixer.Channel, range(3))
        self._probe.play(self._mixer.Sound(buffer=_MOMENT_OF_SILENCE))

    def play(self, stereo: bytes, under: bool = False) -> None:
        self._follow_device()
        if not self._mixer.get_init():
            self.open()
        sound = self._mixer.Sound(buffer=stereo)
        if under:
            self._under.play(sound)
        # The sound before may have begun late, and must not lose its end.
        elif self._sounds.get_busy():
            self._sounds.queue(sound)
        else:
            self._sounds.play(sound)

    def keeps_up(self) -> bool:
        self._follow_device()
        if not self._mixer.get_init():
            return True
        if self._probe.get_busy():
            return False
        self._probe.play(self._mixer.Sound(buffer=_MOMENT_OF_SILENCE))
        return True

    def stop(self) -> None:
        # Stopping a channel starts the sound that was queued on it.
        while self._mixer.get_init() and (self._sounds.get_busy() or self._under.get_busy()):
            self._sounds.stop()
            self._under.stop()

    def rest(self) -> None:
        self.close()

    def close(self) -> None:
        self._mixer.quit()

    def _follow_device(self) -> None:
        """SDL goes on playing to a device that has gone."""
        events = self._pygame.event.get()
        removed = any(event.type == self._pygame.AUDIODEVICEREMOVED and event.which for event in events)
        if removed and self._mixer.get_init():
            self.close()
            self.open()


class SimpleaudioPlayer:
    def __init__(self) -> None:
        from importlib import metadata

        # The original has the same import name, and crashes the process on newer Pythons.
        metadata.version("simpleaudio-patched")
        import simpleaudio

        self._library: Any = simpleaudio
        self._due: list[tuple[Any, float]] = []

    def open(self) -> None:
        self.play(_MOMENT_OF_SILENCE)

    def play(self, stereo: bytes, under: bool = False) -> None:
        try:
            sound = self._library.play_buffer(stereo, 2, 2, RATE)
        except Exception as error:  # Its own error class is not exported.
            raise NoDevice(error) from None
        self._due.append((sound, time.monotonic() + seconds(stereo)))

    def keeps_up(self) -> bool:
        self._due = [(sound, end) for sound, end in self._due if sound.is_playing()]
        return all(time.monotonic() < end for _, end in self._due)

    def stop(self) -> None:
        self._library.stop_all()

    def rest(self) -> None:
        """It holds the device only while a sound plays."""

    def close(self) -> None:
        self.stop()


def load_player(name: str) -> Player:
    """Raises `ImportError`."""
    return SimpleaudioPlayer() if name == "simpleaudio" else PygamePlayer()
