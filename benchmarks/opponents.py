"""Measure the computer players, on one core. The figures in docs/accuracy.md.

    python -m benchmarks.opponents levels variants regional unseen habits timing keys

Matches are played as `ce-audio simulate` plays them, so that command gives the same share for the same seed.
"""

import argparse
import statistics
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from ce_audio.bots.advice import hint, mistake_in
from ce_audio.bots.levels import BOTS, Bot
from ce_audio.bots.memory import gaps
from ce_audio.bots.moves import Move, about_to_go_out, kept_in, moves, suit_after
from ce_audio.bots.tournament import interval, play_match
from ce_audio.engine import PRESETS, REGIONAL_GAMES, Action, Draw, Play, Rules, Scoring, View
from tests.engine.random_rules import random_rules

SEED = 2026
"""Kept for reporting. Nothing was trained or tuned on it."""
CLASSIC = PRESETS["classic"]
BY_PENALTIES = {
    name: replace(rules, scoring=Scoring.PENALTY, target=100) for name, rules in REGIONAL_GAMES.items()
}


def unseen_rules(seats: int = 2, count: int = 20) -> list[Rules]:
    rng = Random(f"unseen {SEED} {seats}")
    return [random_rules(rng, seats) for _ in range(count)]


def share(
    label: str, player: Bot, others: str, seats: int, matches: int, games: Sequence[Rules] = (CLASSIC,)
) -> None:
    """The `games` take turns, each with the player once in every seat."""
    table = [player, *[BOTS[others]] * (seats - 1)]
    wins = (play_match(table, games[n // seats % len(games)], SEED, n)[0] for n in range(matches))
    won = float(sum(wins)) / matches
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
            share(f"{preset}: hard", BOTS["hard"], "normal", seats, matches, [PRESETS[preset]])


def regional() -> None:
    for name, rules in BY_PENALTIES.items():
        matches = {"czech": 1000, "french": 300, "polish": 300, "swiss": 300}.get(name, 150)
        share(f"{name}, by penalties: hard", BOTS["hard"], "normal", 2, matches, [rules])


def unseen() -> None:
    share("Twenty unseen rule sets: hard", BOTS["hard"], "normal", 2, 800, unseen_rules())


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
            hits_gap = steer(view) and suit in gaps(view)[(view.seat + 1) % len(view.counts)]
            if isinstance(move, Play) and not view.is_wild(move.card):
                return not wild(view), hits_gap, value * move.card.value
            return wild(view), hits_gap, length * len(kept_in(view, move, suit))

        return max(moves(view), key=liking, default=Draw())

    return player


def coached(view: View, rng: Random) -> Action:
    """`easy`, but it takes the hint wherever the coach would have spoken."""
    action = BOTS["easy"](view, rng)
    return hint(view).action if mistake_in(view, action) else action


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


def positions(games: Sequence[Rules], seats: int, count: int) -> list[View]:
    """Positions with a choice, spread evenly over whole matches between `normal` players."""
    found: list[View] = []

    def noting(view: View, rng: Random) -> Action:
        if len(set(view.legal_actions) - {Draw()}) > 1:
            found.append(view)
        return BOTS["normal"](view, rng)

    number = 0
    while len(found) < count or number < len(games):
        play_match([noting] * seats, games[number % len(games)], SEED, number)
        number += 1
    return Random(SEED).sample(found, count)


def timing() -> None:
    BOTS["hard"](positions([CLASSIC], 2, 1)[0], Random())
    for seats in (2, 4):
        groups = {
            "Presets": PRESETS.values(),
            "Regional": REGIONAL_GAMES.values(),
            "Unseen": unseen_rules(seats),
        }
        for label, games in groups.items():
            spent = []
            for view in positions([*games], seats, 300):
                start = time.process_time()
                BOTS["hard"](view, Random())
                spent.append(1000 * (time.process_time() - start))
            print(f"{label}, {seats} seats, ms of CPU for a decision: {_spread(spent)}.", flush=True)


def keys() -> None:
    """How long a waking thread is kept from the interpreter, in this process's CPU time, while `hard` thinks."""
    views = positions(unseen_rules(), 2, 500)
    thinker = threading.Thread(target=lambda: [BOTS["hard"](view, Random()) for view in views])
    thinker.start()
    waits = []
    while thinker.is_alive():
        start = time.process_time()
        time.sleep(0.001)
        waits.append(1000 * (time.process_time() - start))
    print(f"Ms of thinking that pass in a sleep of 1 ms: {_spread(waits)}.")


def _spread(times: list[float]) -> str:
    slow = statistics.quantiles(times, n=100, method="inclusive")[-1]
    return f"median {statistics.median(times):.1f}, 99th percentile {slow:.1f}, most {max(times):.0f}"


def main() -> None:
    sections = {
        section.__name__: section for section in (levels, variants, regional, unseen, habits, timing, keys)
    }
    parser = argparse.ArgumentParser(description="Measure the computer players.")
    parser.add_argument("sections", nargs="+", choices=sections)
    for name in parser.parse_args().sections:
        sections[name]()


if __name__ == "__main__":
    main()
