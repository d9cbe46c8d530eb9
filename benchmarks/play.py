"""Measure the real program on a pseudo-terminal, at a virtual sound card. Name parts to run only those."""

import os
import sys
import tempfile

from benchmarks.measures import endurance, latency, listening_time, saving

PARTS = {
    "keys": latency.keys,
    "menus": latency.menus,
    "baselines": latency.baselines,
    "gaps": latency.gaps,
    "launch": latency.launch,
    "lap": listening_time.laps,
    "match": listening_time.matches,
    "waiting": endurance.waiting,
    "sitting": endurance.long_sitting,
    "saving": saving.saving,
    "resuming": saving.resuming,
    "kills": saving.kills,
}


def main(names):
    if unknown := set(names) - set(PARTS):
        sys.exit(f"There is no part {min(unknown)}; the parts are {', '.join(PARTS)}.")
    for name in names or PARTS:
        with tempfile.TemporaryDirectory() as home:
            os.environ["CE_AUDIO_HOME"] = home
            for line in PARTS[name]():
                print(line, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
