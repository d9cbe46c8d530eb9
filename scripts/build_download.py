#!/usr/bin/env python3
"""Build the ready-made download for one system, as an archive in `dist`."""

from __future__ import annotations

import argparse
import shutil
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
import play
from ce_audio import __version__
from scripts import tools, wine

SYSTEMS = {"windows": "win32", "linux": "linux", "macos": "darwin"}
LIMIT_MEGABYTES = 90
DIST = play.ROOT / "dist"
_SPEC = Path("scripts", "download", "ce-audio.spec")
_ELSEWHERE = {
    "windows": "The Windows download is built on Windows, or on Linux through Wine. Run this on one of those.",
    "linux": "The Linux download can be built only on Linux. Run this there.",
    "macos": "The macOS download can be built only on a Mac. Run this there.",
}


def archive_path(system: str) -> Path:
    # A zip file does not keep links, or the permission to run.
    return DIST / f"ce-audio-{__version__}-{system}.{'zip' if system == 'windows' else 'tar.gz'}"


def runnable() -> list[str]:
    """The systems whose download this machine can build and run."""
    return [system for system in SYSTEMS if SYSTEMS[system] == sys.platform or needs_wine(system)]


def needs_wine(system: str) -> bool:
    return (system, sys.platform) == ("windows", "linux")


def build(system: str) -> None:
    if system not in runnable():
        sys.exit(_ELSEWHERE[system])
    if system == "linux" and not shutil.which("objdump"):
        tools.require_packages(["binutils"])
    prepare, run = (wine.prepare, wine.run) if needs_wine(system) else (play.prepare, tools.run)
    python = prepare(["download"])
    archive = archive_path(system)
    archive.unlink(missing_ok=True)
    play.tell(f"Building {archive.name}. This takes a few minutes.")
    # Relative, so that Wine reads it too.
    folder = Path("build", "download", system)
    shutil.rmtree(play.ROOT / folder, ignore_errors=True)
    places = ["--workpath", folder / "work", "--distpath", folder]
    if not run([python, "-m", "PyInstaller", "--log-level=ERROR", *places, _SPEC]):
        sys.exit("The build failed, for the reason above.")
    packed = shutil.make_archive(
        str(play.ROOT / folder / "packed"),
        "zip" if archive.suffix == ".zip" else "gztar",
        play.ROOT / folder,
        "ce-audio",
    )
    megabytes = Path(packed).stat().st_size / 1e6
    if megabytes >= LIMIT_MEGABYTES:
        sys.exit(f"The archive is {megabytes:.0f} megabytes, and must be under {LIMIT_MEGABYTES}.")
    DIST.mkdir(exist_ok=True)
    shutil.move(packed, archive)
    play.tell(f"Built {archive.relative_to(play.ROOT)}, {megabytes:.0f} megabytes.")


def main() -> None:
    play.require_python()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=SYSTEMS, type=str.lower)
    build(parser.parse_args().system)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
