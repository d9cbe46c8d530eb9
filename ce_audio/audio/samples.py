"""Sound as 16-bit samples. Speech and cues are mono; players take stereo."""

import wave
from array import array
from functools import lru_cache

from ce_audio.installation import DATA

RATE = 22_050
UNREADABLE = (OSError, EOFError, wave.Error)
_SILENCE = 120
_BLOCK = RATE // 200
SOUNDS = DATA / "sounds"


def seconds(stereo: bytes) -> float:
    return len(stereo) / 4 / RATE


def stereo(mono: bytes, left: float = 1.0, right: float = 1.0) -> bytes:
    samples = array("h", mono)
    both = array("h", bytes(2 * len(mono)))
    for channel, gain in enumerate((left, right)):
        both[channel::2] = samples if gain == 1 else array("h", [int(sample * gain) for sample in samples])
    return both.tobytes()


@lru_cache(maxsize=128)
def cue(name: str, volume: int, pan: float) -> bytes:
    with wave.open(str(SOUNDS / f"{name}.wav")) as file:
        mono = file.readframes(file.getnframes())
    gain = volume / 100
    return stereo(mono, gain * min(1, 1 - pan), gain * min(1, 1 + pan))


def tighten(samples: "array[int]", longest_pause: float) -> bytes:
    """Drop the silence at each end, and shorten the pauses within."""
    kept = array("h")
    pause = array("h")
    half = int(longest_pause * RATE / 2)
    for start in range(0, len(samples), _BLOCK):
        block = samples[start : start + _BLOCK]
        if max(block) < _SILENCE and min(block) > -_SILENCE:
            pause += block
            continue
        if kept:
            kept += pause if len(pause) <= 2 * half else pause[:half] + pause[-half:]
        kept += block
        pause = array("h")
    return (kept + pause[:_BLOCK]).tobytes() if kept else b""
