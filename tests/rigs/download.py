"""Starts a built download as a player would: unpacked elsewhere, with no Python in reach.

A test with the `download` fixture runs once for each system in `--downloads=linux,windows`, and otherwise
not at all. `@pytest.mark.download("windows")` narrows that. On Linux, the Windows one runs under Wine.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from scripts import build_download, wine
from tests.rigs.terminal import piped, terminal

ODD_FOLDER = "Zoë's card games Игры"


class Download:
    def __init__(self, system, parent):
        self.under_wine = build_download.needs_wine(system)
        self.archive = build_download.archive_path(system)
        assert self.archive.exists(), f"First run: python3 scripts/build_download.py {system}"
        shutil.unpack_archive(self.archive, parent / ODD_FOLDER)
        self.folder = parent / ODD_FOLDER / "ce-audio"
        self.program = self.folder / ("ce-audio.exe" if system == "windows" else "ce-audio")
        self.command = [shutil.which("wine"), str(self.program)] if self.under_wine else [str(self.program)]
        for path in [self.folder, *self.folder.rglob("*")]:
            path.chmod(path.stat().st_mode & ~0o222)

    def environment(self, env=None):
        """`env`, or else the test's own, with every way to a Python taken out."""
        env = dict(env or os.environ)
        if self.under_wine:
            wine.start()
            env = wine.environment(env)
            env["CE_AUDIO_HOME"] = wine.windows_path(env["CE_AUDIO_HOME"])
        # Wine's own start-up scripts need a path, and it does not pass that on to Windows programs.
        unwanted = (
            ("PYTHON", "VIRTUAL_ENV", "LD_") if self.under_wine else ("PYTHON", "VIRTUAL_ENV", "LD_", "PATH")
        )
        return {"PATH": ""} | {name: value for name, value in env.items() if not name.startswith(unwanted)}

    def piped(self, *flags, typed="", env=None):
        """As `terminal.piped`."""
        return piped(*flags, typed=typed, env=self.environment(env), command=self.command)

    def terminal(self, *flags, env=None):
        """As `terminal.terminal`. Wine makes a console of the terminal, and redraws its text."""
        return terminal(*flags, env=self.environment(env), command=self.command)

    @contextmanager
    def started(self, *flags, env=None):
        """The running process, with pipes of text, for a test that answers as lines arrive."""
        with subprocess.Popen(
            [*self.command, *map(str, flags)],
            env=self.environment(env),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            bufsize=1,
        ) as process:
            try:
                yield process
            finally:
                process.kill()


@pytest.fixture(scope="session")
def unpacked(tmp_path_factory):
    downloads = {}

    def unpack(system):
        if system not in downloads:
            downloads[system] = Download(system, tmp_path_factory.mktemp(system))
        return downloads[system]

    return unpack


@pytest.fixture
def download(unpacked, request):
    return unpacked(request.param)


def pytest_generate_tests(metafunc):
    if "download" in metafunc.fixturenames:
        marker = metafunc.definition.get_closest_marker("download")
        wanted = metafunc.config.getoption("downloads")
        systems = [system for system in wanted if not marker or system in marker.args]
        metafunc.parametrize("download", systems or [None], indirect=True)
