"""Launch to the first turn line on a terminal, beside another checkout. Give that checkout's folder."""

import argparse
import compileall
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import pexpect

HERE = Path(__file__).resolve().parents[1]


def launch(checkout, home):
    env = os.environ | {"CE_AUDIO_HOME": home, "PYTHONPATH": str(checkout)}
    start = time.perf_counter()
    game = pexpect.spawn(
        sys.executable, ["-m", "ce_audio", "--output", "text", "--new"], cwd=checkout, env=env
    )
    game.delayafterread = None
    game.expect_exact("Your turn.")
    seconds = time.perf_counter() - start
    game.terminate(force=True)
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("--runs", type=int, default=30)
    given = parser.parse_args()
    checkouts = [HERE, given.other.resolve()]
    with tempfile.TemporaryDirectory() as folder:
        homes = [Path(folder, name) for name in ("this", "other")]
        for checkout, home in zip(checkouts, homes, strict=True):
            compileall.compile_dir(checkout / "ce_audio", quiet=1)  # As installing does.
            home.mkdir()
            (home / "settings.toml").write_text('version = 1\noutput = "voice"\n')
        turns = [[*map(launch, checkouts, map(str, homes))] for _ in range(given.runs)]
    this, other = map(statistics.median, zip(*turns, strict=True))
    print(
        f"Medians of {given.runs} launches in turn: {this:.3f} s, against {other:.3f} s. Ratio {this / other:.2f}."
    )


if __name__ == "__main__":
    main()
