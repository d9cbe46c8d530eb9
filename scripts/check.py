#!/usr/bin/env python3
"""Install the test tools, and run every check. Arguments go to pytest."""

import shutil
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
import play

# Debian's names. The tests use a real speech engine, sound server, speech service and screen reader.
PACKAGES = [
    *("espeak-ng", "flite", "git", "pulseaudio", "pulseaudio-utils", "libasound2-plugins"),
    *("speech-dispatcher", "speech-dispatcher-espeak-ng"),
    *("orca", "xvfb", "xdotool", "xfce4-terminal", "at-spi2-core", "dbus-x11"),
    *("xkb-data", "x11-xkb-utils", "fonts-dejavu-core"),
    # simpleaudio is compiled from source on Linux.
    *("gcc", "libasound2-dev", "python3-dev"),
]
CHECKS = [
    ["ruff", "check", "."],
    ["ruff", "format", "--check", "."],
    ["mypy"],
    ["lint-imports", "--no-logo"],
    ["pytest", *sys.argv[1:]],
]


def installed(package):
    status = subprocess.run(
        ["dpkg-query", "-W", "-f=${db:Status-Status}\n", package], capture_output=True, text=True
    )
    return "installed" in status.stdout.split()


def main():
    if not shutil.which("dpkg-query"):
        play.tell(f"The tests need the equivalents of these Debian packages: {', '.join(PACKAGES)}.")
    elif (
        missing := [package for package in PACKAGES if not installed(package)]
    ) and not play.install_packages(missing):
        return 1
    play.prepare(["test"])
    failed = [
        tool for tool, *words in CHECKS if subprocess.run([play.BIN / tool, *words], cwd=play.ROOT).returncode
    ]
    if failed:
        play.tell(f"Failed: {', '.join(failed)}.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
