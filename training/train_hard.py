"""Train one of the networks behind `hard`.

    python -m training.train_hard duel --batches 2000

The network plays itself and `plain`, and is rewarded with its standing in the match when a round ends.
A critic that sees the other hands takes the luck out of that reward, and is then thrown away.
"""

import argparse
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from ce_audio.bots import learned  # Before numpy, so that BLAS keeps to one thread.

# isort: split
import numpy as np

from ce_audio.bots.learned.network import Weights
from ce_audio.engine import PRESETS, Rules, Scoring
from training import family_room, preset_room
from training.learner import Learner, learn

CLASSIC, TRADITIONAL, SWITCH, COUNTDOWN = PRESETS.values()
LESSONS: dict[str, list[tuple[Rules, int]]] = {
    "duel": [(CLASSIC, 2)] * 9 + [(Rules(reshuffle=False), 2)],
    "table": [(CLASSIC, seats) for seats in (4, 4, 3, 4, 4, 5, 4, 4, 7, 4, 4, 3, 4, 4, 10, 4, 4)]
    + [(Rules(reshuffle=False), 4)],
    "house": [
        *((rules, seats) for seats in (2, 4, 3, 7) for rules in (TRADITIONAL, SWITCH, COUNTDOWN)),
        (Rules(powers=True), 2),
        (Rules(powers=True, draw=3), 5),
        (Rules(draw=None), 4),
        (Rules(draw=2, reshuffle=False), 2),
        (Rules(scoring=Scoring.SINGLE), 2),
        (Rules(scoring=Scoring.WINNER), 4),
        (replace(SWITCH, scoring=Scoring.SINGLE, reshuffle=False), 4),
        (replace(COUNTDOWN, powers=True, draw=None), 3),
        (replace(TRADITIONAL, reshuffle=False), 3),
    ],
}
FAMILY_PASSES = 3
"""Play on the real engine is slow, so each decision is learned from more than once."""
FIRST_GUESS = {0: 4, 1: -3, 14: -5}
"""By column of `family_features`, the liking for a card shed, for a further turn with no card, and for no way out."""

Room = preset_room.PresetRoom | family_room.FamilyRoom


def timetable(network: str, rng: np.random.Generator) -> Iterator[list[Room]]:
    """The rooms that play in each batch."""
    if network == "family":
        yield from map(list, family_room.timetable(rng))
    rooms = {lesson: preset_room.PresetRoom(*lesson, rng) for lesson in LESSONS[network]}
    for lesson in cycle(LESSONS[network]):
        yield [rooms[lesson]]


def main() -> None:
    parser = argparse.ArgumentParser(description="Train one of the networks behind the hard level.")
    parser.add_argument("network", choices=[*LESSONS, "family"])
    parser.add_argument("--batches", type=int, default=2000)
    parser.add_argument("--hidden", type=int, nargs="*", default=[96, 48], help="layer sizes; none is linear")
    parser.add_argument("--rate", type=float, default=1e-3)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--out", type=Path, help="default: the weights that the game uses")
    args = parser.parse_args()

    rng, family = np.random.default_rng(args.seed), args.network == "family"
    seen, revealed = (family_room if family else preset_room).input_sizes(rng)
    policy, critic = Learner.fresh([seen, *args.hidden], rng), Learner.fresh([revealed, 96, 48], rng)
    if args.start:
        policy = Learner(widened(list(np.load(args.start).values()), seen))
    out = args.out or Path(learned.__file__).with_name(f"{args.network}.npz")
    results: list[float] = []
    for batch, rooms in zip(range(1, args.batches + 1), timetable(args.network, rng), strict=False):
        rate = args.rate * (1 - (batch - 1) / args.batches)
        lessons = [room.play(policy, critic) for room in rooms]
        learn(policy, critic, lessons, rate, FAMILY_PASSES if family else 1, rng)
        for room in rooms:
            results += room.results
            room.results.clear()
        if batch % max(args.batches // 10, 1) == 0 or batch == args.batches:
            edge = f"{np.mean(results):.2f} times an even share of {len(results):,} matches"
            print(f"Batch {batch}, {time.process_time():.0f} s. Against plain: {edge}.", flush=True)
            results.clear()
            np.savez(out, *policy.weights)


def widened(weights: Weights, inputs: int) -> Weights:
    """A network for the presets, made ready for family rules. A further unit in each layer carries a first guess."""
    known, hidden = len(weights[0]), len(weights) // 2 - 1
    if known == inputs:
        return weights
    wider = [np.pad(weights[0], ((0, inputs - known), (0, 1))), np.pad(weights[1], (0, 1))]
    for column, weight in FIRST_GUESS.items():
        wider[0][known + column, -1] = weight
    wider[1][-1] = -sum(min(weight, 0) for weight in FIRST_GUESS.values()) + FIRST_GUESS[0]
    for layer in range(1, hidden + 1):
        more = int(layer < hidden)
        wider += [np.pad(weights[2 * layer], ((0, 1), (0, more))), np.pad(weights[2 * layer + 1], (0, more))]
        wider[-2][-1, -1] = 1
    return wider


if __name__ == "__main__":
    main()
