"""Where speech starts and stops, judged by loudness against the room's own noise."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from .samples import RATE, Floats

FRAME = RATE // 50

# Lengths are in frames, of 20 ms.
MARGIN = 12
"""Kept on each side of speech, for consonants too soft to stand out."""
PAUSE = 30
"""The silence that ends an utterance."""
LONG_PAUSE = 45
"""The same, where the words so far may have stopped at a comma, as in "7 of hearts, last card"."""
LONGEST = 300
_ROOM = 100
"""The room's noise is the quietest stretch among this many recent frames."""
_STRETCH = 5
_SHORTEST = 4
_GAP = 8

# Levels are in decibels, with full scale at zero.
_FAINTEST = -66.0
_STRONG, _SOFT = 8.0, 3.5
"""Above the room's noise."""
_BELOW_PEAK = 35.0
_VOICED_BELOW_PEAK, _VOICED_ABOVE_ROOM = 20.0, 6.0

_WINDOW = np.hanning(FRAME)
# From 200 to 4,000 Hz: a voice, without most hum and hiss.
_BAND = slice(200 * FRAME // RATE, 4000 * FRAME // RATE)


def _levels(sound: Floats) -> list[float]:
    frames = sound[: len(sound) // FRAME * FRAME].reshape(-1, FRAME)
    power = (np.abs(np.fft.rfft(frames * _WINDOW)[:, _BAND]) ** 2).sum(axis=1)
    return list(10 * np.log10(power * 2 / FRAME / (_WINDOW**2).sum() + 1e-12))


def _loud_frames(levels: list[float], recent: int) -> NDArray[np.intp]:
    if len(levels) < _STRETCH:
        return np.empty(0, np.intp)
    every = np.array(levels)
    room = sliding_window_view(every[-recent:], _STRETCH).mean(axis=1).min()
    least = max(every.max() - _BELOW_PEAK, _FAINTEST)
    strong = every > max(room + _STRONG, least)
    # One frame alone is a click.
    strong &= np.append(strong[1:], False)
    # Beside strong sound, a soft one is taken for a consonant.
    beside = np.convolve(strong, np.ones(2 * _GAP + 1))[_GAP:-_GAP] > 0
    soft = beside & (every > max(room + _SOFT, least))
    return np.flatnonzero(soft[:-1] & soft[1:])


def _cut(sound: Floats, first: int, last: int) -> Floats:
    return sound[max(first - MARGIN, 0) * FRAME : (last + 1 + MARGIN) * FRAME]


def trim(sound: Floats) -> Floats | None:
    """A recording without the quiet at its ends, or None if nothing in it stands out."""
    levels = _levels(sound)
    loud = _loud_frames(levels, len(levels))
    return _cut(sound, loud[0], loud[-1]) if len(loud) >= _SHORTEST else None


class Voice(NamedTuple):
    """What loudness alone tells of an utterance."""

    clarity: float
    """How many decibels it stands above the room's noise, which its margins hold."""
    seconds: float
    """How long it sounds, without its pauses and its faint echoes."""


def voice_in(speech: Floats) -> Voice:
    levels = np.array(_levels(speech))
    room, peak = np.quantile(levels, (0.1, 0.9))
    voiced = levels > max(peak - _VOICED_BELOW_PEAK, room + _VOICED_ABOVE_ROOM)
    return Voice(float(peak - room), int(voiced.sum()) * FRAME / RATE)


class Utterance(NamedTuple):
    sound: Floats
    finished: bool
    """False in a lull, which may yet turn out to be a comma."""
    doubtful: bool
    """It came on the heels of a sound that was under way before listening began."""


class Endpointer:
    """Cuts a stream into utterances. Anything too long to be a command is dropped."""

    def __init__(self, *, drop_leading: bool) -> None:
        """With `drop_leading`, a sound that is already under way is no utterance."""
        self._drop_leading = drop_leading
        self._overran = False
        self._sound: Floats = np.empty(0, np.float32)
        self._levels: list[float] = []
        self.speaking = False

    def feed(self, block: Floats, pause: int = PAUSE) -> Utterance | None:
        """Take the next samples. Once speech has paused, return it, with the same sound until it resumes."""
        self._sound = np.concatenate([self._sound, block])
        self._levels += _levels(self._sound[len(self._levels) * FRAME :])
        now = len(self._levels)
        loud = _loud_frames(self._levels, _ROOM)
        self.speaking = len(loud) > 0
        if not self.speaking:
            self._overran = False
            if now > _ROOM:
                self._forget(now - _ROOM // 2)
            return None
        if loud[-1] - loud[0] > LONGEST:
            self._overran = True
            self._forget(now - _ROOM)
            return None
        quiet = now - 2 - loud[-1]
        if quiet < MARGIN:
            return None

        finished = bool(quiet >= pause)
        doubtful = bool(self._drop_leading and loud[0] < _STRETCH)
        sound = self._sound
        if doubtful:
            gaps = np.flatnonzero(np.diff(loud) > _GAP)
            resumed = gaps[0] + 1 if len(gaps) else len(loud)
            # The margin must not reach back into what is dropped.
            skipped = loud[resumed - 1] + 2
            sound, loud = sound[skipped * FRAME :], loud[resumed:] - skipped
        wanted = len(loud) >= _SHORTEST and not self._overran
        if finished:
            self._forget(now - MARGIN)
            self._overran = self.speaking = False
        return Utterance(_cut(sound, loud[0], loud[-1]), finished, doubtful) if wanted else None

    def _forget(self, frames: int) -> None:
        self._sound = self._sound[frames * FRAME :]
        del self._levels[:frames]
        self._drop_leading = False
