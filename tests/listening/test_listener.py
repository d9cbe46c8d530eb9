from queue import SimpleQueue

import numpy as np
import psutil
import pytest

from ce_audio.listening.listener import Heard, Listener
from ce_audio.listening.samples import RATE
from tests.listening.voices import microphone_is_open, play, saved, spoken
from tests.rigs.sound_card import pactl, wait_until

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
            folder,
            heard=told.put,
            notice=lambda words: told.put(words()),
            ready=lambda: told.put("ready"),
            failed=lambda words: told.put(words()),
        )
        listeners.append(listener)
        listener.start()
        return listener, lambda: told.get(timeout=PATIENCE)

    yield start
    for listener in listeners:
        listener.close()
    wait_until(lambda: not workers(), "the worker outlived close")
    assert capfd.readouterr() == ("", "")


def say(card, text, folder):
    """After a moment's quiet, since a sound that is already under way is dropped."""
    wait_until(lambda: microphone_is_open(card), "the microphone did not open")
    play(card, saved(np.pad(spoken(text, folder), (RATE, 0)), folder / "said.wav"))


def test_a_tap_then_hands_free_then_the_microphone_goes_away(start, card, tmp_path):
    listener, told = start(card)
    assert told() == "ready"
    assert not microphone_is_open(card)

    listener.listen_once()
    say(card, "Seven of hearts.", tmp_path)
    assert told() == Heard("7 of hearts", sure=True)
    assert not microphone_is_open(card)

    listener.resume()
    say(card, "What's my hand?", tmp_path)
    assert told() == Heard("hand", sure=True)

    assert pactl(card, "unload-module", "module-remap-source")
    assert told().startswith("The microphone has gone away")


def test_a_worker_is_restarted_once_when_it_hangs_and_left_when_it_then_dies(start, card, monkeypatch):
    monkeypatch.setattr("ce_audio.listening.listener.HUNG_SECONDS", 2)
    listener, told = start(card)
    listener.resume()
    assert told() == "ready"
    (stuck,) = workers()
    stuck.suspend()
    assert told() == "Listening stopped, and is starting again."

    (fresh,) = wait_until(lambda: set(workers()) - {stuck}, "no worker started")
    fresh.kill()
    assert told().startswith("Listening has stopped")


def test_the_speakers_own_sound_is_no_microphone(start, card):
    assert pactl(card, "unload-module", "module-remap-source")
    assert pactl(card, "set-default-source", "rig.monitor")
    assert start(card)[1]().startswith("No microphone was found")


def test_a_folder_without_the_model_is_reported(start, card, tmp_path):
    assert f"is not in {tmp_path}" in start(card, tmp_path)[1]()
