"""Installs the programs that checking and building need, and runs them."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import play

BUILD = play.ROOT / "build"


def require_packages(packages: Sequence[str]) -> None:
    """They are named as Debian names them."""
    if not shutil.which("dpkg-query"):
        play.tell(f"This needs the equivalents of these Debian packages: {', '.join(packages)}.")
        return
    missing = [package for package in packages if not _installed(package)]
    if missing and not play.install_packages(missing):
        sys.exit(1)


def _installed(package: str) -> bool:
    query = ["dpkg-query", "-W", "-f=${db:Status-Status}\n", package]
    return "installed" in subprocess.run(query, capture_output=True, text=True).stdout.split()


def require_node_modules() -> None:
    """Just those of the lock file."""
    # Debian has npm apart from Node, and other builds of Node bring their own.
    if not shutil.which("npm"):
        require_packages(["npm"])
    installed, lock = play.ROOT / "node_modules" / ".package-lock.json", play.ROOT / "package-lock.json"
    if installed.exists() and installed.stat().st_mtime >= lock.stat().st_mtime:
        return
    if not (shutil.which("npm") and run(["npm", "ci", "--ignore-scripts"])):
        sys.exit("The tools that check the page could not be installed with npm.")


def debian_archives(packages: Sequence[str]) -> list[Path]:
    """Fetched once and not installed, which needs no sudo."""
    folder = BUILD / "debian"
    folder.mkdir(parents=True, exist_ok=True)
    if missing := [package for package in packages if not any(folder.glob(f"{package}_*.deb"))]:
        subprocess.run(["apt-get", "download", *missing], cwd=folder, check=True)
    return [max(folder.glob(f"{package}_*.deb")) for package in packages]


def from_conda_forge(package: str, folder: Path, platform: str = "") -> Path:
    done = folder / "installed"
    if done.exists():
        return folder
    if not shutil.which("micromamba"):
        sys.exit(f"This needs micromamba, to get {package} from conda-forge. Install it, and run this again.")
    play.tell(f"Installing {package} from conda-forge.")
    shutil.rmtree(folder, ignore_errors=True)
    command = ["micromamba", "create", "--yes", "--override-channels", "--channel", "conda-forge"]
    if platform:
        command += ["--platform", platform]
    if not play.quietly([*command, "--prefix", folder, package]):
        sys.exit(f"{package} could not be installed, for the reason above.")
    done.touch()
    return folder


def run(command: Sequence[object], environment: Mapping[str, str] = os.environ) -> bool:
    """From the project's folder, with no input. Gives whether it succeeded."""
    words = [str(word) for word in command]
    return not subprocess.run(words, cwd=play.ROOT, env=environment, stdin=subprocess.DEVNULL).returncode
