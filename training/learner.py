"""Proximal policy optimisation in plain numpy, over decisions that differ in their number of options."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ce_audio.bots.learned.deck import Floats, Ints
from ce_audio.bots.learned.network import Weights, layers

MINIBATCH, CRITIC_RATE = 1024, 1e-3
TRACE, CLIP, CURIOSITY = 0.6, 0.2, 0.01

Flags = NDArray[np.bool_]


class Learner:
    """A network with its Adam optimiser."""

    def __init__(self, weights: Weights) -> None:
        self.weights, self._steps = weights, 0
        self._mean = [np.zeros_like(array) for array in weights]
        self._square = [np.zeros_like(array) for array in weights]

    @classmethod
    def fresh(cls, sizes: list[int], rng: np.random.Generator) -> "Learner":
        weights = []
        for inputs, outputs in pairwise([*sizes, 1]):
            scale = (1 if outputs > 1 else 0.05) / inputs**0.5
            weights += [rng.normal(0, scale, (inputs, outputs)), np.zeros(outputs)]
        return cls([array.astype(np.float32) for array in weights])

    def __call__(self, rows: Floats) -> Floats:
        return layers(self.weights, rows)[-1][:, 0]

    def climb(self, outputs: list[Floats], slope: Floats, rate: float) -> None:
        """One step up `slope`, the objective's gradient at the last of `outputs`."""
        slope = slope[:, None].astype(np.float32)
        gradients: Weights = []
        for layer in reversed(range(len(outputs) - 1)):
            gradients[:0] = [outputs[layer].T @ slope, np.ones(len(slope), np.float32) @ slope]
            if layer:
                matrix = self.weights[2 * layer]
                slope = slope * matrix.T if matrix.shape[1] == 1 else slope @ matrix.T
                slope *= outputs[layer] > 0
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for array, mean, square, gradient in zip(
            self.weights, self._mean, self._square, gradients, strict=True
        ):
            # The tiny terms keep idle weights clear of subnormal numbers, which are very slow.
            mean += 0.1 * (gradient + 1e-20 - mean)
            square += 0.001 * (gradient**2 + 1e-20 - square)
            array += rate * mean / (np.sqrt(square) + 1e-6)


@dataclass
class Decisions:
    """The choices made in one turn across the tables. `rows` and `chosen` have an entry for each option."""

    tables: Ints
    seats: Ints
    widths: Ints
    rows: Floats
    chosen: Flags
    chance: Floats
    revealed: Floats
    value: Floats


def softmax(liking: Floats, widths: Ints) -> Floats:
    starts = widths.cumsum() - widths
    odds = np.exp(np.maximum(liking - np.maximum.reduceat(liking, starts).repeat(widths), -20))
    return (odds / np.add.reduceat(odds, starts).repeat(widths)).astype(np.float32)


def best_of_each(liking: Floats, widths: Ints) -> Ints:
    starts = widths.cumsum() - widths
    best = liking == np.maximum.reduceat(liking, starts).repeat(widths)
    return np.maximum.reduceat(best * np.arange(len(liking)), starts)


class Step(NamedTuple):
    """One turn across the tables, and the standings at the tables where a round `ended` after it."""

    decisions: Decisions
    ended: Ints
    chances: Floats


def choose(
    policy: Learner, rows: Floats, widths: Ints, rng: np.random.Generator
) -> tuple[Ints, Ints, Floats]:
    """For each decision: the row picked by chance, the favourite row, and the chance of that pick."""
    liking = policy(rows)
    picks = best_of_each(liking + rng.gumbel(size=len(rows)).astype(np.float32), widths)
    return picks, best_of_each(liking, widths), softmax(liking, widths)[picks]


def advantages(steps: list[Step], tables: int, seats: int) -> Floats:
    """How much better than expected each decision turned out."""
    outcome = np.full((tables, seats), np.nan, np.float32)
    found = []
    for decisions, ended, chances in reversed(steps):
        outcome[ended] = chances
        # A seat's last decision has no outcome yet. Its value stands in for one, for those before it.
        advantage = np.nan_to_num(outcome[decisions.tables, decisions.seats] - decisions.value)
        outcome[decisions.tables, decisions.seats] = decisions.value + TRACE * advantage
        found.append(advantage)
    return np.concatenate(found[::-1])


class Lesson(NamedTuple):
    """What one room played."""

    turns: list[Decisions]
    advantage: Floats


def learn(
    policy: Learner,
    critic: Learner,
    lessons: list[Lesson],
    rate: float,
    passes: int,
    rng: np.random.Generator,
) -> None:
    turns = [vars(turn).values() for lesson in lessons for turn in lesson.turns]
    whole = Decisions(*map(np.concatenate, zip(*turns, strict=True)))
    target = whole.value + np.concatenate([lesson.advantage for lesson in lessons])
    # Room by room, since a round puts far more at stake under some rules than under others.
    advantage = np.concatenate([lesson.advantage / (lesson.advantage.std() + 1e-3) for lesson in lessons])
    starts = whole.widths.cumsum() - whole.widths
    for _ in range(passes):
        for these in np.array_split(rng.permutation(len(target)), max(len(target) // MINIBATCH, 1)):
            widths = whole.widths[these]
            theirs = (starts[these] - widths.cumsum() + widths).repeat(widths) + np.arange(widths.sum())
            chosen = whole.chosen[theirs]
            outputs = layers(policy.weights, whole.rows[theirs])
            chances = softmax(outputs[-1][:, 0], widths)
            ratio = chances[chosen] / whole.chance[these]
            push = np.minimum(ratio, 2) * advantage[these] * ((ratio - 1) * np.sign(advantage[these]) < CLIP)
            # A pull towards even chances that, unlike entropy's, does not fade as a move falls out of favour.
            # Without it the network stops trying wilds early on, and never learns when to let one go.
            slope = push.repeat(widths) * (chosen - chances) + CURIOSITY * (
                1 / widths.repeat(widths) - chances
            )
            policy.climb(outputs, slope, rate)
            outputs = layers(critic.weights, whole.revealed[these])
            critic.climb(outputs, target[these] - outputs[-1][:, 0], CRITIC_RATE)
