"""Real people's talk for the listening benchmark, from Debian packages that docs/accuracy.md credits."""

import gzip
import random
import re
import wave
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.listening_corpus import Sample
from ce_audio.listening import recording
from ce_audio.listening.grammar import command_for
from ce_audio.listening.samples import RATE, Floats

_ENGLISH = "en_US_f_Allison"
_SPELLERS = {
    "tuning": (_ENGLISH, "it_IT_m_Carlo"),
    "report": (_ENGLISH, "fr_CA_f_June", "ru_RU_f_IvrvoiceRU"),
}
_STRINGS_EACH = 50
_TALKERS = {
    "tuning": ("wav/hts1a", "wav/hts2a", "wav/big_dog", "wav/morig", "wav/forig", "wav/vk5qi"),
    "report": ("raw/speech_orig_16k", "wav/mmt1", "wav/wia_16kHz", "wav/cross"),
}
_CARDS = {"001": "10 of clubs", "002": None, "003": "7 of clubs", "004": None, "005": None}

_Said = Iterator[tuple[Sample, Floats]]


def record(group: str, packages: Path, folder: Path) -> list[Sample]:
    """Write a group's recordings into `folder`. `packages` is where the packages were unpacked."""
    share = packages / "usr/share"
    said = dict((*_strings(group, share), *_prompts(group, share), *_snatches(group, share)))
    if group == "report":
        for name, command in _CARDS.items():
            file = share / f"pocketsphinx/test/data/cards/{name}.wav"
            said[Sample("person:cards", name, command)] = recording.read(file)
    for sample, sound in said.items():
        with wave.open(str(sample.path(folder)), "wb") as out:
            out.setparams((1, 2, RATE, 0, "NONE", ""))
            out.writeframes((sound.clip(-1, 1) * 32767).astype("<i2").tobytes())
    return list(said)


def _strings(group: str, share: Path) -> _Said:
    """Spelled words and strings of digits, joined from one person's single letters and digits."""
    for speaker in _SPELLERS[group]:
        chance = random.Random(group + speaker)
        for index in range(_STRINGS_EACH):
            kind = "digits" if index % 3 == 0 else "letters"
            files = sorted((share / "asterisk/sounds" / speaker / kind).glob("?.wav"))
            chosen = chance.choices(files, k=chance.randint(2, 7))
            gap = int(chance.uniform(0, 0.25) * RATE)
            sound = np.concatenate([np.pad(_bare(recording.read(file)), (0, gap)) for file in chosen])
            yield Sample(f"person:{speaker}", " ".join(file.stem for file in chosen), None), sound


def _bare(sound: Floats) -> Floats:
    loud = np.flatnonzero(np.abs(sound) > 0.02 * np.abs(sound).max())
    return sound[loud[0] : loud[-1]]


def _prompts(group: str, share: Path) -> _Said:
    """Telephone prompts of up to five words, half for each group. A few happen to be commands."""
    script = gzip.decompress((share / "doc/asterisk-core-sounds-en/core-sounds-en.txt.gz").read_bytes())
    for name, text in re.findall(r"^([\w/-]+): *(\w.*)$", script.decode(), re.MULTILINE):
        file = share / "asterisk/sounds" / _ENGLISH / f"{name}.wav"
        half = ("tuning", "report")[zlib.crc32(name.encode()) % 2]
        if half == group and len(text.split()) <= 5 and file.exists():
            yield Sample(f"person:{_ENGLISH}", text, command_for(text)), recording.read(file)


def _snatches(group: str, share: Path) -> _Said:
    """Running speech, cut at random into pieces as long as a command."""
    files = [share / f"codec2/{name}.wav" for name in _TALKERS[group]]
    if group == "report":
        files += sorted((share / "pocketsphinx/test/data/librivox").glob("*.wav"))
    for file in files:
        sound, chance, start = recording.read(file), random.Random(file.name), 0
        while (end := start + int(chance.uniform(0.6, 2) * RATE)) < len(sound):
            yield Sample("person:talk", f"{file.stem} from {start / RATE:.2f} s", None), sound[start:end]
            start = end
