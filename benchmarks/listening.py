"""Measure how well spoken commands are recognised. docs/speaking.md says how to run it."""

import argparse
import json
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks.listening_corpus import VOICES, Sample, record, samples
from ce_audio.listening import recording
from ce_audio.listening.endpoint import Endpointer
from ce_audio.listening.heard import NOT_UNDERSTOOD, Heard
from ce_audio.listening.recogniser import Recogniser, judge
from ce_audio.listening.samples import RATE, Floats
from ce_audio.listening.search import Ranking

NOISES = ("clean", "white", "pink")
DECIBELS = 15


def in_a_room(speech: Floats, noise: str, seed: int) -> Floats:
    """With a second's wait on each side, and noise 15 dB below the speech itself."""
    sound = np.pad(speech, RATE)
    if noise == "clean":
        return sound
    hiss = np.random.default_rng(seed).normal(size=len(sound))
    if noise == "pink":
        pitches = np.fft.rfftfreq(len(sound), 1 / RATE)
        hiss = np.fft.irfft(np.fft.rfft(hiss) / np.sqrt(np.maximum(pitches, 50)), len(sound))
    spoken = np.flatnonzero(np.abs(speech) > 0.02 * np.abs(speech).max())
    level = speech[spoken[0] : spoken[-1]].std() / 10 ** (DECIBELS / 20)
    return np.asarray(sound + hiss * level / hiss.std(), np.float32)


def first_utterance(sound: Floats) -> Floats | None:
    """As a microphone's stream is cut, so that a command broken at a pause counts against the score."""
    endpointer = Endpointer(drop_leading=False)
    for block in np.array_split(sound, len(sound) // 640):
        if (utterance := endpointer.feed(block)) and utterance.finished:
            return utterance.sound
    return None


def rankings(group: str, noise: str, folder: Path) -> dict[Sample, Ranking | None]:
    """Kept in a file, so that other thresholds can be tried without decoding again."""
    file = folder / f"{group}-{noise}.json"
    if not file.exists():
        recogniser = Recogniser.load(None, print)
        found = []
        for sample in samples(group):
            path = sample.path(folder)
            speech = first_utterance(in_a_room(recording.read(path), noise, zlib.crc32(path.name.encode())))
            found.append(None if speech is None else recogniser.rank(speech))
        file.write_text(json.dumps(found))
    kept = json.loads(file.read_text())
    return {sample: fields and Ranking(*fields) for sample, fields in zip(samples(group), kept, strict=True)}


def card_in(command: str | None) -> list[str]:
    return command.split()[:3] if command and " of " in command else []


def right(sample: Sample, heard: Heard) -> bool:
    return heard.command == sample.command


def report(results: dict[Sample, Heard]) -> None:
    commands = [sample for sample in results if sample.command]
    cards = [sample for sample in commands if card_in(sample.command)]
    strays = [sample for sample in results if not sample.command]

    def show(title: str, among: list[Sample], counts: Callable[[Sample, Heard], object]) -> None:
        count = sum(bool(counts(sample, results[sample])) for sample in among)
        print(f"  {title}: {count / len(among):.1%}, {count} of {len(among)}")

    def exact(sample: Sample, heard: Heard) -> bool:
        return heard.sure and right(sample, heard)

    def wrong_card(sample: Sample, heard: Heard) -> bool:
        return heard.sure and card_in(heard.command) not in ([], card_in(sample.command))

    show("Exactly right, with no question", commands, exact)
    show("Right, with or without a question", commands, right)
    show("Cards exactly right, with no question", cards, exact)
    show("Wrong card played without a question", commands, wrong_card)
    show(
        "Any wrong command acted on", commands, lambda sample, heard: heard.sure and not right(sample, heard)
    )
    show("Stray sentences acted on", strays, lambda _, heard: heard.sure)
    show("Stray sentences asked about", strays, lambda _, heard: heard.command and not heard.sure)
    for voice in dict.fromkeys(sample.voice for sample in commands):
        show(f"Exactly right for {voice}", [sample for sample in commands if sample.voice == voice], exact)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", type=Path, help="keeps recordings and scores; delete its JSON files to decode again"
    )
    parser.add_argument("--piper", type=Path, required=True, help="a Python that has piper-tts installed")
    parser.add_argument("--voices", choices=VOICES, default="report")
    parser.add_argument("--noise", choices=NOISES, nargs="+", default=NOISES)
    options = parser.parse_args()
    record(options.voices, options.folder, options.piper)
    for noise in options.noise:
        print(f"{noise.capitalize()}:", flush=True)
        ranked = rankings(options.voices, noise, options.folder)
        report({sample: (ranking and judge(ranking)) or NOT_UNDERSTOOD for sample, ranking in ranked.items()})


if __name__ == "__main__":
    main()
