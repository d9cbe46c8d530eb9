"""Measure the computer players, on one core. The figures in docs/opponents.md and docs/strategy.md.

    python -m benchmarks.opponents levels variants habits timing

Matches are played as `ce-audio simulate` plays them, so that command gives the same share for the same seed.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from random import Random

from ce_audio.bots.advice import hint, review
from ce_audio.bots.levels import BOTS, Bot
from ce_audio.bots.memory import gaps
from ce_audio.bots.moves import Move, about_to_go_out, kept_in, moves, next_seat, suit_after
from ce_audio.bots.tournament import interval, play_match
from ce_audio.engine import PRESETS, Action, Draw, Play, Rules, View

SEED = 2026
"""Kept for reporting. Nothing was trained or tuned on it."""
CLASSIC = PRESETS["classic"]


def share(label: str, player: Bot, others: str, seats: int, matches: int, rules: Rules = CLASSIC) -> None:
    table = [player, *[BOTS[others]] * (seats - 1)]
    won = float(sum(play_match(table, rules, SEED, number)[0] for number in range(matches))) / matches
    low, high = interval(won, matches)
    result = f"{won:.1%} ({low:.1%} to {high:.1%}) of {matches:,}"
    print(f"{label} against {others}, {seats} seats: {result}.", flush=True)


def levels() -> None:
    for seats, for_hard in ((2, 2000), (4, 12000)):
        for level, matches in (("easy", 1000), ("normal", 6000), ("hard", for_hard)):
            share(level, BOTS[level], "plain", seats, matches)


def variants() -> None:
    sizes = {
        "classic": {2: 300, 3: 1000, 4: 3000, 7: 2000, 10: 2000},
        "traditional": {2: 200, 4: 1000, 7: 1000},
        "switch": {2: 200, 4: 1000, 7: 1000},
        "countdown": {2: 150, 4: 300, 7: 300},
    }
    for preset, tables in sizes.items():
        for seats, matches in tables.items():
            share(f"{preset}: hard", BOTS["hard"], "normal", seats, matches, PRESETS[preset])


def with_habit(
    wild: Callable[[View], bool] = lambda view: False,
    value: int = 1,
    length: int = 1,
    steer: Callable[[View], bool] = lambda view: False,
) -> Bot:
    """`plain`, but for one habit: when it plays a wild, which values and suits it likes, when it steers."""

    def player(view: View, rng: Random) -> Action:
        def liking(move: Move) -> tuple[bool, bool, int]:
            suit = suit_after(move)
            hits_gap = steer(view) and suit in gaps(view)[next_seat(view, move)]
            if isinstance(move, Play) and not view.is_wild(move.card):
                return not wild(view), hits_gap, value * move.card.value
            return wild(view), hits_gap, length * len(kept_in(view, move, suit))

        return max(moves(view), key=liking, default=Draw())

    return player


def coached(view: View, rng: Random) -> Action:
    """`easy`, but it takes the hint wherever the coach would have spoken."""
    action = BOTS["easy"](view, rng)
    return hint(view).action if review(view, action) else action


def habits() -> None:
    players = {
        "Cheap cards first": (with_habit(value=-1), 2000),
        "Wilds at once": (with_habit(wild=lambda view: True), 2000),
        "Names its shortest suit": (with_habit(length=-1), 2000),
        "Sheds a wild at one card": (with_habit(wild=lambda view: bool(about_to_go_out(view))), 6000),
        "Always steers to a gap": (with_habit(steer=lambda view: True), 2000),
        "easy, coached": (coached, 500),
    }
    for label, (player, matches) in players.items():
        for seats in (2, 4):
            share(label, player, "plain", seats, matches)


def timing() -> None:
    spent: list[float] = []

    def timed(view: View, rng: Random) -> Action:
        start = time.process_time()
        action = BOTS["hard"](view, rng)
        if len(moves(view)) > 1:
            spent.append(1000 * (time.process_time() - start))
        return action

    for preset, rules in PRESETS.items():
        for seats in (2, 4, 10):
            spent.clear()
            number = 0
            while len(spent) < 1000:
                play_match([timed] * seats, rules, SEED, number := number + 1)
            median, slow = statistics.median(spent), statistics.quantiles(spent, n=100)[-1]
            figures = f"median {median:.1f}, 99th percentile {slow:.1f}, most {max(spent):.0f}"
            print(f"{preset}, {seats} seats, ms of CPU for a decision: {figures}.", flush=True)


def main() -> None:
    sections = {section.__name__: section for section in (levels, variants, habits, timing)}
    parser = argparse.ArgumentParser(description="Measure the computer players.")
    parser.add_argument("sections", nargs="+", choices=sections)
    for name in parser.parse_args().sections:
        sections[name]()


if __name__ == "__main__":
    main()
