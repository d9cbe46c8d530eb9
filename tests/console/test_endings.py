import signal
import subprocess
import termios

import psutil
import pytest

from tests.rigs.sound_card import wait_until
from tests.rigs.terminal import GAME, WORKED, terminal

pytestmark = pytest.mark.system

ENDINGS = {
    "Ctrl+C": (lambda game: game.send("kc\x03"), 0),
    "Ctrl+D": (lambda game: game.send("\x04"), 0),
    "quit": (lambda game: game.send("quit\r"), 0),
    "SIGINT": (lambda game: game.process.kill(signal.SIGINT), 0),
    "SIGTERM": (lambda game: game.process.kill(signal.SIGTERM), 143),
}


def all_gone(processes):
    def alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return wait_until(lambda: not any(map(alive, processes)), "a process was left behind")


@pytest.fixture
def speaking(card, ear, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    with terminal(*WORKED, "--output", "voice", env=card | {"TMPDIR": str(scratch)}) as game:
        game.ready()
        game.expect("Your hand")
        family = game.family()
        assert len(family) == 3  # The game, the speech engine and the player.
        yield game
        assert all_gone(family)
    assert "Traceback" not in game.printed
    assert not list(scratch.iterdir())


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_terminal_is_restored_and_nothing_is_left(speaking, ending):
    end, status = ENDINGS[ending]
    end(speaking)
    assert speaking.status() == status
    modes = termios.tcgetattr(speaking.process.child_fd)[3]
    assert modes & termios.ECHO
    assert modes & termios.ICANON


def test_a_closed_terminal(speaking):
    speaking.hang_up()
    assert speaking.status() in (0, 129)


def test_the_worker_does_not_outlive_a_killed_game(speaking):
    speaking.process.kill(signal.SIGKILL)
    assert speaking.status() is None


def test_a_closed_pipe():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(GAME, bufsize=0, **pipes) as game:
        game.stdout.readline()
        game.stdout.close()
        game.stdin.write(b"hand\n")
        assert (game.wait(20), game.stderr.read()) == (0, b"")
