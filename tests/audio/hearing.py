"""Plays the real game at the virtual sound card."""

import subprocess
import time
from contextlib import contextmanager

from tests.rigs.sound_card import wait_until
from tests.rigs.terminal import WORKED, terminal


@contextmanager
def quiet_game(card, ear, *flags, output="voice"):
    """A game whose opening has been cut off."""
    with terminal(*(flags or WORKED), "--output", output, env=card) as game:
        game.ready()
        if output == "reader":
            wait_until(lambda: game.send(["zzz\r"], gap=0.3) or ear.sound(0), "no cue was heard")
        else:
            ear.time_to_sound()
        ear.time_to_silence(lambda: game.send("\x07"))
        yield game


def sink_inputs(card):
    return subprocess.run(
        ["pactl", "list", "sink-inputs"], env=card | {"LC_ALL": "C"}, capture_output=True
    ).stdout


def sound_of(game, ear, keys):
    since = time.monotonic()
    ear.time_to_sound(lambda: game.send(keys))
    ear.time_to_silence(quiet=1)
    return ear.sound(since)
