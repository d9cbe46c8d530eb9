"""The game, installed as a player would, away from the checkout."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.rigs.site import serves_the_page, web_command
from tests.rigs.terminal import DOWN, ESCAPE, terminal

pytestmark = pytest.mark.timeout(900)
ROOT = Path(__file__).parents[1]


def run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def speaks_with_its_cues(command, env, ear, folder, monkeypatch):
    monkeypatch.chdir(folder)
    with terminal("--output", "voice", "--seed", 1, command=command, env=env) as game:
        game.expect("Round 1.", timeout=600)
        game.expect("Your hand")
        assert ear.sound(0) > 1.5
        game.send("sounds\r" + DOWN * 3)
        game.expect("A pass.")
        game.send([ESCAPE, "set language de\r", "hand\r"])
        game.expect("Kreuz")
    # A missing cue or voice would be complained of.
    assert "missing" not in game.printed


@pytest.mark.parametrize("source", ["wheel", "git URL"])
def test_installed_with_pip(card, ear, tmp_path, monkeypatch, source):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    pip = tmp_path / "venv" / "bin" / "pip"
    if source == "wheel":
        run(pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        run(pip, "install", next(tmp_path.glob("*.whl")))
    else:
        run(pip, "install", f"git+{ROOT.as_uri()}")
    (package,) = tmp_path.glob("venv/lib/*/site-packages/ce_audio")
    assert (package / "py.typed").exists()
    with web_command(game=[str(pip.with_name("ce-audio"))], folder=tmp_path) as (_, link):
        assert serves_the_page(link)
    speaks_with_its_cues([str(pip.with_name("ce-audio"))], card, ear, tmp_path, monkeypatch)


def test_the_readme_command_on_a_fresh_clone(card, ear, tmp_path, monkeypatch):
    run("git", "clone", ROOT, tmp_path / "clone")
    run(sys.executable, tmp_path / "clone" / "play.py", "--version")
    speaks_with_its_cues([sys.executable, "play.py"], card, ear, tmp_path / "clone", monkeypatch)
