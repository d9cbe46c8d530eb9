import sys

import pytest

from ce_audio.listening.check import check
from tests.listening.voices import hiss, saved
from tests.rigs.sound_card import running, silent_machine

pytestmark = pytest.mark.system


@pytest.fixture
def findings(monkeypatch):
    def findings(env):
        for name, value in env.items():
            monkeypatch.setenv(name, value)
        return check(None)

    return findings


def test_all_is_well_with_the_model_and_the_hiss_of_a_quiet_room(findings, card, tmp_path):
    room = saved(hiss(120, 0.0003), tmp_path / "room.wav")
    with running(["paplay", "--device=mouth", "--latency-msec=100", room], card):
        assert [works for works, _ in findings(card)] == [True, True, True]


def test_a_silent_microphone_is_found_out_even_without_the_libraries(findings, card, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    libraries, microphone = findings(card)
    assert (libraries[0], microphone[0]) == (False, False)
    assert "play.py" in libraries[1]
    for words in ("only silence", "muted", "volume", "privacy", "default"):
        assert words in microphone[1]


def test_a_missing_model_and_microphone_get_remedies_and_no_download(findings, tmp_path):
    cache = tmp_path / "models"
    _, model, microphone = findings(silent_machine(tmp_path) | {"HF_HUB_CACHE": str(cache)})
    assert (model[0], microphone[0]) == (False, False)
    assert "--listen tap" in model[1]
    assert "connect one" in microphone[1]
    assert not cache.exists()
