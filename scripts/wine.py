"""A real Windows build of Python, under Wine, kept in `build/wine`."""

from __future__ import annotations

import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import play
from scripts import tools

FOLDER = tools.BUILD / "wine"
PYTHON = FOLDER / "python"
_PREFIX = FOLDER / "prefix"
_VENV = FOLDER / "venv"


def environment() -> dict[str, str]:
    """Enough to run a Windows program. It does not lead to Python."""
    unwanted = ("DISPLAY", "WAYLAND_DISPLAY", "WINEPATH", "PYTHONPATH", "PYTHONHOME")
    return {name: value for name, value in os.environ.items() if name not in unwanted} | {
        "WINEPREFIX": str(_PREFIX),
        "WINEDEBUG": "-all",
        # Wine 8 lacks a WMI call that Python makes, and C runtime functions that numpy needs.
        # The rest would open a debugger, offer to download things, or add to the desktop's menus.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;wbemprox,winedbg.exe,mscoree,mshtml,winemenubuilder.exe=d",
        # Wine reads file names by the locale.
        "LC_ALL": "C.UTF-8",
    }


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


@contextmanager
def running() -> Iterator[None]:
    """Install what is missing, and keep Wine's server up meanwhile. Whatever still runs in it ends with it."""
    if sys.platform != "linux" or platform.machine() != "x86_64":
        sys.exit("Wine is used only on 64-bit Intel or AMD Linux. Run this on such a machine, or on Windows.")
    if not shutil.which("wine"):
        tools.require_packages(["wine", "wine64"])
    if not (shutil.which("wine") and shutil.which("wineserver")):
        sys.exit("This needs Wine. Install it, and run this again.")
    tools.from_conda_forge("python=3.12", PYTHON, "win-64")
    try:
        _make_prefix()
        _quietly("wineserver", "--persistent")
        # Wine's services inherit the streams of the first program, and would hold a pipe open.
        _quietly("wine", "cmd", "/c", "exit")
        yield
    finally:
        _quietly("wineserver", "--kill")
        _quietly("wineserver", "--wait")


def _make_prefix() -> None:
    done = _PREFIX / "installed"
    if not done.exists():
        play.tell("Setting up Wine.")
        _quietly("wine", "winecfg", "-v", "win10")
        _quietly("wineserver", "--wait")
        shutil.copy(PYTHON / "ucrtbase.dll", _PREFIX / "drive_c" / "windows" / "system32")
        done.touch()


def _quietly(*command: str) -> None:
    nowhere = subprocess.DEVNULL
    subprocess.run(command, env=environment(), stdin=nowhere, stdout=nowhere, stderr=nowhere)


def prepare(extras: Sequence[str]) -> Path:
    """Install the game as the launcher does on Windows, and give the Python that has it."""
    install = f"import pathlib, play; play.prepare({list(extras)!r}, pathlib.Path({windows_path(_VENV)!r}))"
    if not run([PYTHON / "python.exe", "-c", install]):
        sys.exit(1)
    return _VENV / "Scripts" / "python.exe"


def run(command: Sequence[object]) -> bool:
    """Like `tools.run`. The output is passed through a pipe, as Python will not start here with a file."""
    # PyInstaller finds the libraries of conda's Python, such as SQLite, only on the path.
    extra = {"WINEPATH": windows_path(PYTHON / "Library" / "bin"), "PIP_COMPILE": "0"}
    with subprocess.Popen(
        ["wine", *map(str, command)],
        cwd=play.ROOT,
        env=environment() | extra,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as process:
        assert process.stdin
        assert process.stdout
        process.stdin.close()
        for line in process.stdout:
            print(line, end="", flush=True)
    return not process.returncode
