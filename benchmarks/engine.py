"""Rounds a second for four random players, on this engine and on OpenSpiel driven from Python."""

import argparse
import platform
import statistics
import time
from collections.abc import Callable
from importlib.metadata import version
from random import Random

import pyspiel  # type: ignore[import-not-found]

from ce_audio.engine import PRESETS, Match, Phase

SEATS = 4
TARGET = 0.6
# As near to classic as its parameters go.
OPEN_SPIEL = pyspiel.load_game("crazy_eights", {"players": SEATS, "max_draw_cards": 1, "reshuffle": True})
OPEN_SPIEL_DRAW = 52


def our_round(rng: Random) -> int:
    """Deal, play and score one round, and return the number of decisions in it."""
    match = Match(PRESETS["classic"], SEATS, rng.shuffle)
    decisions = 0
    while match.phase is Phase.PLAY or match.phase is Phase.NAME_SUIT:
        match.apply(rng.choice(match.legal_actions()))
        decisions += 1
    return decisions


def open_spiel_round(rng: Random) -> int:
    state = OPEN_SPIEL.new_initial_state()
    decisions = 0
    while not state.is_terminal():
        # With one deck every chance outcome is equally likely, so this is also the quickest fair way to deal.
        actions = state.legal_actions()
        if not state.is_chance_node():
            decisions += 1
            # Cards sort before the draw and the pass. Classic allows neither while a card fits.
            if actions[0] < OPEN_SPIEL_DRAW:
                while actions[-1] >= OPEN_SPIEL_DRAW:
                    actions.pop()
        state.apply_action(rng.choice(actions))
    return decisions


def measure(play: Callable[[Random], int], rounds: int, seed: int) -> tuple[float, float]:
    """Rounds a second, and decisions a round. Processor time leaves out the waits on a busy machine."""
    rng = Random(seed)
    start = time.process_time()
    decisions = sum(play(rng) for _ in range(rounds))
    return rounds / (time.process_time() - start), decisions / rounds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5000, help="rounds in each run (default 5000)")
    parser.add_argument("--runs", type=int, default=5, help="runs of each engine (default 5)")
    options = parser.parse_args()
    if min(options.rounds, options.runs) < 1:
        parser.error("--rounds and --runs must be at least 1")

    engines = {"ce-audio": our_round, f"OpenSpiel {version('open-spiel')}": open_spiel_round}
    # The engines take turns, so that a change in the machine's load falls on both.
    runs = [
        [measure(play, options.rounds, seed) for play in engines.values()] for seed in range(options.runs)
    ]
    print(f"Python {platform.python_version()}, median of {options.runs} runs of {options.rounds:,} rounds.")
    for name, results in zip(engines, zip(*runs, strict=True), strict=True):
        rates, lengths = zip(*results, strict=True)
        print(
            f"{name}: {statistics.median(rates):,.0f} rounds a second"
            f" ({min(rates):,.0f} to {max(rates):,.0f}), {statistics.mean(lengths):.0f} decisions a round."
        )
    share = statistics.median(ours[0] / theirs[0] for ours, theirs in runs)
    print(f"ce-audio has {share:.2f} of OpenSpiel's speed, and the target is {TARGET:.2f}.")


if __name__ == "__main__":
    main()
