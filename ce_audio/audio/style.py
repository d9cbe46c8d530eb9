"""What is to be spoken, and how."""

import re
from typing import NamedTuple

from .alphabets import runs

USUAL_PITCH = 50
# Engines take brackets and control characters as commands, and cannot encode half of a surrogate pair.
_NOT_TEXT = re.compile(r"[<>\[\]\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# Voices drop the last consonants of these French words. They take the seat for the verb.
_RESPELLED = {"fr": [(r"\bEst\b(?!-)", "Èst"), (r"(?i)\btchat\b", "tchatte")]}


class Style(NamedTuple):
    voice: str
    rate: int
    volume: int
    pitch: int = USUAL_PITCH
    language: str = "en"

    @property
    def pause(self) -> float:
        """Seconds between sentences, and the longest pause left within one."""
        return max(0.012, 4 / self.rate)


class Utterance(NamedTuple):
    text: str
    style: Style
    alphabet: str = ""
    """A language to read it in, if it is not in the alphabet of the style's own."""


def utterances(text: str, style: Style) -> list[Utterance]:
    """One for each sentence: the first is ready sooner, and most are found in the cache."""
    text = _NOT_TEXT.sub(" ", text)
    for misread, right in _RESPELLED.get(style.language, ()):
        text = re.sub(misread, right, text)
    return [
        Utterance(run.strip(), style, "" if language == style.language else language)
        for sentence in re.split(r"(?<=[.?]) +", text)
        for run, language in runs(sentence, style.language)
        if run.strip()
    ]
