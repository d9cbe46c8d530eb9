"""The trained networks, which turn a move's features into a preference."""

from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np

from ce_audio.engine import Rules
from ce_audio.engine.rules import CLASSIC

from .deck import Floats

Weights = list[Floats]
"""A matrix and then a bias for each layer."""


@lru_cache(maxsize=64)
def speciality(rules: Rules, seats: int) -> str:
    """Which network plays this table. The default game has its own, since it is played the most."""
    if replace(rules, target=CLASSIC.target) != CLASSIC:
        return "general"
    return "duel" if seats == 2 else "table"


@cache
def trained(name: str) -> Weights:
    with (files(__package__) / f"{name}.npz").open("rb") as file, np.load(file) as arrays:
        return list(arrays.values())


def layers(weights: Weights, rows: Floats) -> list[Floats]:
    """The input and every layer's output. The last is one column: the higher, the better the move."""
    outputs = [rows]
    for index in range(0, len(weights), 2):
        output = outputs[-1] @ weights[index]
        output += weights[index + 1]
        outputs.append(output if index + 2 == len(weights) else np.maximum(output, 0, out=output))
    return outputs
