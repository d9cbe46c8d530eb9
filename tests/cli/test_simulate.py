import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest

from ce_audio.cli import simulate
from ce_audio.engine import PRESETS, Rules

# By default no match reaches the target, so the workers are always in the middle of one.
ENDLESS = """
from ce_audio.cli.simulate import run
from ce_audio.engine import Rules
run(["hard", "plain"], 1000, 1, Rules(target={target}), as_json=True, jobs=2)
"""
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def report(capsys, players, matches, seed=1, rules=PRESETS["classic"], jobs=1):
    simulate.run(players, matches, seed, rules, as_json=True, jobs=jobs)
    return json.loads(capsys.readouterr().out)


def test_json_lists_the_players_in_the_order_given(capsys):
    result = report(capsys, ["random", "plain", "random"], 60)
    assert result["matches"] == 60
    assert [player["name"] for player in result["players"]] == ["random", "plain", "random"]
    shares = [player["win_share"] for player in result["players"]]
    assert sum(shares) == pytest.approx(1)
    assert max(shares) == shares[1]
    assert all(each["interval"][0] < each["win_share"] < each["interval"][1] for each in result["players"])


def test_the_result_depends_on_the_seed_and_rules_but_not_the_cores(capsys):
    players, switch = ["hard", "easy", "normal", "random"], PRESETS["switch"]
    one = report(capsys, players, 20, rules=switch)["players"]
    assert report(capsys, players, 20, rules=switch, jobs=3)["players"] == one
    assert report(capsys, players, 20, rules=switch, seed=2)["players"] != one
    assert report(capsys, players, 20)["players"] != one


def test_results_and_progress_are_plain_lines(capsys, monkeypatch):
    monkeypatch.setattr(simulate, "PROGRESS_SECONDS", 0)
    simulate.run(["plain", "easy"], 3, 5, Rules(), as_json=False)
    out, err = capsys.readouterr()
    assert err == "Playing 3 matches.\nPlayed 1 of 3.\nPlayed 2 of 3.\n"
    first, *players = out.splitlines()
    assert first == "3 matches, seed 5. An even share is 50.0%."
    for line, who in zip(players, ["1, plain", "2, easy"], strict=True):
        assert re.fullmatch(rf"Player {who}, won [\d.]+%\. The 95% interval is [\d.]+% to [\d.]+%\.", line)


@contextmanager
def running(target=10**9):
    command = [sys.executable, "-c", ENDLESS.format(target=target)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, start_new_session=True, **pipes) as process:
        assert process.stderr.readline() == "Playing 1,000 matches.\n"
        children = psutil.Process(process.pid).children()
        try:
            yield process, children
        finally:
            process.kill()
            for child in children:
                if child.is_running():
                    child.kill()


def last_words(process):
    """The children share these pipes, so this returns only when every one of them has gone."""
    out, err = process.communicate(timeout=30)
    assert out == ""
    return err


@posix_only
@pytest.mark.parametrize("whole_group", [False, True])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_it_with_one_line_and_no_process_left(number, whole_group):
    with running() as (process, _):
        (os.killpg if whole_group else os.kill)(process.pid, number)
        assert last_words(process) == "Stopped after 0 matches.\n"
        assert process.returncode == 128 + number


@posix_only
def test_the_workers_leave_quietly_when_the_parent_is_killed():
    with running(target=100) as (process, _):
        process.kill()
        assert last_words(process) == ""


@posix_only
def test_a_dead_worker_ends_the_run_instead_of_giving_a_short_result():
    with running() as (process, children):
        max(children, key=lambda child: (child.create_time(), child.pid)).kill()
        assert last_words(process).startswith("A worker process died")
        assert process.returncode == 1
