"""Two ways to make a stretch of speech easier for the model to hear."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .samples import RATE, Floats

_SIZE, _HOP = 512, 128
_WINDOW = np.hanning(_SIZE + 1)[:-1]
_LEAST_GAIN = 0.15
"""Taking out all of the noise takes the soft consonants with it."""


def cleaned(speech: Floats) -> Floats:
    """With less of the room's steady noise."""
    return _mounted(_quieten(speech - speech.mean()), before=0.1, after=0.4)


def slowed(speech: Floats) -> Floats:
    """A tenth slower and lower, noise and all, so that the model makes different mistakes."""
    stretched = np.fft.irfft(np.fft.rfft(speech - speech.mean()), len(speech) * 11 // 10)
    return _mounted(stretched.astype(np.float32), before=0.25, after=0.25)


def _mounted(sound: Floats, before: float, after: float) -> Floats:
    """At a standard level, between seconds of silence: the model tends to hear nothing in a bare word."""
    level = np.float32(0.5 / max(np.abs(sound).max(), 1e-6))
    return np.pad(sound * level, (int(before * RATE), int(after * RATE)))


def _quieten(sound: Floats) -> Floats:
    """A Wiener filter, which takes the quietest fifth of the sound for the noise."""
    padded = np.pad(sound, _SIZE, mode="reflect")
    spectra = np.fft.rfft(sliding_window_view(padded, _SIZE)[::_HOP] * _WINDOW)
    power = np.abs(spectra) ** 2
    loudness = power.sum(axis=1)
    noise = power[loudness <= np.quantile(loudness, 0.2)].mean(axis=0)
    # Gains that jump from one cell to the next would warble.
    smooth = sliding_window_view(np.pad(power, ((2, 2), (1, 1)), mode="edge"), (5, 3)).mean(axis=(2, 3))
    gains = np.maximum(1 - noise / (smooth + 1e-20), _LEAST_GAIN)

    quieter = np.zeros(len(padded), np.float32)
    for index, frame in enumerate(np.fft.irfft(spectra * gains) * _WINDOW):
        quieter[index * _HOP : index * _HOP + _SIZE] += frame
    return quieter[_SIZE:-_SIZE]
