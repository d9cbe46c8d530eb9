"""Listens to the speakers of `sound_card`. Times are `time.monotonic()` seconds.

The recorder is its own process, so that nothing under test can delay its timestamps.
"""

import os
import struct
import subprocess
import sys
import tempfile
import time
from array import array
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from tests.rigs.sound_card import running, wait_until

RECORD = "parec -d rig.monitor --raw --format=s16le --rate=48000 --channels=2 --latency-msec=5"
BLOCK_SECONDS = 0.005
AUDIBLE = 200
_ENTRY = struct.Struct("dii")


class Block(NamedTuple):
    time: float
    left: int
    right: int

    @property
    def loud(self):
        return max(self.left, self.right) > AUDIBLE


class Ear:
    def __init__(self, log):
        self._log = log
        self._blocks = []

    def blocks(self, since=0.0):
        data = self._log.read()
        whole = len(data) - len(data) % _ENTRY.size
        self._log.seek(whole - len(data), os.SEEK_CUR)
        self._blocks += map(Block._make, _ENTRY.iter_unpack(data[:whole]))
        start = len(self._blocks)
        while start and self._blocks[start - 1].time >= since:
            start -= 1
        return self._blocks[start:]

    def sound(self, since):
        """Seconds of audible sound."""
        return BLOCK_SECONDS * sum(block.loud for block in self.blocks(since))

    def silences(self, since):
        """The length of each silence that has sound on both sides."""
        runs = [(loud, len(list(run))) for loud, run in groupby(block.loud for block in self.blocks(since))]
        return [length * BLOCK_SECONDS for loud, length in runs[1:-1] if not loud]

    def time_to_sound(self, act=lambda: None, timeout=20):
        """Seconds from calling `act`, in silence, to the first audible sample."""
        start = time.monotonic()
        act()
        first = wait_until(
            lambda: next((block for block in self.blocks(start) if block.loud), None), "no sound", timeout
        )
        return first.time - start

    def time_to_silence(self, act=lambda: None, quiet=0.6, timeout=90):
        """Seconds from calling `act` to the last sound before `quiet` seconds of silence."""
        start = time.monotonic()
        act()

        def end():
            blocks = self.blocks(start)
            last = next((block.time for block in reversed(blocks) if block.loud), start)
            return last if blocks and blocks[-1].time - last > quiet else None

        return wait_until(end, "no silence", timeout) - start


@contextmanager
def listening(env):
    root = Path(__file__).parents[2]
    with (
        tempfile.NamedTemporaryFile() as log,
        running([sys.executable, "-m", __name__, log.name], env, cwd=root),
    ):
        ear = Ear(log)
        wait_until(ear.blocks, "the sound card is not running")
        yield ear


def _record(path):
    with (
        Path(path).open("ab", buffering=0) as log,
        subprocess.Popen(RECORD.split(), stdout=subprocess.PIPE) as recorder,
    ):
        while block := recorder.stdout.read(int(48000 * BLOCK_SECONDS) * 4):
            now, samples = time.monotonic(), array("h", block)
            log.write(
                _ENTRY.pack(now, *(max(max(side), -min(side)) for side in (samples[::2], samples[1::2])))
            )


if __name__ == "__main__":
    _record(sys.argv[1])
