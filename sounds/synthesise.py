"""Make the game's cues: `python sounds/synthesise.py [FOLDER]`.

The family is a few small instruments playing in D. A cue lies under its words or stands for them,
so each starts at once and stops when it has been understood.
"""

import argparse
import wave
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]

RATE = 22_050
# On the scale of `loudness`, a little under the stressed syllables of espeak-ng at its usual volume.
LOUDNESS_DB = -20.0
# Shorter ramps than these are heard as clicks.
ATTACK_MS = 1.5
RELEASE_MS = 5.0

A3, D4, E4, F4, F_SHARP4, A4, B4 = 220.0, 293.66, 329.63, 349.23, 369.99, 440.0, 493.88
D5, E5, F_SHARP5, A5, B5 = 587.33, 659.26, 739.99, 880.0, 987.77
D6, E6, F_SHARP6, A6 = 1174.66, 1318.51, 1479.98, 1760.0


def count(ms: float) -> int:
    return int(ms * RATE / 1000)


def progress(ms: float) -> Samples:
    """From 0 to 1 over a note."""
    return np.linspace(0.0, 1.0, count(ms), dtype=np.float64)


def ramped(samples: Samples) -> Samples:
    index = np.arange(len(samples))
    rise = np.minimum(index / count(ATTACK_MS), 1)
    fall = np.minimum(index[::-1] / count(RELEASE_MS), 1)
    return np.asarray(samples * np.sin(rise * np.pi / 2) ** 2 * np.sin(fall * np.pi / 2) ** 2)


def tone(hz: float, ms: float, partials: Iterable[tuple[float, float, float]], to: float | None) -> Samples:
    """Each partial is a multiple of the pitch, a strength, and the decibels it loses over the note."""
    along = progress(ms)
    pitch = hz * ((to or hz) / hz) ** along
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    samples = np.zeros_like(along)
    for multiple, strength, loss in partials:
        # Anything higher is shrill in headphones, and close to aliasing.
        if multiple * pitch.max() < 7000:
            samples += strength * 10 ** (-loss * along / 20) * np.sin(multiple * phase)
    return ramped(samples)


def wood(hz: float, ms: float) -> Samples:
    return tone(hz, ms, [(1, 1, 20), (2.4, 0.35, 40), (3.9, 0.3, 50)], None)


def glass(hz: float, ms: float) -> Samples:
    return tone(hz, ms, [(1, 0.8, 16), (2, 0.25, 20), (2.76, 0.2, 28), (5.4, 0.05, 40)], None)


def string(hz: float, ms: float, to: float | None = None) -> Samples:
    return tone(hz, ms, [(n, 0.7 / n, 12 + 4 * n) for n in range(1, 9)], to)


def flute(hz: float, ms: float, to: float | None = None) -> Samples:
    return tone(hz, ms, [(1, 0.6, 3), (2, 0.1, 6), (3, 0.03, 6)], to)


def reed(hz: float, ms: float, to: float | None = None) -> Samples:
    return tone(hz, ms, [(n, 0.5 / n, 3 + n / 2) for n in range(1, 14, 2)], to)


def drum(hz: float, ms: float) -> Samples:
    # The overtones carry it on a laptop speaker, which has no bass.
    return tone(hz * 1.3, ms, [(1, 1, 18), (1.6, 0.5, 26), (2.3, 0.35, 32)], hz * 0.8)


def paper(hz: float, ms: float, loss: float = 18) -> Samples:
    """A band of noise about an octave wide. A negative `loss` swells."""
    along = progress(ms)
    # RandomState, unlike Generator, is promised to give the same numbers in every numpy release.
    noise = np.random.RandomState(int(hz)).standard_normal(len(along))
    octaves = np.log2(np.maximum(np.fft.rfftfreq(len(along), 1 / RATE), 1) / hz)
    band = np.fft.irfft(np.fft.rfft(noise) * np.exp(-((octaves / 0.6) ** 2)), len(along))
    return ramped(0.4 * band / band.std() * 10 ** (-loss * along / 20))


def flutter(samples: Samples, hz: float) -> Samples:
    return np.asarray(samples * (0.6 + 0.4 * np.cos(2 * np.pi * hz * np.arange(len(samples)) / RATE)))


def mix(*notes: tuple[float, Samples]) -> Samples:
    """Each note starts at its time, in milliseconds."""
    samples = np.zeros(max(count(start) + len(note) for start, note in notes))
    for start, note in notes:
        samples[count(start) : count(start) + len(note)] += note
    return samples


def run(
    instrument: Callable[[float, float], Samples], pitches: list[float], step: float, ms: float
) -> Samples:
    return mix(*((step * place, instrument(hz, ms)) for place, hz in enumerate(pitches)))


def suit(motif: Samples) -> Samples:
    """The same tick opens all four suits, so that they are heard as a set."""
    return mix((0, 0.8 * glass(A5, 26)), (28, motif))


def compose() -> dict[str, Samples]:
    return {
        # The cards themselves are paper and table. These are heard most, so they are the plainest.
        "play": mix((0, drum(D4, 45)), (0, 0.7 * paper(1800, 22))),
        "draw": paper(2400, 58, loss=-9),
        "pass": mix((0, wood(F_SHARP4, 24)), (35, 0.9 * wood(F_SHARP4, 24))),
        "shuffle": run(paper, [1500, 2100, 1600, 2300, 1700, 2500, 1900, 2700], 26, 28),
        # Invitations to act.
        "turn": mix((0, glass(D5, 88)), (0, 0.4 * glass(A5, 88))),
        "listen": flute(D5, 80, to=D6),
        # Things that a card does.
        "wild": run(glass, [D5, F_SHARP5, A5, D6, F_SHARP6], 24, 60),
        "clubs": suit(run(wood, [D4, D4, D4], 34, 30)),
        "diamonds": suit(run(glass, [A6, A6], 52, 46)),
        "hearts": suit(flute(F_SHARP4, 98) + 0.6 * flute(A4, 98)),
        "spades": suit(string(E5, 98, to=A3)),
        "skip": mix((0, wood(B5, 30)), (22, 0.25 * paper(3000, 80, loss=0)), (100, wood(B4, 50))),
        "reverse": mix((0, flute(A4, 90, to=E6)), (85, flute(E6, 90, to=A4))),
        "again": mix(*((start, flute(D5, 70, to=B5)) for start in (0, 95))),
        "cancel": mix((0, drum(D4, 40)), (45, paper(2000, 130, loss=30) + 0.5 * glass(F_SHARP6, 130))),
        "penalty": mix((0, drum(F_SHARP4, 70)), (85, drum(D4, 95) + 0.6 * paper(700, 95))),
        # The end of a hand is near.
        "one_card": run(flute, [E6, E6], 90, 55),
        "last_called": mix((0, string(A4, 50)), (55, string(E5, 95))),
        "last_forgotten": flutter(reed(B4, 200, to=E4), 22),
        "countdown": mix((0, run(wood, [D6, B5, A5], 45, 36)), (135, string(D5, 75))),
        # Something is in the way.
        "refusal": flutter(reed(D4, 110), 70),
        "blocked": mix(*((start, string(E4, 62) + string(F4, 62)) for start in (0, 72, 144))),
        "notice": mix((0, reed(E5, 60)), (75, reed(B4, 45)), (135, reed(E5, 60))),
        # Friends: a bubble, a knock at the door, and the door closing.
        "chat": mix((0, flute(A5, 32, to=E6)), (48, 0.8 * flute(D6, 32, to=A6)), (96, wood(F_SHARP6, 40))),
        "arrival": mix((0, run(wood, [A3, A3], 60, 34)), (125, glass(F_SHARP5, 85) + 0.5 * flute(A5, 85))),
        "departure": mix((0, 0.5 * flute(A5, 140, to=D5)), (150, drum(A3, 60) + 0.4 * paper(900, 60))),
        # The ladder's animals, heard as each is introduced.
        "mouse": mix(*((start, flute(A6, 30, to=2350)) for start in (0, 55, 170))),
        "frog": mix((0, flutter(reed(A3, 90), 45)), (150, flutter(reed(D4, 160, to=F4), 45))),
        "duck": mix(*((start, reed(F_SHARP4, 105, to=D4) + 0.4 * paper(1200, 105)) for start in (0, 170))),
        "squirrel": run(wood, [A6, F_SHARP6] * 5, 33, 20),
        "bear": flutter(string(A3, 380, to=147) + 0.5 * paper(400, 380, loss=6), 28),
        "fox": mix((0, reed(A5, 50, to=D6)), (230, reed(B5, 90, to=E5))),
        "wolf": mix((0, flute(D4, 170, to=D5)), (165, flute(D5, 270, to=A4))),
        "owl": mix((0, flute(A4, 70)), (210, flute(F_SHARP4, 50)), (280, flute(A4, 150, to=F_SHARP4))),
        # Results. Wins rise in the major; losses sink in the minor.
        "record": mix((0, string(D5, 45)), (40, flutter(glass(A6, 175) + glass(D6, 175), 36))),
        "round_won": mix((0, run(string, [D5, F_SHARP5], 80, 100)), (160, glass(A5, 240) + string(D5, 240))),
        "round_lost": mix((0, flute(A4, 130)), (140, flute(F4, 250) + 0.4 * string(D4, 250))),
        "match_won": mix(
            (0, run(string, [A4, A4, A4], 70, 65)),
            (210, string(D5, 150)),
            (330, string(F_SHARP5, 110)),
            (420, 0.7 * (glass(D6, 360) + string(A5, 360) + string(F_SHARP5, 360) + string(D4, 360))),
        ),
        "match_lost": mix(
            (0, run(reed, [A4, F4, E4], 150, 135)), (450, string(D4, 320) + 0.7 * string(A3, 320))
        ),
    }


def loudness(samples: Samples, rate: int = RATE) -> float:
    """Decibels in the loudest tenth of a second, with the frequencies weighted as in broadcast metering.

    The ear adds up energy over about that long, so a briefer cue needs more power to seem as loud.
    """
    window = rate // 10
    padded = np.pad(samples, window)
    hz = np.fft.rfftfreq(len(padded), 1 / rate)
    bass_cut = hz**2 / (hz**2 + 38**2)
    treble_lift = np.sqrt((1 + 2.5 * (hz / 1680) ** 4) / (1 + (hz / 1680) ** 4))
    weighted = np.fft.irfft(np.fft.rfft(padded) * bass_cut * treble_lift, len(padded))
    energy = np.cumsum(weighted**2)
    return float(10 * np.log10((energy[window:] - energy[:-window]).max() / window))


def master(samples: Samples) -> NDArray[np.int16]:
    # Taking out the offset under a window leaves both ends at zero.
    window = np.hanning(len(samples))
    centred = samples - window * samples.sum() / window.sum()
    levelled = centred * 10 ** ((LOUDNESS_DB - loudness(centred)) / 20)
    return np.asarray(np.round(levelled * 32767), dtype=np.int16)


def write_cues(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, samples in compose().items():
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setnchannels(1)
            file.setsampwidth(2)
            file.setframerate(RATE)
            file.writeframes(master(samples).tobytes())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Make the game's cues as WAV files.")
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path(__file__).parents[1] / "ce_audio" / "sounds"
    )
    write_cues(parser.parse_args().folder)
