"""The built downloads, each unpacked into a read-only folder with an awkward name."""

import json
import os
import re
import sys
from pathlib import Path

import psutil
import pytest

import play
from ce_audio import __version__
from scripts import wine
from tests.rigs.site import serves_the_page
from tests.rigs.terminal import WORKED, piped
from tests.transcripts.test_transcripts import HERE, runs

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="its rig is not for Windows or macOS")


def lines(*typed):
    return "".join(f"{line}\n" for line in typed)


def contents(folder):
    return {path: path.stat().st_mtime for path in folder.rglob("*")}


@pytest.mark.parametrize("transcript", ["full", "terse"])
def test_it_plays_as_released_and_writes_nothing_beside_itself(download, transcript):
    before = contents(download.folder)
    for flags, typed, released in runs(HERE / f"{transcript}.txt"):
        done = download.piped(*flags, typed=lines(*typed))
        assert (done.returncode, done.stderr) == (0, "")
        assert [line for line in done.stdout.splitlines() if line in released] == released
    assert contents(download.folder) == before


def test_it_serves_the_page(download):
    with download.started("web", "--no-open", "--port", 0) as server:
        assert serves_the_page(
            next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
        )


def test_a_saved_match_resumes_with_names_in_any_script(download):
    first = download.piped("--humans", 2, "--names", "Zoë,Женя", typed=lines("x"))
    second = download.piped(typed=lines("scores", "x"))
    assert (first.returncode, second.returncode) == (0, 0)
    for word in ("Zoë", "Женя"):
        assert word in second.stdout


def test_it_plays_in_a_console_and_writes_its_numbers_out(download, deal_file):
    _, path, *seed = deal_file("kc 3d 4h", "9c 9s 5s")
    path = wine.windows_path(path) if download.under_wine else path
    with download.terminal("--output", "text", "--language", "pt", "--deal", path, *seed) as game:
        game.expect("vez.", timeout=120)
        game.send("kp\r")
        game.expect("duas.")


def test_simulate_with_hard_on_two_cores_gives_what_the_source_gives(download):
    flags = ("simulate", "--players", "hard,normal", "--matches", 2, "--jobs", 2, "--target", 30, "--json")
    done = download.piped(*flags)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["players"] == json.loads(piped(*flags).stdout)["players"]


@on_linux
def test_nothing_is_loaded_from_a_python_of_ours(download):
    with download.started("--level", "hard", *WORKED) as game:
        game.stdin.write(lines("kc"))
        assert any(line.startswith("East ") for line in game.stdout)
        loaded = {Path(each.path) for each in psutil.Process(game.pid).memory_maps()}
    pythons = {
        path for path in loaded if re.search(r"python3|numpy|sqlite3\.(so|dll)", str(path), re.IGNORECASE)
    }
    assert pythons
    assert [path for path in pythons if not path.is_relative_to(download.folder)] == []
    assert not [path for path in loaded if path.is_relative_to(play.VENV) or path.is_relative_to(wine.PYTHON)]


@on_linux
def test_doctor_reaches_every_worker_and_never_mentions_pip(download, card):
    said = download.piped("doctor", env=card).stdout
    assert "The sound device works." in said
    assert "Spoken commands are installed." in said
    assert "No screen reader" in said
    assert not re.search(r"\bpip\b|play\.py|download the game again|unpack", said)
    # Wine has no voices.
    assert ("The speech engine works." in said) != download.under_wine


@pytest.mark.download("linux")
def test_it_speaks(download, card, ear):
    with download.terminal("--output", "voice", *WORKED, env=card) as game:
        game.expect("Your turn")
        assert ear.sound(0) > 1.5
    assert "missing" not in game.printed


@on_linux
def test_it_fetches_the_model_and_hears_a_command(download, tmp_path):
    from tests.listening.voices import recorded

    name = wine.windows_path if download.under_wine else str
    env = os.environ | {"HF_HOME": name(tmp_path / "models")}
    # One that is set to mean for ever overflows on Windows.
    env |= {"HF_HUB_ETAG_TIMEOUT": "100", "HF_HUB_DOWNLOAD_TIMEOUT": "100"}
    done = download.piped("hear", name(recorded("Seven of hearts.", tmp_path)), env=env)
    assert done.stdout == "7 of hearts\n", done.stderr
    assert list((tmp_path / "models").rglob("*.onnx"))


def test_it_holds_the_guides_the_manual_and_the_notices(download):
    assert __version__ in download.piped("--version").stdout
    guides = {f"{path.stem}.html" for path in play.ROOT.glob("docs/start*.md")}
    beside = {path.name for path in download.folder.iterdir()}
    assert beside == {download.program.name, "_internal", "manual", "notices.txt", *guides}
    assert (download.folder / "manual" / "playing.html").exists()
    notices = (download.folder / "notices.txt").read_text(encoding="utf-8")
    for name in ("Python", "numpy", "pygame-ce", "certifi", "prismatoid", "onnxruntime", "pyinstaller"):
        assert f"Notice: {name} " in notices
    by_name = dict(section.split("\n", 1) for section in notices.split("\nNotice: ")[1:])
    (sdl,) = (text for name, text in by_name.items() if re.match(r"(lib)?SDL2[-.]", name))
    assert "This notice may not be removed or altered" in sdl
    (pygame,) = (text for name, text in by_name.items() if name.startswith("pygame-ce"))
    assert "Source: https://" in pygame
    assert "LESSER GENERAL PUBLIC LICENSE" in pygame


@pytest.mark.download("windows")
def test_it_brings_the_microsoft_runtime_that_it_needs(download):
    """Wine has its own, which would hide one that is missing."""
    libraries = {
        path: path.read_bytes() for path in download.folder.rglob("*") if path.suffix in (".dll", ".pyd")
    }
    runtime = re.compile(rb"\0((?:msvcp|vcruntime|vcomp|concrt)140\w*\.dll)\0", re.IGNORECASE)
    needed = {name.decode().lower() for data in libraries.values() for name in runtime.findall(data)}
    assert "msvcp140.dll" in needed
    assert needed <= {path.name.lower() for path in download.folder.glob("_internal/*.dll")}
    assert not [
        path for path, data in libraries.items() if re.search(b"Wine (builtin|placeholder)", data[:200])
    ]
