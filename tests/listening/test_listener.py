import sys
import time
from queue import SimpleQueue

import numpy as np
import psutil
import pytest

from ce_audio.listening.basics import NOT_UNDERSTOOD
from ce_audio.listening.listener import Heard, Listener
from tests.listening.voices import hiss, microphone_is_open, play, recorded, saved
from tests.rigs.sound_card import pactl, silent_machine, wait_until

pytestmark = pytest.mark.system

PATIENCE = 60


def workers():
    children = (child for child in psutil.Process().children() if child.status() != psutil.STATUS_ZOMBIE)
    return [child for child in children if "ce_audio.listening.worker" in child.cmdline()]


@pytest.fixture
def start(monkeypatch, capfd):
    """Start a listener in an environment. Give it, and a function that waits for its next callback."""
    listeners = []

    def start(env, folder=None):
        for name, value in env.items():
            monkeypatch.setenv(name, value)
        told = SimpleQueue()
        listener = Listener(
            folder, heard=told.put, notice=told.put, ready=lambda: told.put("ready"), failed=told.put
        )
        listeners.append(listener)
        listener.start()
        return listener, lambda: told.get(timeout=PATIENCE)

    yield start
    for listener in listeners:
        listener.close()
    wait_until(lambda: not workers(), "the worker outlived close")
    assert capfd.readouterr() == ("", "")


def settle(card):
    wait_until(lambda: microphone_is_open(card), "the microphone did not open")
    time.sleep(1)


def test_each_tap_gets_one_answer_and_closes_the_microphone(start, card, tmp_path):
    listener, told = start(card)
    assert told() == "ready"
    assert not microphone_is_open(card)

    listener.listen_once()
    settle(card)
    listener.pause()
    wait_until(lambda: not microphone_is_open(card), "a cancelled tap kept the microphone")

    listener.listen_once()
    settle(card)
    play(card, recorded("Seven of hearts.", tmp_path))
    assert told() == Heard("7 of hearts", sure=True)
    assert not microphone_is_open(card)

    play(card, recorded("King of clubs.", tmp_path))
    listener.listen_once()
    assert told() == NOT_UNDERSTOOD
    assert not microphone_is_open(card)


def test_hands_free_ignores_noise_and_what_is_said_in_a_pause(start, card, tmp_path):
    listener, told = start(card)
    listener.resume()
    assert told() == "ready"
    settle(card)
    play(card, saved(np.concatenate([hiss(0.4, 0.1), hiss(1, 0)]), tmp_path / "bang.wav"))
    play(card, recorded("Queen of diamonds.", tmp_path))
    assert told() == Heard("queen of diamonds", sure=True)

    listener.pause()
    play(card, recorded("King of clubs.", tmp_path))
    listener.resume()
    settle(card)
    play(card, recorded("What's my hand?", tmp_path))
    assert told() == Heard("hand", sure=True)


@pytest.mark.parametrize("listening", [True, False])
def test_a_microphone_that_goes_away_is_reported(start, card, listening):
    listener, told = start(card)
    assert told() == "ready"
    if listening:
        listener.resume()
        settle(card)
    assert pactl(card, "unload-module", "module-remap-source")
    if not listening:
        listener.listen_once()
    assert told().startswith("The microphone has gone away")


def test_the_speakers_own_sound_is_no_microphone(start, card):
    assert pactl(card, "unload-module", "module-remap-source")
    assert pactl(card, "set-default-source", "rig.monitor")
    assert start(card)[1]().startswith("No microphone was found")


def test_a_machine_without_sound_has_no_microphone(start, tmp_path):
    assert start(silent_machine(tmp_path))[1]().startswith("No microphone was found")


def test_a_folder_without_the_model_is_reported(start, card, tmp_path):
    assert f"is not in {tmp_path}" in start(card, tmp_path)[1]()


def test_a_missing_extra_is_reported(start, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert 'pip install ".[listen]"' in start({})[1]()


def test_a_worker_that_dies_is_reported(start, card):
    _, told = start(card)
    wait_until(workers, "no worker started")[0].kill()
    assert told().startswith("Listening has stopped")
