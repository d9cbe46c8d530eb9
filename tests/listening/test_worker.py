"""The worker's orders and time-outs. It counts time in samples, so nothing here waits."""

from types import SimpleNamespace

import numpy as np
import pytest

from ce_audio.listening.heard import Heard
from ce_audio.listening.worker import TAP_WAIT, Ear, Order
from tests.listening.voices import quiet, word

DRAW = {"heard": "draw", "sure": True}


class Microphone:
    is_open = False

    def open(self, deliver):
        self.is_open = True

    def close(self):
        self.is_open = False

    def confirm(self):
        pass


class Rig:
    def __init__(self):
        self.microphone, self.meaning, self._sent = Microphone(), Heard("draw", sure=True), []
        recogniser = SimpleNamespace(recognise=lambda sound: self.meaning)
        self.ear = Ear(recogniser, self.microphone, SimpleNamespace(send=self._sent.append))

    def answers(self, *parts):
        self._sent.clear()
        sound = np.concatenate(parts)
        for block in np.array_split(sound, len(sound) // 640):
            self.ear.take(block)
        return self._sent


@pytest.fixture
def rig():
    return Rig()


def test_a_tap_gets_one_answer_and_closes_the_microphone(rig):
    rig.ear.obey(Order("tap", 1))
    assert rig.microphone.is_open
    assert rig.answers(quiet(1), word(), quiet(1), word(), quiet(1)) == [DRAW | {"number": 1}]
    assert not rig.microphone.is_open


def test_a_tap_gives_up_on_silence(rig):
    rig.ear.obey(Order("tap", 1))
    assert rig.answers(quiet(TAP_WAIT - 0.1)) == []
    assert rig.answers(quiet(0.2)) == [{"heard": None, "sure": False, "number": 1}]
    assert not rig.microphone.is_open


@pytest.mark.parametrize(
    ("first", "then", "is_open"),
    [("tap", "pause", False), ("open", "pause", True), ("open", "release", False)],
)
def test_only_hands_free_keeps_the_microphone_through_a_pause(rig, first, then, is_open):
    rig.ear.obey(Order(first, 1))
    rig.ear.obey(Order(then, 2))
    assert rig.microphone.is_open == is_open


def test_hands_free_drops_what_a_pause_cut_or_held(rig):
    rig.ear.obey(Order("open", 1))
    assert rig.answers(quiet(1), word()) == []
    rig.ear.obey(Order("pause", 2))
    assert rig.answers(quiet(1), word(), quiet(1)) == []
    rig.ear.obey(Order("open", 3))
    assert rig.answers(quiet(1), word(), quiet(1), word(), quiet(1)) == [DRAW | {"number": 3}] * 2


def test_hands_free_says_nothing_of_mere_noise(rig):
    rig.meaning = None
    rig.ear.obey(Order("open", 1))
    assert rig.answers(quiet(1), word(), quiet(1)) == []


@pytest.mark.parametrize(
    ("command", "answers"), [("7 of hearts", 1), ("last", 1), ("7 of hearts last", 2), ("draw", 2)]
)
def test_a_long_comma_does_not_part_a_card_from_its_call(rig, command, answers):
    rig.meaning = Heard(command, sure=True)
    rig.ear.obey(Order("open", 1))
    assert len(rig.answers(quiet(1), word(), quiet(0.8), word(), quiet(1))) == answers
