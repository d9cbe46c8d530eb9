"""Times the Linux download to its first line, beside the installed game. Build the download first."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from scripts.build_download import archive_path

LAUNCHES = 30


def seconds_to_first_line(command, home):
    started = time.perf_counter()
    with subprocess.Popen(
        [*command, "--seed", "1"],
        env=os.environ | {"CE_AUDIO_HOME": home},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as game:
        line = game.stdout.readline()
        seconds = time.perf_counter() - started
        game.communicate()
    if not line:
        sys.exit(f"{command[0]} printed nothing.")
    return seconds


def main():
    with tempfile.TemporaryDirectory() as folder:
        shutil.unpack_archive(archive_path("linux"), folder)
        commands = {
            "installed": [Path(sys.executable).with_name("ce-audio")],
            "download": [Path(folder, "ce-audio", "ce-audio")],
        }
        times = {name: [] for name in commands}
        # In turn, so that a busy spell slows both.
        for _ in range(LAUNCHES):
            for name, command in commands.items():
                times[name].append(seconds_to_first_line(command, folder))
    installed, download = (statistics.median(each) for each in times.values())
    print(f"Median of {LAUNCHES}: installed {installed * 1000:.0f} ms, download {download * 1000:.0f} ms.")
    print(f"The download takes {download / installed:.2f} times as long. The target is at most 2.")


if __name__ == "__main__":
    main()
