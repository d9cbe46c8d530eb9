"""Train the network behind `hard`.

    python -m training.train_hard --batches 200 --start ce_audio/bots/learned/general.npz

The network plays itself and `plain`, and is rewarded with its standing in the match when a round ends.
A critic that sees the other hands takes the luck out of that reward, and is then thrown away.
"""

import argparse
import time
from pathlib import Path

from ce_audio.bots import learned  # Before numpy, so that BLAS keeps to one thread.

# isort: split
import numpy as np

from ce_audio.bots.learned.network import Weights
from ce_audio.options.house_rules import GAMES
from training.learner import Learner, learn
from training.room import SEATS, input_sizes, timetable

PASSES = 3
"""Play is slow beside learning, so each decision is learned from more than once."""


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the network behind the hard level.")
    parser.add_argument("--batches", type=int, default=200)
    parser.add_argument(
        "--hidden", type=int, nargs="*", default=[160, 80], help="layer sizes; none is linear"
    )
    parser.add_argument("--rate", type=float, default=5e-4)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--out", type=Path, help="default: the weights that the game uses")
    parser.add_argument("--games", nargs="+", choices=GAMES, default=[], help="default: every kind of rules")
    parser.add_argument("--seats", type=int, nargs="+", default=SEATS)
    args = parser.parse_args()

    rng = np.random.default_rng(args.seed)
    seen, revealed = input_sizes(rng)
    policy, critic = Learner.fresh([seen, *args.hidden], rng), Learner.fresh([revealed, 96, 48], rng)
    if args.start:
        policy = Learner(widened(list(np.load(args.start).values()), seen))
    out = args.out or Path(learned.__file__).with_name("general.npz")
    games = [GAMES[name] for name in args.games]
    results: list[float] = []
    for batch, rooms in zip(range(1, args.batches + 1), timetable(rng, games, args.seats), strict=False):
        rate = args.rate * (1 - (batch - 1) / args.batches)
        learn(policy, critic, [room.play(policy, critic) for room in rooms], rate, PASSES, rng)
        for room in rooms:
            results += room.results
            room.results.clear()
        if batch % max(args.batches // 10, 1) == 0 or batch == args.batches:
            edge = f"{np.mean(results):.2f} times an even share of {len(results):,} matches"
            print(f"Batch {batch}, {time.process_time():.0f} s. Against plain: {edge}.", flush=True)
            results.clear()
            np.savez(out, *policy.weights)


def widened(weights: Weights, inputs: int) -> Weights:
    """The same network, which at first ignores any features added since it was trained."""
    return [np.pad(weights[0], ((0, inputs - len(weights[0])), (0, 0))), *weights[1:]]


if __name__ == "__main__":
    main()
