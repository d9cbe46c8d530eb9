"""`play.py` on a machine that lacks a package, as someone who is not root."""

import os
import sys

import pytest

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
