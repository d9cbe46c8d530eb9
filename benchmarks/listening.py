"""Measure how well spoken commands are recognised. docs/accuracy.md says how to run it."""

import argparse
import hashlib
import json
import math
import zlib
from collections.abc import Callable
from pathlib import Path
from unittest.mock import Mock

import numpy as np

from benchmarks import listening_people
from benchmarks.listening_corpus import VOICES, Sample, record, samples
from ce_audio.listening import model_files, recording
from ce_audio.listening.grammar import card_played
from ce_audio.listening.heard import NOT_UNDERSTOOD, Heard
from ce_audio.listening.moonshine import Moonshine
from ce_audio.listening.recogniser import Recogniser
from ce_audio.listening.samples import RATE, Floats
from ce_audio.listening.search import Ranking, Search
from ce_audio.listening.worker import Ear, Order

NOISES = ("clean", "white", "pink")


def in_a_room(speech: Floats, noise: str, decibels: float, seed: int) -> Floats:
    """With a second's wait on each side, and noise that many decibels below the speech itself."""
    sound = np.pad(speech, RATE)
    if noise == "clean":
        return sound
    hiss = np.random.default_rng(seed).normal(size=len(sound))
    if noise == "pink":
        pitches = np.fft.rfftfreq(len(sound), 1 / RATE)
        hiss = np.fft.irfft(np.fft.rfft(hiss) / np.sqrt(np.maximum(pitches, 50)), len(sound))
    spoken = np.flatnonzero(np.abs(speech) > 0.02 * np.abs(speech).max())
    level = speech[spoken[0] : spoken[-1]].std() / 10 ** (decibels / 20)
    return np.asarray(sound + hiss * level / hiss.std(), np.float32)


class KeptSearch(Search):
    """Keeps its rankings in a file, so that other thresholds can be tried without decoding again."""

    def __init__(self, file: Path) -> None:
        super().__init__(Moonshine(*model_files.find(None) or model_files.download(print)))
        self._file = file
        self._kept = dict(map(json.loads, file.read_text().splitlines())) if file.exists() else {}

    def rank(self, sound: Floats) -> Ranking:
        key = hashlib.sha1(sound.tobytes()).hexdigest()
        if key not in self._kept:
            self._kept[key] = super().rank(sound)
            with self._file.open("a") as file:
                print(json.dumps([key, self._kept[key]]), file=file)
        return Ranking(*self._kept[key])


def hear(recogniser: Recogniser, path: Path, noise: str, decibels: float) -> Heard:
    """The first answer to a tap, so that a command broken at a pause counts against the score."""
    sound = in_a_room(recording.read(path), noise, decibels, zlib.crc32(path.name.encode()))
    channel = Mock()
    ear = Ear(recogniser, Mock(), channel)
    ear.obey(Order("tap", 1))
    for block in np.array_split(sound, len(sound) // 640):
        ear.take(block)
    if not channel.send.called:
        return NOT_UNDERSTOOD
    (answer,) = channel.send.call_args.args
    return Heard(answer["heard"], answer["sure"])


def card_in(command: str | None) -> str | None:
    return card_played(command or "")


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    """At 95%."""
    z = 1.96
    middle = (count + z**2 / 2) / (total + z**2)
    half = z * math.sqrt(count * (total - count) / total + z**2 / 4) / (total + z**2)
    return max(middle - half, 0), middle + half


def report(results: dict[Sample, Heard]) -> None:
    commands = [sample for sample in results if sample.command]
    cards = [sample for sample in commands if card_in(sample.command)]
    jokers = [sample for sample in cards if card_in(sample.command) == "joker"]
    strays = [sample for sample in results if not sample.command]

    def show(title: str, among: list[Sample], counts: Callable[[Sample, Heard], object]) -> None:
        if among:
            count = sum(bool(counts(sample, results[sample])) for sample in among)
            low, high = wilson_interval(count, len(among))
            print(f"  {title}: {count / len(among):.1%}, {count} of {len(among)} ({low:.1%} to {high:.1%})")

    def right(sample: Sample, heard: Heard) -> bool:
        return heard.command == sample.command

    def exact(sample: Sample, heard: Heard) -> bool:
        return heard.sure and right(sample, heard)

    def wrong(sample: Sample, heard: Heard) -> bool:
        return heard.sure and not right(sample, heard)

    def wrong_card(sample: Sample, heard: Heard) -> bool:
        return heard.sure and card_in(heard.command) not in (None, card_in(sample.command))

    show("Exactly right, with no question", commands, exact)
    show("Right, with or without a question", commands, right)
    show("Cards exactly right, with no question", cards, exact)
    show("Cards right, with or without a question", cards, right)
    show("Jokers exactly right, with no question", jokers, exact)
    show("Jokers right, with or without a question", jokers, right)
    show("Wrong card played with no question", cards, wrong_card)
    show("Card played when none was named", [sample for sample in results if sample not in cards], wrong_card)
    show("Any wrong command acted on", commands, wrong)
    show("Stray sentences acted on", strays, wrong)
    people = [sample for sample in strays if sample.voice.startswith("person:")]
    show("Of those, real people's", people, wrong)
    show("Stray sentences asked about", strays, lambda _, heard: heard.command and not heard.sure)
    for voice in dict.fromkeys(sample.voice for sample in commands):
        show(f"Exactly right for {voice}", [sample for sample in commands if sample.voice == voice], exact)
    for sample, heard in results.items():
        if wrong(sample, heard):
            print(f"  Acted on {heard.command!r} when {sample.voice} said {sample.text!r}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder",
        type=Path,
        help="keeps recordings and scores; delete scores.jsonl when the grammar or search changes",
    )
    parser.add_argument("--piper", type=Path, required=True, help="a Python that has piper-tts installed")
    parser.add_argument("--people", type=Path, help="where the packages of real people's talk are unpacked")
    parser.add_argument("--voices", choices=VOICES, default="report")
    parser.add_argument("--noise", choices=NOISES, nargs="+", default=NOISES)
    parser.add_argument("--decibels", type=float, default=15, help="how far the noise is below the speech")
    parser.add_argument("--cards", action="store_true", help="only the commands that play a card")
    options = parser.parse_args()
    record(options.voices, options.folder, options.piper)
    recogniser = Recogniser(KeptSearch(options.folder / "scores.jsonl"))
    said = list(dict.fromkeys(samples(options.voices)))
    if options.people:
        said += listening_people.record(options.voices, options.people, options.folder)
    if options.cards:
        said = [each for each in said if card_in(each.command)]
    for noise in options.noise:
        print(f"{noise.capitalize()}:", flush=True)
        report({each: hear(recogniser, each.path(options.folder), noise, options.decibels) for each in said})


if __name__ == "__main__":
    main()
