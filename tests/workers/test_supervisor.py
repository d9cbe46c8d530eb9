import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from ce_audio import installation
from ce_audio.workers.supervisor import Loss, Worker, WorkerLost
from tests.rigs.sound_card import wait_until

PUPPET = "tests.workers.puppet"
PATIENT = 30


@pytest.fixture(autouse=True)
def puppet_in_reach(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)


@pytest.fixture
def worker():
    with closing(Worker(PUPPET, "Zoë's folder")) as worker:
        yield worker


def loss(act):
    with pytest.raises(WorkerLost) as lost:
        act()
    return lost.value.loss


def ends(pid):
    def gone():
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return wait_until(gone, "the worker is still running")


def test_packets_arrive_whole_whatever_a_library_prints(worker):
    payload = bytes(range(256)) * 2000
    facts, answer = worker.ask({"text": "Привет\n"}, payload, timeout=PATIENT)
    assert (facts["text"], facts["arguments"], answer) == ("Привет\n", ["Zoë's folder"], payload[::-1])


def test_a_worker_that_dies_is_started_again(worker):
    first = worker.ask({}, timeout=PATIENT).facts["pid"]
    assert loss(lambda: worker.ask({"do": "die"}, timeout=PATIENT)) is Loss.DIED
    assert worker.ask({}, timeout=PATIENT).facts["pid"] != first


def test_a_worker_that_hangs_holds_up_no_sender_and_is_killed(worker):
    pid = worker.ask({"do": "hang"}, timeout=PATIENT).facts["pid"]
    worker.send({}, bytes(5_000_000))
    assert loss(lambda: worker.receive(0.1)) is Loss.HUNG
    assert ends(pid)


def test_a_crash_is_logged(caplog):
    assert loss(lambda: Worker(PUPPET, "broken").ask({}, timeout=PATIENT)) is Loss.NEVER_STARTED
    assert "RuntimeError: no such library" in caplog.text


def test_closing_wakes_the_receiver_and_is_final(worker):
    pid = worker.ask({}, timeout=PATIENT).facts["pid"]
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(loss, worker.receive)
        worker.close()
        assert waiting.result() is Loss.STOPPED
    assert loss(lambda: worker.ask({}, timeout=PATIENT)) is Loss.STOPPED
    assert ends(pid)


def test_a_worker_outlives_the_thread_that_started_it(worker):
    with ThreadPoolExecutor() as pool:
        pid = pool.submit(worker.ask, {}, timeout=PATIENT).result().facts["pid"]
    assert worker.ask({}, timeout=PATIENT).facts["pid"] == pid


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS cannot end a worker that keeps the interpreter")
def test_a_stuck_worker_ends_when_the_game_is_killed():
    program = (
        "from ce_audio.workers.supervisor import Worker\n"
        f"print(Worker({PUPPET!r}).ask({{'do': 'hang'}}, timeout=30).facts['pid'], flush=True)\n"
        "input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as game:
        pid = int(game.stdout.readline())
        game.kill()
    assert ends(pid)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux searches LD_LIBRARY_PATH")
def test_a_download_starts_itself_with_the_systems_libraries_ahead_of_its_own(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setenv("LD_LIBRARY_PATH", "/game/_internal")
    monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", "/mine")
    first, *system, last = installation.child_environment()["LD_LIBRARY_PATH"].split(":")
    assert (first, last, installation.own_command()) == ("/mine", "/game/_internal", [sys.executable])
    assert "/usr/lib" in system
