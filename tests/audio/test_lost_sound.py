"""Whatever the sound device does, keys are answered, the cause is told once, and sound comes back."""

import signal

import psutil
import pytest

from tests.audio.hearing import quiet_game, sound_of
from tests.rigs.ear import listening
from tests.rigs.sound_card import (
    running,
    server_of,
    stopped_server,
    suspended_sink,
    unloaded_sink,
    wait_until,
)
from tests.rigs.terminal import WORKED, terminal

pytestmark = pytest.mark.system
STALLED, GONE, BACK = "The sound device has stopped answering", "No sound device was found", "Sound is back."
FAULTS = {suspended_sink: STALLED, stopped_server: STALLED, unloaded_sink: GONE}


def ask_until(game, text):
    """A refusal has a cue, so it reaches for the device in either output."""

    def answered():
        game.send("qh\r")
        game.expect("does not fit")
        return text in game.printed

    wait_until(answered, lambda: f"no {text!r} in {game.printed[-500:]!r}", 60)


def alive(processes):
    return [p for p in psutil.wait_procs(processes, timeout=0)[1] if p.status() != psutil.STATUS_ZOMBIE]


@pytest.mark.parametrize("output", ["voice", "reader"])
@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.__name__)
def test_it_is_told_once_and_sound_returns_with_the_turn(card, ear, home, fault, output):
    with quiet_game(card, ear, output=output) as game:
        with fault(card):
            ask_until(game, FAULTS[fault])
            game.send("kc\r")
            game.expect("Match clubs or 3.")
        game.expect(BACK, 60)
        game.expect("Match clubs or 3.")
        with listening(card) as new_ear:
            new_ear.time_to_silence(lambda: game.send("\x07"))
            assert sound_of(game, new_ear, "qh\r") > 0.03
    assert game.printed.count(STALLED) + game.printed.count(GONE) == game.printed.count(BACK) == 1
    assert "Sound was lost" in (home / "ce-audio.log").read_text()


@pytest.mark.parametrize("ending", ["x\r", "\x03", signal.SIGKILL], ids=["quit", "Control-C", "killed"])
def test_leaving_a_stuck_device_leaves_no_process(card, ear, ending):
    with quiet_game(card, ear) as game, stopped_server(card):
        game.send("t\r")
        workers = game.family()[1:]
        game.send(ending) if isinstance(ending, str) else game.process.kill(ending)
        game.status()
        assert len(workers) == 2
        wait_until(lambda: not alive(workers), "a worker outlived the game")


def test_a_server_that_is_stuck_from_the_start(card):
    with terminal(*WORKED, "--output", "voice", env=card) as game:
        with stopped_server(card):
            game.expect(STALLED)
        game.expect(BACK, 60)


def test_a_server_that_ends_and_is_started_again(card, ear):
    server = server_of(card)
    command = server.cmdline()
    with quiet_game(card, ear) as game:
        server.terminate()
        ask_until(game, GONE)
        with running(command, card):
            game.expect(BACK)
    assert game.printed.count(GONE) == 1


def test_a_player_that_crashes_is_replaced_with_no_talk_of_a_fault(card, ear):
    with quiet_game(card, ear) as game:
        (player,) = (child for child in game.family() if "ce_audio.audio.player_worker" in child.cmdline())
        assert ear.time_to_sound(lambda: player.send_signal(signal.SIGSEGV))
        game.expect("Your turn.")
    assert GONE not in game.printed
