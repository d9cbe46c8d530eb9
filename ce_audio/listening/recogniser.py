"""From a stretch of speech to a command, and how sure it is. It never knows which moves are legal."""

import math
from collections.abc import Callable
from pathlib import Path

import numpy as np

from . import model_files
from .cleaning import cleaned, slowed
from .endpoint import voice_in
from .faults import CannotListen, Fault
from .grammar import command_for
from .heard import Heard
from .judgement import judge, needs_second_hearing
from .moonshine import Moonshine
from .samples import RATE, Floats
from .search import Ranking, Search


class Recogniser:
    def __init__(self, search: Search) -> None:
        self._search = search

    @classmethod
    def load(cls, folder: Path | None, downloaded: Callable[[int], None]) -> "Recogniser":
        """Load the model from `folder`, or else the downloaded one, fetching it first if need be."""
        model_files.require_libraries()
        files = model_files.find(folder) or model_files.download(downloaded)
        try:
            search = Search(Moonshine(*files))
            # A trial finds out a broken library now, and makes the first real answer quicker.
            search.rank(np.zeros(RATE, np.float32))
        # The files are known to be right. onnxruntime's errors have no base class of their own.
        except Exception as error:
            raise CannotListen(Fault.BROKEN_LIBRARY, error) from error
        return cls(search)

    def recognise(self, speech: Floats) -> Heard | None:
        """None if the sound is mere noise."""
        voice = voice_in(speech)
        ranking = self._search.rank(cleaned(speech))
        if needs_second_hearing(ranking, voice):
            ranking = _averaged(ranking, self._search.rank(slowed(speech)))
        return judge(ranking, voice)


def _averaged(first: Ranking, second: Ranking) -> Ranking:
    scores: dict[str, float] = {}
    for command, score in (*first.commands, *second.commands):
        scores[command] = float(np.logaddexp(scores.get(command, -np.inf), score - math.log(2)))
    if not scores:
        return first
    commands = sorted(scores.items(), key=lambda item: -item[1])
    best, score = commands[0]
    # It is enough that either hearing wrote the command down.
    transcript = second.transcript if command_for(second.transcript) == best else first.transcript
    # Each hearing's scores are against its own transcript, so the command's own probability is averaged apart.
    fits = [dict(each.commands).get(best, -np.inf) + each.likelihood for each in (first, second)]
    fit = float(np.logaddexp.reduce(fits)) - math.log(2)
    return Ranking(commands, transcript, first.wordless, fit - score)
