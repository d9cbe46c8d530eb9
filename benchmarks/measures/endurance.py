"""What the game costs while it waits, and after a very long sitting."""

import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.measures.bench import next_move, off_the_beat, room, spread, twin_of
from tests.rigs.terminal import ESCAPE, terminal

WAIT_SECONDS = 20
TURNS = 5000


def _megabytes(game):
    return sum(process.memory_info().rss for process in game.family()) / 2**20


def _processor_seconds(game):
    return sum(sum(process.cpu_times()[:2]) for process in game.family())


def waiting():
    for level in ("normal", "hard"):
        twin = twin_of(1, level=level)
        with (
            room() as (env, ear),
            terminal("--output", "voice", "--seed", 1, "--level", level, env=env) as game,
        ):
            game.ready()
            for _ in range(3):
                ear.time_to_silence(partial(game.send, next_move(twin) + "\r"), quiet=1)
            before = _processor_seconds(game)
            time.sleep(WAIT_SECONDS)
            share = (_processor_seconds(game) - before) / WAIT_SECONDS
            yield f"Waiting, {level} opponents: {share:.1%} of a core, and {_megabytes(game):.0f} MB for all processes."


def long_sitting():
    twin = twin_of(3)
    with tempfile.TemporaryDirectory() as scratch, room() as (env, ear):
        flags = ("--output", "voice", "--seed", 3, "--target", 100_000)
        with terminal(*flags, env=env | {"TMPDIR": scratch}) as game:
            game.ready()
            turns = 0
            for goal in (0, TURNS // 2, TURNS):
                while turns < goal:
                    turns += twin.viewpoint.in_play
                    game.send(next_move(twin) + "\r")
                    # Long enough for speech to be rendered and begun before the next key cuts it.
                    time.sleep(0.04)
                times = []
                for _ in range(20):
                    ear.time_to_silence(partial(game.send, next_move(twin)), quiet=0.25)
                    off_the_beat()
                    times.append(ear.time_to_sound(partial(game.send, "\r")))
                ear.time_to_silence(partial(game.send, ESCAPE), quiet=1)
                game.send("s\r")
                game.expect(twin("scores")[0])  # Both are still playing the same match.
                files = sum(path.is_file() for path in Path(scratch).rglob("*"))
                size = f"{_megabytes(game):.0f} MB; {files} temporary files"
                yield f"After {turns} turns: key to sound {spread(times)}; {size}."
