"""Making a stretch of speech easier for the model to hear."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .basics import RATE
from .moonshine import Floats

_SIZE, _HOP = 512, 128
_WINDOW = np.hanning(_SIZE + 1)[:-1]
_LEAST_GAIN = 0.15
"""Taking out all of the noise takes the soft consonants with it."""


def cleaned(speech: Floats) -> Floats:
    """With less of the room's steady noise, at a standard level, and set in silence."""
    sound = _quieten(speech - speech.mean())
    sound *= 0.5 / max(np.abs(sound).max(), 1e-6)
    # The model was trained on longer clips, and tends to hear nothing in a bare word.
    return np.pad(sound, (RATE // 10, RATE * 4 // 10))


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
