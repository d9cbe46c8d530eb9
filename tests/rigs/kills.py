"""Kills the real program at random moments, and checks what it had announced against what it stored."""

import json
import random
import re
import subprocess
import threading

from tests.rigs.terminal import GAME, piped

# Not who won a round: that is told again on resuming.
MOVE = re.compile(r"(\w+ (plays?|draws?|names?|pass(es)?)\b.*|.* the match\.)\n")
FLAGS = ("--opponents", "2", "--target", "30")


def _play_until_killed(rng):
    announced = []
    with subprocess.Popen([*GAME, *FLAGS], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as game:
        killer, moves_first = threading.Timer(rng.uniform(0, 0.04), game.kill), rng.randrange(4)
        for data in game.stdout:
            if len(announced) >= moves_first and not killer.ident:
                killer.start()
            line = data.decode()
            announced += [line] * bool(MOVE.fullmatch(line))
            offer = re.search(r"You can play ([^,.]+)|You must draw|Name a suit", line)
            try:
                if offer:
                    game.stdin.write(f"{offer[1] or 'd'}\n".encode())
            except BrokenPipeError:
                continue
        killer.cancel()
    return announced, game.returncode < 0


def _stored(number):
    return [line for line in piped("replay", number).stdout.splitlines(keepends=True) if MOVE.fullmatch(line)]


def kill_repeatedly(kills, seed):
    """Gives how many announced moves were checked, and how many matches were finished."""
    rng = random.Random(seed)
    number, stored, checked, finished = 1, [], 0, 0
    while kills:
        announced, killed = _play_until_killed(rng)
        earlier, stored = stored, _stored(number)
        assert stored[: len(earlier) + len(announced)] == earlier + announced, (earlier, announced, stored)
        kills -= killed
        checked += len(announced)
        if stored and stored[-1].endswith("the match.\n"):
            number, stored, finished = number + 1, [], finished + 1
    assert json.loads(piped("stats", "--json").stdout)["overall"]["matches_played"] == finished
    return checked, finished
