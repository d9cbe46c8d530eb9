"""The bridge, against a real private Speech Dispatcher."""

import os
import signal
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from ce_audio.audio.bridge import Bridge
from ce_audio.console.loop import Loop
from ce_audio.narration.message import Message
from tests.rigs.sound_card import speech_dispatcher, wait_until
from tests.rigs.terminal import WORKED, piped, terminal

FALLBACK = "The game's own voice is speaking instead."
# Seconds of sound. The game's own word that it is connecting is much shorter, and the opening much longer.
UNDER_WAY = 4
# The notice of the fallback is shorter than this, and with the opening it is longer.
NOTICE_AND_OPENING = 14


@pytest.fixture
def service(card):
    with speech_dispatcher(card) as service:
        yield service


@contextmanager
def bridged(card):
    with terminal(*WORKED, "--output", "bridge", env=card) as game:
        game.ready()
        yield game


@contextmanager
def stalled(service):
    service.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        service.send_signal(signal.SIGCONT)


def hear(ear, seconds, since=0.0):
    wait_until(lambda: ear.sound(since) > seconds, lambda: f"heard only {ear.sound(since)} seconds", 60)


def test_it_speaks_prints_no_copy_and_is_cut(card, ear, service):
    with bridged(card) as game:
        hear(ear, UNDER_WAY)
        since = time.monotonic()
        ear.time_to_silence(lambda: game.send("\x07"), quiet=1)
        # Ten seconds of speech were still to come.
        assert ear.sound(since) < 6
        since = time.monotonic()
        game.send("kc\r")
        hear(ear, 6, since)
    assert game.printed.strip() == "> kc"


@pytest.mark.parametrize("library", ["with prismatoid", "without"])
def test_even_a_typed_letter_silences_all_that_is_queued(card, ear, service, monkeypatch, library):
    for name, value in card.items():
        monkeypatch.setenv(name, value)
    if library == "without":
        monkeypatch.setenv(
            "PYTHONPATH", str(Path(__file__).parent / "stand_ins/no_library"), prepend=os.pathsep
        )
    loop = Loop()
    with closing(Bridge(loop, lambda fault, _: pytest.fail(fault.name), lambda: None)) as bridge:
        for _ in range(6):
            bridge.say([Message("West plays the six of clubs, and North draws a card. " * 3)])
        loop.run_while(lambda: bridge.busy)
        hear(ear, 1)
        bridge.stop(typing=True)
        loop.run_while(lambda: bridge.busy)
        since = time.monotonic()
        ear.time_to_silence(quiet=1)
        # Each message is about nine seconds long.
        assert ear.sound(since) < 6


def test_a_slow_service_is_explained_and_then_given_the_opening(card, ear, service):
    with stalled(service), bridged(card) as game:
        hear(ear, 1)
        ear.time_to_silence(quiet=2)
        assert ear.sound(0) < UNDER_WAY
        service.send_signal(signal.SIGCONT)
        hear(ear, 2 * UNDER_WAY)
    assert game.printed.strip() == ""


def test_keys_work_while_it_connects(card, service):
    with stalled(service), bridged(card) as game:
        game.send("x\r")
        assert game.status() == 0
    assert game.printed.strip() == "> x"


def test_a_report_waits_for_the_connection(card, ear, service):
    done = piped(*WORKED, "--output", "bridge", env=card)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    hear(ear, 2 * UNDER_WAY)


def test_a_service_that_never_answers_is_given_up_and_nothing_goes_unsaid(card, ear, service):
    with stalled(service), bridged(card) as game:
        game.expect(FALLBACK)
        hear(ear, NOTICE_AND_OPENING, time.monotonic())


def test_with_no_service_the_game_says_so_and_speaks_itself(card, ear):
    with bridged(card) as game:
        game.expect("No screen reader or speech service answered")
        hear(ear, NOTICE_AND_OPENING)


def test_a_service_that_goes_away_falls_back(card, ear, service):
    with bridged(card) as game:
        hear(ear, UNDER_WAY)
        service.terminate()
        service.wait()
        game.send(["t\r"] * 2, gap=0.5)
        game.expect(FALLBACK)
