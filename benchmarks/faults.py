"""Play rounds while faults are injected at seeded random moments, and count what goes wrong."""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.rigs.mishaps import troubled_sitting

ROUNDS_A_SITTING = 5
FAILURES = ("freezes", "crashes", "leftover processes", "lost moves", "accidents", "silences")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1, help="that of the first sitting")
    parser.add_argument("--jobs", type=int, default=2, help="sittings at once, each with its own sound card")
    flags = parser.parse_args()
    lengths = [min(ROUNDS_A_SITTING, left) for left in range(flags.rounds, 0, -ROUNDS_A_SITTING)]
    seeds = range(flags.seed, flags.seed + len(lengths))
    outcomes = []
    with ProcessPoolExecutor(flags.jobs) as pool:
        for seed, outcome in zip(seeds, pool.map(troubled_sitting, seeds, lengths), strict=True):
            outcomes.append(outcome)
            for kind, detail in outcome.failures[:3]:
                print(f"Seed {seed}, {kind}: {detail}", flush=True)
    injected = sum((outcome.injected for outcome in outcomes), Counter())
    failures = Counter(kind for outcome in outcomes for kind, _ in outcome.failures)
    rounds, moves = sum(outcome.rounds for outcome in outcomes), sum(outcome.moves for outcome in outcomes)
    print(f"Played {rounds} rounds and {moves} moves, in {len(outcomes)} sittings.")
    print(f"Injected: {', '.join(f'{name} {count}' for name, count in sorted(injected.items()))}.")
    print(f"Found: {', '.join(f'{kind} {failures[kind]}' for kind in FAILURES)}.")
    print(f"Slowest answer to a key: {max(outcome.slowest_key for outcome in outcomes):.2f} s.")
    print(f"Slowest leaving: {max(outcome.leaving for outcome in outcomes):.2f} s.")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
