"""From a stretch of speech to a command, and how sure it is. It never knows which moves are legal."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ce_audio.engine import Suit

from . import model_files
from .cleaning import cleaned, slowed
from .faults import CannotListen, Fault
from .heard import NOT_UNDERSTOOD, Heard
from .moonshine import Moonshine
from .samples import RATE, Floats
from .search import Ranking, Search


class _Bar(NamedTuple):
    """What a command needs to be acted on with no question, in log probabilities."""

    score: float
    lead: float
    """Over the next best command."""


# Set on the benchmark's tuning voices. The more a mistake costs, the higher the bar.
_SURE_OF_CARD = _Bar(-1.0, 2.0)
_SURE_OF_CHANGE = _Bar(-1.0, 1.0)
_SURE_OF_REST = _Bar(-2.5, 0.3)
_WORTH_ASKING = -4.5
_BEYOND_DOUBT = 3.0
"""Anything less gets a second hearing."""
_CHANGES = {"draw", "last", "next", "back", "yes", "no", "mute", "mute speech", "voice"}
_CHANGES |= {suit.name.lower() for suit in Suit}

# The model doubts that there are words even in a clear "yes", but of a beep or a bang it is surer.
_NOISE = math.log(0.98)


class Recogniser:
    def __init__(self, model: Moonshine) -> None:
        self._search = Search(model)

    @classmethod
    def load(cls, folder: Path | None, downloaded: Callable[[int], None]) -> "Recogniser":
        """Load the model from `folder`, or else the downloaded one, fetching it first if need be."""
        model_files.require_libraries()
        files = model_files.find(folder) or model_files.download(downloaded)
        try:
            recogniser = cls(Moonshine(*files))
            # A trial finds out a wrong model now, and makes the first real answer quicker.
            recogniser.rank(np.ones(RATE // 2, np.float32))
        except ImportError as error:
            raise CannotListen(Fault.BROKEN_LIBRARY, error) from error
        # onnxruntime's errors have no base class of their own.
        except Exception as error:
            fault = Fault.MODEL_FOLDER_DAMAGED if folder else Fault.MODEL_DOWNLOAD_DAMAGED
            raise CannotListen(fault, error, folder=str(folder or files.tokenizer.parents[2])) from error
        return recogniser

    def recognise(self, speech: Floats) -> Heard | None:
        """None if the sound is mere noise."""
        return judge(self.rank(speech))

    def rank(self, speech: Floats) -> Ranking:
        first = self._search.rank(cleaned(speech))
        heard = judge(first)
        if heard is None or (heard.sure and first.commands[0][1] > _BEYOND_DOUBT):
            return first
        return _averaged(first, self._search.rank(slowed(speech)))


def _averaged(first: Ranking, second: Ranking) -> Ranking:
    scores: dict[str, float] = {}
    for command, score in (*first.commands, *second.commands):
        scores[command] = float(np.logaddexp(scores.get(command, -np.inf), score - math.log(2)))
    return first._replace(commands=sorted(scores.items(), key=lambda item: -item[1]))


def judge(ranking: Ranking) -> Heard | None:
    if ranking.wordless > _NOISE:
        return None
    if not ranking.commands or ranking.commands[0][1] < _WORTH_ASKING:
        return NOT_UNDERSTOOD
    (command, score), *others = ranking.commands
    if " of " in command:
        bar = _SURE_OF_CARD
        # The same card, without the suit or the call that followed it, is no rival.
        others = [(other, rival) for other, rival in others if not command.startswith(other)]
    else:
        bar = _SURE_OF_CHANGE if command in _CHANGES else _SURE_OF_REST
    return Heard(command, sure=score > bar.score and all(score - rival > bar.lead for _, rival in others))
