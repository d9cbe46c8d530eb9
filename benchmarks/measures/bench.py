"""What the measures share."""

import random
import statistics
import time
from contextlib import contextmanager

from ce_audio.console.keyboard import SURPRISE
from tests.rigs.ear import listening
from tests.rigs.sound_card import sound_card
from tests.rigs.table import Seat


@contextmanager
def room():
    with sound_card() as env, listening(env) as ear:
        yield env, ear


def off_the_beat():
    """Keeps trials from falling into step with the sound card's buffers."""
    time.sleep(random.uniform(0.05, 0.1))


def twin_of(seed, **flags):
    """The same match without audio, which knows what can be played."""
    return Seat(seed=seed, target=100_000, **flags)


def next_move(twin):
    if twin.client.screen.unexpected:
        time.sleep(SURPRISE + 0.3)  # Keys typed sooner are dropped.
    twin(text := twin.some_move())
    return text


def spread(seconds):
    milliseconds = [1000 * value for value in seconds]
    high = statistics.quantiles(milliseconds, n=20, method="inclusive")[-1]
    return (
        f"median {statistics.median(milliseconds):.1f} ms, 95th percentile {high:.1f} ms, of {len(seconds)}"
    )
