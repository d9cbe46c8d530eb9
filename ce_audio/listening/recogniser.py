"""From a stretch of speech to a command, and how sure it is. It never knows which moves are legal."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from . import model_files
from .basics import NOT_UNDERSTOOD, RATE, CannotListen, Heard, require_extra
from .moonshine import Floats, Moonshine
from .search import Ranking, Search

# Log probabilities, set on the benchmark's tuning voices.
_SURE = -1.5
_WORTH_ASKING = -5.0
_LEAD = 1.5
"""How far a sure command is ahead of the next best."""
_NOISE = -0.7


class Recogniser:
    def __init__(self, model: Moonshine) -> None:
        self._search = Search(model)

    @classmethod
    def load(cls, folder: Path | None, notice: Callable[[str], None]) -> "Recogniser":
        """Load the model from `folder`, or else the downloaded one, fetching it first if need be."""
        require_extra()
        files = model_files.find(folder) or model_files.download(notice)
        try:
            recogniser = cls(Moonshine(*files))
            # A trial finds out a wrong model now, and makes the first real answer quicker.
            recogniser.rank(np.ones(RATE // 2, np.float32))
        except ImportError as error:
            raise CannotListen(
                "Spoken commands need onnxruntime, which does not load: reinstall it with "
                "pip install --force-reinstall onnxruntime."
            ) from error
        # onnxruntime's errors have no base class of their own.
        except Exception as error:
            raise CannotListen(
                f"The speech model in {folder} is damaged: replace it, or leave out --model to download it."
                if folder
                else f"The speech model is damaged: delete {files.tokenizer.parents[2]} and start again."
            ) from error
        return recogniser

    def recognise(self, speech: Floats) -> Heard | None:
        """None if the sound is mere noise."""
        return judge(self.rank(speech))

    def rank(self, speech: Floats) -> Ranking:
        speech = speech - speech.mean()
        speech = speech * np.float32(0.5 / max(np.abs(speech).max(), 1e-6))
        # The model was trained on longer clips, and does better with silence around a short one.
        return self._search.rank(np.pad(speech, RATE * 3 // 10))


def judge(ranking: Ranking) -> Heard | None:
    (command, score), (_, rival) = [*ranking.commands, (None, -np.inf), (None, -np.inf)][:2]
    if score < _WORTH_ASKING:
        return None if ranking.wordless > _NOISE else NOT_UNDERSTOOD
    return Heard(command, sure=score > _SURE and score - rival > _LEAD)
