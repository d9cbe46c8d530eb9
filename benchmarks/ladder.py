"""The ladder: that each rung beats the one below, how often each shows its habit, and the ratings that follow."""

import argparse
from math import log10
from random import Random

from ce_audio.bots.ladder import OPPONENTS
from ce_audio.bots.levels import BOTS
from ce_audio.bots.moves import moves
from ce_audio.bots.tournament import interval, play_match
from ce_audio.engine import Rules
from ce_audio.storage.rating import RATINGS, Result, rating_after


def share(player, other, matches, seed=1):
    results = (play_match([BOTS[player], BOTS[other]], Rules(), seed, number) for number in range(matches))
    return float(sum(result[0] for result in results) / matches)


def habit_shown(player, habit, matches):
    """Of the turns in which the habit would rule some move out, the share in which the player keeps to it."""
    kept = []

    def watched(view, rng):
        action, ratings = player(view, rng), {move: habit(view, move) for move in moves(view)}
        if len(set(ratings.values())) > 1:
            kept.append(ratings.get(action) == max(ratings.values()))
        return action

    for number in range(matches):
        play_match([watched, BOTS["normal"]], Rules(), 1, number)
    return sum(kept) / len(kept)


def rungs(matches):
    names = list(OPPONENTS)
    for below, name in zip(names, names[1:], strict=False):  # noqa: RUF007
        low, high = interval(won := share(name, below, matches), matches)
        yield f"{name} beats {below} in {won:.1%} ({low:.1%} to {high:.1%})."


def habits(matches):
    for name, opponent in OPPONENTS.items():
        own, usual = (
            habit_shown(player, opponent.habit, matches // 20) for player in (opponent.choose, opponent.level)
        )
        yield f"{name}, {opponent.habit.__name__}: {own:.0%} of its chances, against {usual:.0%} for its level."


def ratings(matches):
    for name in ("easy", *OPPONENTS, "hard"):
        won = share(name, "normal", matches)
        yield f"{name} beats normal in {won:.1%}: {RATINGS['normal'] + 400 * log10(won / (1 - won)):.0f}."


def settling(matches):
    """Players of known strength, each meeting the ladder's opponents at random."""
    for player in ("easy", "duck", "normal", "hard"):
        luck, results = Random(player), []
        for number in range(matches // 5):
            other = luck.choice(list(OPPONENTS))
            results.append(
                Result((other,), play_match([BOTS[player], BOTS[other]], Rules(), 2, number)[0] == 1)
            )
        yield f"{player}, rated {RATINGS[player]}, stands at {rating_after(results)[-1]} after {len(results)} matches."


PARTS = {part.__name__: part for part in (rungs, habits, ratings, settling)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS)
    parser.add_argument("--matches", type=int, default=1000)
    given = parser.parse_args()
    for name in given.parts:
        for line in PARTS[name](given.matches):
            print(line, flush=True)


if __name__ == "__main__":
    main()
