import json
import subprocess
import sys

import pytest

from tests.rigs.sound_card import silent_machine

pytestmark = pytest.mark.system


def check(env, before=""):
    code = f"import json, sys; {before}\nfrom ce_audio.listening.check import check\nprint(json.dumps(check(None)))"
    done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True, check=True)
    return json.loads(done.stdout)


def test_all_is_well_with_a_microphone_and_the_model(card):
    assert [ok for ok, _ in check(card)] == [True, True, True]


def test_a_missing_model_and_microphone_get_remedies_and_no_download(tmp_path):
    cache = tmp_path / "models"
    _, model, microphone = check(silent_machine(tmp_path) | {"HF_HUB_CACHE": str(cache)})
    assert (model[0], microphone[0]) == (False, False)
    assert "--listen tap" in model[1]
    assert "connect one" in microphone[1]
    assert not cache.exists()


def test_the_microphone_is_checked_without_the_extra(card):
    extra, microphone = check(card, "sys.modules.update(onnxruntime=None, huggingface_hub=None)")
    assert (extra[0], microphone[0]) == (False, True)
    assert "play.py" in extra[1]
