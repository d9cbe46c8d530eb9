import json
import sys
from queue import SimpleQueue

import pytest

from ce_audio.cli import hear
from ce_audio.cli.context import Context
from ce_audio.listening.faults import CannotListen, Fault
from ce_audio.listening.listener import Listener

FIELDS = {"name": "a {name}", "folder": "a folder", "count": 2}


@pytest.mark.parametrize("fault", Fault)
def test_a_fault_leaves_the_worker_whole_and_its_remedy_fits_a_download(fault, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    error = CannotListen(fault, OSError("deep cause"), **FIELDS)
    sentence = str(CannotListen.from_facts(json.loads(json.dumps(error.as_facts()))))
    assert sentence == str(error)
    assert not [word for word in ("pip", "play.py", "deep cause") if word in sentence]


def test_missing_libraries_are_told_and_logged(monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    told = SimpleQueue()
    Listener(
        None,
        heard=told.put,
        notice=lambda words: told.put(words()),
        ready=lambda: told.put("ready"),
        failed=lambda words: told.put(words()),
    ).start()
    assert 'pip install ".[listen]"' in told.get(timeout=60)
    assert "NOT_INSTALLED" in caplog.text


def test_hear_needs_the_libraries_before_it_reads_anything(monkeypatch, capsys, tmp_path):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert hear.run(Context({"files": [tmp_path / "absent.wav"]})) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert "not installed" in err
