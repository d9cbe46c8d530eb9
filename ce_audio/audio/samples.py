"""Sound as 16-bit samples. Speech and cues are mono; players take stereo."""

import wave
from array import array
from functools import lru_cache

from ce_audio.installation import DATA

RATE = 22_050
UNREADABLE = (OSError, EOFError, wave.Error)
_SILENCE = 250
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


def tighten(samples: "array[int]", longest_pause: float, volume: int) -> bytes:
    """Drop the silence at each end, and shorten the pauses within."""
    data, half = samples.tobytes(), int(longest_pause * RATE / 2)
    loud = _above(data, _SILENCE * volume // 100)
    if (start := loud.find(1)) < 0:
        return b""
    kept, end = [], loud.rfind(1) + _BLOCK
    start = max(0, start - _BLOCK // 4)
    while (pause := loud.find(bytes(2 * half + 1), start, end - _BLOCK)) >= 0:
        kept.append(data[2 * start : 2 * (pause + half)])
        start = loud.find(1, pause) - half
    return b"".join([*kept, data[2 * start : 2 * end]])


def _above(data: bytes, level: int) -> bytes:
    """1 for each sample that is above a level under 256. Whole rows of bytes are compared, for speed."""

    def where(row: bytes, low: int, high: int) -> int:
        return int.from_bytes(row.translate(bytes(low <= value <= high for value in range(256))))

    low, high = data[0::2], data[1::2]
    return (where(high, 1, 127) | (where(high, 0, 0) & where(low, level, 255))).to_bytes(len(low))
