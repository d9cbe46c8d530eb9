"""Whether this is a ready-made download or an installed package, and what follows from that."""

import os
import shutil
import sys
from pathlib import Path

DATA = Path(__file__).resolve().parent
"""Data files lie inside the package, in a checkout, a wheel and a download alike."""
_INSTALLERS = {
    "apt-get": "sudo apt-get install {}",
    "dnf": "sudo dnf install {}",
    "pacman": "sudo pacman -S {}",
    "zypper": "sudo zypper install {}",
    "apk": "sudo apk add {}",
}


def is_download() -> bool:
    """A download has no pip, no play.py and no `python -m`."""
    return bool(getattr(sys, "frozen", False))


def own_command() -> list[str]:
    """Starts this program again."""
    # -P keeps files in the current folder from being imported.
    return [sys.executable] if is_download() else [sys.executable, "-P", "-m", "ce_audio"]


def install_command(package: str) -> str | None:
    """What installs a system package on this Linux, if that is known."""
    tools = _INSTALLERS if sys.platform == "linux" else {}
    return next((command.format(package) for tool, command in tools.items() if shutil.which(tool)), None)


def child_environment() -> dict[str, str]:
    """For a process that uses the system's libraries, such as espeak-ng.

    A Linux download puts its own libraries first, and the system's may need newer ones of the same name.
    """
    environment = dict(os.environ)
    if sys.platform == "linux" and is_download():
        system = [f"/usr/lib/{os.uname().machine}-linux-gnu", "/usr/lib64", "/usr/lib"]
        folders = [environment.get("LD_LIBRARY_PATH_ORIG"), *system, environment.get("LD_LIBRARY_PATH")]
        environment["LD_LIBRARY_PATH"] = os.pathsep.join(filter(None, folders))
    return environment
