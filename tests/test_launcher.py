"""`play.py` on a machine that lacks something."""

import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import play
from tests.rigs.terminal import terminal

SCRIPT = "import os, play; os.geteuid = lambda: 1000; print('Result:', play.install_packages(['espeak-ng']))"


@pytest.mark.parametrize("answer", ["y", "n", ""])
def test_sudo_is_used_only_after_a_yes(tmp_path, answer):
    log = tmp_path / "log"
    for tool in ("sudo", "apt-get"):
        (tmp_path / tool).write_text(f'#!/bin/sh\necho {tool} "$@" >> {log}\n')
        (tmp_path / tool).chmod(0o755)
    env = os.environ | {"PATH": str(tmp_path), "PYTHONPATH": os.pathsep.join(sys.path)}
    with terminal(command=[sys.executable, "-c", SCRIPT], env=env) as launcher:
        launcher.expect("Install with sudo?")
        assert not log.exists()
        launcher.paste(f"{answer}\r")
        said = launcher.expect(f"Result: {answer == 'y'}")
    if answer == "y":
        assert log.read_text().endswith("apt-get install -y --no-install-recommends espeak-ng\n")
    else:
        assert not log.exists()
        assert "run: sudo apt-get install" in said


def test_an_old_python_is_refused_before_anything_is_installed(monkeypatch):
    asked = []
    monkeypatch.setattr(play, "sys", SimpleNamespace(**vars(sys) | {"version_info": (3, 10, 12)}))
    monkeypatch.setattr(play, "has_espeak", lambda: False)
    monkeypatch.setattr(play, "install_packages", asked.append)
    with pytest.raises(SystemExit, match=r"needs Python 3\.11"):
        play.main()
    assert asked == []


@pytest.mark.parametrize(
    ("has_wheel", "installed"), [(True, "[listen,bridge]"), (False, "[listen]")], ids=["wheel", "no wheel"]
)
def test_the_bridge_library_is_installed_only_where_it_can_be(monkeypatch, has_wheel, installed):
    targets = []

    def pip(command, explain=True):
        targets.append(command[-1].removeprefix(str(play.ROOT)))
        return has_wheel or "bridge" not in targets[-1]

    monkeypatch.setattr(play, "quietly", pip)
    assert play.install_game(Path("python"), ["listen"])
    assert targets[-1] == installed
