import os
import subprocess

import pytest

from tests.rigs.listener import Listener
from tests.rigs.terminal import GAME

TABLES = {
    1: ["You", "North"],
    2: ["You", "West", "East"],
    3: ["You", "West", "North", "East"],
    6: ["You", "West", "North", "East", "Tiger", "Maple", "Ocean"],
}


@pytest.mark.parametrize("rules", ["classic", "traditional", "switch", "countdown"])
@pytest.mark.parametrize(("opponents", "level"), [(1, "hard"), (2, "easy"), (3, "normal"), (6, "easy")])
def test_a_player_who_only_listens_finishes_a_match(rules, opponents, level):
    listener = Listener(rules, TABLES[opponents])
    flags = f"--rules {rules} --opponents {opponents} --level {level} --seed {opponents}".split()
    # Buffered, as it is for a real script, so that a missing flush would hang.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with subprocess.Popen(
        [*GAME, *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=env
    ) as game:
        for line in game.stdout:
            if command := listener.hear(line.rstrip("\n")):
                print(command, file=game.stdin, flush=True)
    assert game.returncode == 0
    assert listener.winners
    assert listener.turns
