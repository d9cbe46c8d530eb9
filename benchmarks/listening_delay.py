"""Time the real game from the end of a spoken command to the first sound of its answer.

Needs PulseAudio, and the recordings that benchmarks.listening leaves in its folder.
"""

import argparse
import os
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from benchmarks.listening_corpus import samples
from ce_audio.listening import recording
from ce_audio.listening.grammar import card_played
from ce_audio.listening.samples import RATE
from tests.rigs.ear import listening
from tests.rigs.sound_card import pactl, sound_card, wait_until
from tests.rigs.terminal import ESCAPE, terminal

QUESTIONS = ("hand", "playable", "top", "counts", "scores", "draw")
# Longer than any silence inside a command, and shorter than the pause that ends one.
GAP = 0.45
IDLE_SECONDS = 10
PLAY = ("paplay", "--raw", "--format=float32le", "--channels=1", f"--rate={RATE}")


def without_breath(file: Path) -> bytes:
    """Some voices trail off in a breath, which would pass for speech and shorten the delay."""
    sound = recording.read(file)
    return sound[: np.flatnonzero(np.abs(sound) > 0.05 * np.abs(sound).max())[-1]].tobytes()


def measure(files: list[Path]) -> None:
    with sound_card() as env, listening(env) as ear:
        # Player and game share one room, so the delay is a silence in a single recording.
        pactl(env, "load-module", "module-remap-source", "source_name=room", "master=rig.monitor")
        pactl(env, "set-default-source", "room")
        with terminal("--output", "voice", "--listen", "open", "--seed", 1, env=env) as game:
            game.expect("Listening.", 120)

            def delay(file: Path) -> float | None:
                game.send(ESCAPE)
                ear.time_to_silence(quiet=1)
                start = time.monotonic()
                subprocess.run(PLAY, input=without_breath(file), env=env, check=True)
                try:
                    return float(
                        wait_until(lambda: [gap for gap in ear.silences(start) if gap > GAP], "", 5)[0]
                    )
                except TimeoutError:
                    return None

            delays = sorted(seconds for seconds in map(delay, files) if seconds is not None)
            print(f"Answered {len(delays)} of {len(files)} commands.")
            print(f"Median {statistics.median(delays):.2f} s, slowest {delays[-1]:.2f} s.")

            game.send(ESCAPE)
            ear.time_to_silence(quiet=1)
            worker: psutil.Process = next(
                p for p in game.family() if "ce_audio.listening.worker" in p.cmdline()
            )
            share, memory = worker.cpu_percent(IDLE_SECONDS), worker.memory_info().rss / 1e6
            print(f"Waiting for speech takes {share:.0f}% of a core and {memory:.0f} MB.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--commands", type=int, default=50)
    options = parser.parse_args()
    moves = [
        sample
        for sample in samples("report")
        if card_played(sample.command or "") or sample.command in QUESTIONS
    ]
    with tempfile.TemporaryDirectory() as home:
        os.environ["CE_AUDIO_HOME"] = home
        measure([sample.path(options.folder) for sample in random.Random(1).sample(moves, options.commands)])


if __name__ == "__main__":
    main()
