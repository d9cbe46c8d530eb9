"""A beam search for the commands that best explain a sound, beside a transcript free of the grammar."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .grammar import RANK_NAMES, Progress, beginning, letters
from .moonshine import END, START, Moonshine
from .samples import Floats

# Scores are log probabilities.
LETTER_BONUS = 0.5
"""The model finds cards an unlikely topic, and without this would stop at "last card"."""
_REACH = 12.0
"""A phrase is given up this far below the free transcript."""
_RIVALRY = 9.0
"""A phrase is given up this far below a finished command."""
_BEAM = 20
"""A narrower beam drops the true card in noise, and then a wrong one seems to have no rival."""
_MOST_TOKENS = 24


class Ranking(NamedTuple):
    commands: list[tuple[str, float]]
    """The best first, each scored against the free transcript: above zero is better than it."""
    transcript: str
    wordless: float
    """The log probability that the sound holds no words at all."""
    likelihood: float
    """The free transcript's own log probability."""


class _Path(NamedTuple):
    score: float
    row: int
    token: int
    progress: Progress


class _Moves(NamedTuple):
    tokens: list[int]
    bonuses: Floats
    ends: list[Progress]


def _head_start(command: str) -> float:
    """What the bonus gave a long rank over the usual four letters. Left in, it turns "ace" into "eight"."""
    return LETTER_BONUS * sum(len(RANK_NAMES[word]) - 4 for word in command.split() if word in RANK_NAMES)


class Search:
    """Tokens are matched to the grammar by their letters, so the model may case and split as it likes."""

    def __init__(self, model: Moonshine) -> None:
        self._model = model
        self._pieces = {token: piece.replace("▁", " ") for piece, token in model.vocabulary.items()}
        self._spelling: dict[str, list[int]] = {}
        for token, piece in self._pieces.items():
            if re.fullmatch(r"[A-Za-z0-9 .,!?'-]+", piece):
                self._spelling.setdefault(letters(piece), []).append(token)
        self._stems = {word[:length] for word in self._spelling for length in range(len(word) + 1)}
        self._moves = lru_cache(maxsize=2048)(self._find_moves)

    def rank(self, sound: Floats) -> Ranking:
        decoding = self._model.decoding(sound)
        scores = decoding.step([0], [START])
        # The model often hears nothing in a single word. Both searches ask what it was, if anything.
        wordless = float(scores[0, END])
        scores[0, END] = -np.inf
        scores -= np.logaddexp.reduce(scores[0])

        paths = [_Path(0.0, 0, START, beginning())]
        free, free_score = [START], 0.0
        found: dict[str, float] = {}
        for _ in range(_MOST_TOKENS):
            # Until it ends, the free transcript rides along in the last row.
            if free[-1] != END:
                free.append(int(scores[-1].argmax()))
                free_score += float(scores[-1].max())
            for path, row in zip(paths, scores, strict=False):
                if command := path.progress.command:
                    found[command] = float(np.logaddexp(found.get(command, -np.inf), path.score + row[END]))
            least = max([free_score - _REACH, *(score - _RIVALRY for score in found.values())])
            if not (paths := self._extend(paths, scores, least)):
                break
            rows, tokens = [path.row for path in paths], [path.token for path in paths]
            if free[-1] != END:
                rows, tokens = [*rows, -1], [*tokens, free[-1]]
            scores = decoding.step(rows, tokens)

        commands = [(command, found[command] - free_score - _head_start(command)) for command in found]
        transcript = "".join(self._pieces.get(token, "") for token in free if token not in (START, END))
        return Ranking(sorted(commands, key=lambda item: -item[1]), transcript.strip(), wordless, free_score)

    def _extend(self, paths: list[_Path], scores: Floats, least: float) -> list[_Path]:
        options: list[_Path] = []
        for row, path in enumerate(paths):
            tokens, bonuses, ends = self._moves(path.progress)
            totals = path.score + scores[row, tokens] + bonuses
            options += (
                _Path(float(totals[i]), row, tokens[i], ends[i]) for i in np.flatnonzero(totals > least)
            )
        # Spellings of the same words pool their chances, which leaves the beam's room to real rivals.
        merged: dict[Progress, _Path] = {}
        for option in sorted(options, key=lambda path: -path.score):
            if (best := merged.get(option.progress)) is not None:
                option = best._replace(score=float(np.logaddexp(best.score, option.score)))
            merged[option.progress] = option
        return sorted(merged.values(), key=lambda path: -path.score)[:_BEAM]

    def _find_moves(self, progress: Progress) -> _Moves:
        """The tokens that keep to the grammar, and where each leads."""
        tokens, stems, ends = zip(*self._walk(progress, ""), strict=True)
        return _Moves(
            list(tokens), np.array([LETTER_BONUS * len(stem) for stem in stems], np.float32), list(ends)
        )

    def _walk(self, progress: Progress, stem: str) -> Iterator[tuple[int, str, Progress]]:
        for token in self._spelling.get(stem, ()):
            yield token, stem, progress
        for letter in progress.next_letters():
            if stem + letter in self._stems:
                yield from self._walk(progress.after(letter), stem + letter)
