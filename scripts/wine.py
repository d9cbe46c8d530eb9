"""A real Windows build of Python, under Wine, kept in `build/wine`."""

from __future__ import annotations

import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import play
from scripts import tools

FOLDER = tools.BUILD / "wine"
PYTHON = FOLDER / "python"
_PREFIX = FOLDER / "prefix"
_SYSTEM32 = _PREFIX / "drive_c" / "windows" / "system32"
_VENV = FOLDER / "venv"
_IDLE_SECONDS = 20


def environment(base: Mapping[str, str] = os.environ) -> dict[str, str]:
    """Enough to run a Windows program. It does not lead to Python."""
    unwanted = ("DISPLAY", "WAYLAND_DISPLAY", "WINEPATH", "PYTHONPATH", "PYTHONHOME")
    return {name: value for name, value in base.items() if name not in unwanted} | {
        "WINEPREFIX": str(_PREFIX),
        "WINEDEBUG": "-all",
        # Wine 8 lacks C runtime functions that numpy needs.
        # Its desktop, once started, holds a program's pipes open for ever.
        # The rest would open a debugger, offer to download things, or add to the desktop's menus.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;explorer.exe,winedbg.exe,mscoree,mshtml,winemenubuilder.exe=d",
        # Wine reads file names by the locale.
        "LC_ALL": "C.UTF-8",
    }


def windows_path(path: Path | str) -> str:
    return "Z:" + str(path).replace("/", "\\")


def start() -> None:
    """Install Wine and Python if they are missing, and have Wine running. It ends once it has been idle."""
    if sys.platform != "linux" or platform.machine() != "x86_64":
        sys.exit("Wine is used only on 64-bit Intel or AMD Linux. Run this on such a machine, or on Windows.")
    if not shutil.which("wine"):
        tools.require_packages(["wine", "wine64"])
    if not (shutil.which("wine") and shutil.which("wineserver")):
        sys.exit("This needs Wine. Install it, and run this again.")
    # Python 3.12 copies files with a call that Wine 8 lacks.
    tools.from_conda_forge("python=3.11", PYTHON, "win-64")
    _make_prefix()
    _quietly("wineserver", f"--persistent={_IDLE_SECONDS}")
    # Wine's services inherit the streams of the first program, and would hold a pipe open.
    _quietly("wine", "cmd", "/c", "exit")


def _make_prefix() -> None:
    done = _PREFIX / "installed"
    if not done.exists():
        play.tell("Setting up Wine.")
        _quietly("wine", "winecfg", "-v", "win10")
        _quietly("wineserver", "--wait")
        shutil.copy(PYTHON / "ucrtbase.dll", _SYSTEM32)
        _add_random_numbers()
        done.touch()


def _add_random_numbers() -> None:
    """Libraries written in Rust, such as cryptography, get theirs from a DLL that Wine 8 lacks."""
    library = _SYSTEM32 / "bcryptprimitives.dll"
    if library.exists():
        return
    if not shutil.which("ld"):
        tools.require_packages(["binutils"])
    exports = FOLDER / "random.def"
    exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    if not play.quietly(["ld", "-m", "i386pep", "--shared", "--entry=0", "-o", library, exports]):
        sys.exit("Wine could not be set up, for the reason above.")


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
    start()
    # PyInstaller finds the libraries of conda's Python, such as SQLite, only on the path.
    extra = {"WINEPATH": windows_path(PYTHON / "Library" / "bin"), "PIP_COMPILE": "0"}
    extra["PIP_CACHE_DIR"] = windows_path(Path.home() / ".cache" / "pip")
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
