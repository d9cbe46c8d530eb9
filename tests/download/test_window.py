"""A window that a double click opened stays until its error has been heard."""

import subprocess
import sys

import pytest

from ce_audio.cli import download
from tests.rigs.terminal import terminal


def crash():
    raise RuntimeError("a detail")


def refuse():
    print("The cause.", file=sys.stderr)
    raise SystemExit(2)


@pytest.mark.parametrize(
    ("command", "status", "error"),
    [(lambda: 0, 0, ""), (refuse, 2, "The cause."), (crash, 1, "a fault of its own")],
    ids=["no error", "a refusal", "a crash"],
)
def test_it_waits_only_after_an_error_that_it_has_told(monkeypatch, capsys, command, status, error):
    told_before_waiting = []
    monkeypatch.setattr(download, "run_command", command)
    monkeypatch.setattr("builtins.input", lambda: told_before_waiting.append(capsys.readouterr().out))
    assert download.run_in_own_window() == status
    assert len(told_before_waiting) == bool(error)
    for told in told_before_waiting:
        assert told.count(error) == 1
        assert told.endswith("Press Enter to close this window.\n")
        assert "Traceback" not in told


def test_the_error_is_spoken(card, ear):
    script = "from ce_audio.cli.download import *; exit(run_in_own_window())"
    with terminal("--level", "silly", command=[sys.executable, "-c", script], env=card) as game:
        assert "silly" in game.expect("Press Enter")
        assert ear.sound(0) > 1.5
        assert game.process.isalive()


@pytest.mark.skipif(sys.platform != "win32", reason="needs a Windows console")
@pytest.mark.parametrize(
    ("through", "claimed"), [([], "True"), (["cmd", "/c"], "False")], ids=["alone", "a shell"]
)
def test_a_console_is_claimed_only_if_nothing_else_is_in_it(pytestconfig, through, claimed):
    script = "from ce_audio.console.window import *; sys.stdin = open('CONIN$'); print(claim_window('title'))"
    done = subprocess.run(
        # A virtual environment's python.exe starts the real one, and would share the console with it.
        [*through, sys._base_executable, "-c", script],
        cwd=pytestconfig.rootpath,
        input="",
        capture_output=True,
        text=True,
        creationflags=subprocess.CREATE_NO_WINDOW,
    )
    assert done.stdout.strip() == claimed, done.stderr
