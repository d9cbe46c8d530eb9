#!/usr/bin/env python3
"""Install what the game needs into `.venv`, the first time, and start it. Flags are passed on."""

from __future__ import annotations

import ctypes
import hashlib
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
INSTALLERS = {
    "apt-get": ["apt-get", "install", "-y", "--no-install-recommends"],
    "dnf": ["dnf", "install", "-y"],
    "pacman": ["pacman", "-S", "--needed", "--noconfirm"],
    "zypper": ["zypper", "--non-interactive", "install"],
    "apk": ["apk", "add"],
}


def tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def quietly(command: Sequence[object], explain: bool = True) -> bool:
    """Run an installer. Its output, which is long to listen to, is shown only if it fails."""
    done = subprocess.run(
        [str(word) for word in command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if done.returncode and explain:
        tell("\n".join(done.stdout.strip().splitlines()[-5:]))
    return not done.returncode


def install_packages(packages: Sequence[str]) -> bool:
    """Install from the Linux distribution, asking first if that takes sudo."""
    names = ", ".join(packages)
    tool = next((tool for tool in INSTALLERS if shutil.which(tool)), None)
    if tool is None:
        tell(f"Please install {names} with your system's package manager.")
        return False
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    install = [*sudo, *INSTALLERS[tool], *packages]
    if sudo:
        answer = ""
        if sys.stdin.isatty() and shutil.which("sudo"):
            tell(f"This needs {names}. Install with sudo? Type Y or N, then Enter.")
            answer = sys.stdin.readline()
        if answer.strip().lower() not in ("y", "yes") or subprocess.run(["sudo", "-v"]).returncode:
            tell(f"To install {names} yourself, run: {' '.join(install)}")
            return False
    tell(f"Installing {names}.")
    if tool == "apt-get":
        quietly([*sudo, "apt-get", "update"])
    return quietly([*sudo, "env", "DEBIAN_FRONTEND=noninteractive", *install[len(sudo) :]])


def has_espeak() -> bool:
    try:
        ctypes.CDLL("libespeak-ng.so.1")
    except OSError:
        return False
    return True


def require_python() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("ce-audio needs Python 3.11 or later. Install one, and run this again with it.")


def prepare(extras: Sequence[str], venv: Path = VENV) -> Path:
    """Make `venv` hold the game with these extras, besides any that it had, and give its Python."""
    python = venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = venv / "ce-audio-installed"
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    known, *had = (stamp.read_text().split() if stamp.exists() and python.exists() else []) or [""]
    wanted = sorted({*had, *extras})
    if (known, had) == (project, wanted):
        return python
    # Debian and Ubuntu ship Python without the part that makes a virtual environment.
    if not importlib.util.find_spec("ensurepip") and shutil.which("apt-get"):
        install_packages([f"python3.{sys.version_info.minor}-venv"])
    tell("Installing the game and its libraries. This takes a minute or two.")
    made = known or quietly([sys.executable, "-m", "venv", venv])
    if not (made and install_game(python, wanted)):
        sys.exit("The installation failed, for the reason above. Check the network connection and try again.")
    stamp.write_text(" ".join([project, *wanted]))
    return python


def install_game(python: Path, extras: Sequence[str]) -> bool:
    """With the bridge to screen readers, where its library comes ready built, and otherwise without."""
    pip = [python, "-m", "pip", "install", "--quiet", "--only-binary", "prismatoid", "--editable"]
    if quietly([*pip, f"{ROOT}[{','.join([*extras, 'bridge'])}]"], explain=False):
        return True
    return quietly([*pip, f"{ROOT}[{','.join(extras)}]" if extras else ROOT])


def extras_for(words: Sequence[str]) -> list[str]:
    given = " ".join(words).replace("=", " ").lower()
    extras = []
    if "--listen tap" in given or "--listen open" in given or "hear" in words[:1]:
        extras.append("listen")
    if "--player simpleaudio" in given:
        extras.append("simpleaudio")
    return extras


def main() -> None:
    require_python()
    words = sys.argv[1:]
    if sys.platform == "linux" and not has_espeak():
        install_packages(["espeak-ng"])
    game = [str(prepare(extras_for(words))), "-P", "-m", "ce_audio", *words]
    if os.name == "nt":
        # On Windows exec returns to the shell at once, which then competes for the keyboard.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.run(game).returncode)
    os.execv(game[0], game)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
