#!/usr/bin/env python3
"""Install the test tools, and run the checks. Other arguments go to pytest."""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
import play
from scripts import build_download, tools, wine

# The tests use a real speech engine, sound server, speech service and screen reader.
SOUND_PACKAGES = ["espeak-ng", "flite", "pulseaudio", "pulseaudio-utils", "libasound2-plugins"]
PACKAGES = [
    *SOUND_PACKAGES,
    *("git", "speech-dispatcher", "speech-dispatcher-espeak-ng"),
    *("orca", "xvfb", "xdotool", "xfce4-terminal", "at-spi2-core", "dbus-x11"),
    *("xkb-data", "x11-xkb-utils", "fonts-dejavu-core"),
    # The page is played in a real browser, and its code is checked with tools from npm.
    *("chromium", "nodejs"),
    # The club is tested behind the proxy that its manual names.
    "caddy",
    # simpleaudio is compiled from source on Linux.
    *("gcc", "libasound2-dev", "python3-dev"),
]
LINTERS = [
    ["ruff", "check", "."],
    ["ruff", "format", "--check", "."],
    ["mypy"],
    ["lint-imports", "--no-logo"],
]
CORES = min(os.cpu_count() or 1, 8)


def pytest(workers: int, *words: str) -> list[str]:
    return ["-m", "pytest", "-q", f"--numprocesses={workers}", "--dist=loadgroup", *words]


def lint_and_test(python: Path, tests: list[str]) -> list[str]:
    failed = [tool for tool, *words in LINTERS if not tools.run([python.with_name(tool), *words])]
    return failed if tools.run([python, *tests]) else [*failed, "pytest"]


def full(words: list[str]) -> list[str]:
    tools.require_packages(PACKAGES)
    tools.require_node_modules()
    page = [] if tools.run(["npm", "run", "--silent", "check"]) else ["the checks of the page's code"]
    # Many of these tests only wait for speech to end.
    return page + lint_and_test(play.prepare(["test"]), pytest(CORES + 2, *words))


def quick(words: list[str]) -> list[str]:
    return lint_and_test(play.prepare(["quick", "lint"]), pytest(CORES, "--quick", *words))


def under_wine(words: list[str]) -> list[str]:
    passed = wine.run([wine.prepare(["quick"]), *pytest(CORES, "--quick", *words)])
    return [] if passed else ["pytest under Wine"]


def downloads(words: list[str]) -> list[str]:
    systems = [system for system in build_download.runnable() if build_download.archive_path(system).exists()]
    if not systems:
        sys.exit("There is no download to test. Build one with scripts/build_download.py.")
    if sys.platform == "linux":
        tools.require_packages(SOUND_PACKAGES)
    tests = pytest(CORES, f"--downloads={','.join(systems)}", *words)
    return [] if tools.run([play.prepare(["quick"]), *tests]) else ["the tests of the downloads"]


def release(words: list[str]) -> list[str]:
    systems = build_download.runnable()
    failed = under_wine(words) if any(map(build_download.needs_wine, systems)) else []
    for system in systems:
        build_download.build(system)
    return failed + downloads(words)


def everything(words: list[str]) -> list[str]:
    return full(words) + release(words)


def list_packages(_: list[str]) -> list[str]:
    print(*PACKAGES, sep="\n")
    return []


def main() -> None:
    play.require_python()
    # The tests start the game hundreds of times, and compiling it each time would double their length.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.set_defaults(check=full)
    choice = parser.add_mutually_exclusive_group()
    for flag, check, meaning in [
        ("--quick", quick, "the linters, and the tests that need no system packages"),
        ("--wine", under_wine, "the quick tests, with Windows Python under Wine"),
        ("--downloads", downloads, "the tests of the downloads that are in dist"),
        ("--release", release, "--wine, building every download that can be built here, and --downloads"),
        ("--all", everything, "the full check and --release"),
        ("--packages", list_packages, "only list the Debian packages that the full check needs"),
    ]:
        choice.add_argument(flag, dest="check", action="store_const", const=check, help=meaning)
    chosen, words = parser.parse_known_args()
    if failed := chosen.check(words):
        sys.exit(f"Failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
