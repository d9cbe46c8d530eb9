"""What is to be spoken, and how."""

import re
from typing import NamedTuple

USUAL_PITCH = 50
# Engines take brackets and control characters as commands, and cannot encode half of a surrogate pair.
_NOT_TEXT = re.compile(r"[<>\[\]\x00-\x1f\x7f-\x9f\ud800-\udfff]")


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


def utterances(text: str, style: Style) -> list[Utterance]:
    """One for each sentence: the first is ready sooner, and most are found in the cache."""
    sentences = re.split(r"(?<=[.?]) +", _NOT_TEXT.sub(" ", text))
    return [Utterance(sentence.strip(), style) for sentence in sentences if sentence.strip()]
