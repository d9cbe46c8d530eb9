import wave
from functools import cache, partial

import miniaudio
import pytest

from ce_audio.cli import hear
from ce_audio.cli.context import Context
from ce_audio.listening import judgement, recogniser
from tests.listening.voices import hiss, recorded, saved

pytestmark = pytest.mark.system


@pytest.fixture(scope="module")
def load():
    """The real model, loaded once for all of these tests."""
    once = cache(partial(recogniser.Recogniser.load, downloaded=print))
    return lambda folder, downloaded: once(folder)


@pytest.fixture(autouse=True)
def _one_model(load, monkeypatch):
    monkeypatch.setattr(recogniser.Recogniser, "load", load)


def converted(file, rate, channels, width):
    formats = {
        1: miniaudio.SampleFormat.UNSIGNED8,
        2: miniaudio.SampleFormat.SIGNED16,
        4: miniaudio.SampleFormat.SIGNED32,
    }
    copy = file.with_stem(f"{file.stem} é {rate}")
    with wave.open(str(copy), "wb") as out:
        out.setparams((channels, width, rate, 0, "NONE", ""))
        out.writeframes(miniaudio.decode_file(str(file), formats[width], channels, rate).samples.tobytes())
    return copy


def run(files, model):
    return hear.run(Context({"files": files, "model": str(model or "")}))


def test_one_line_for_each_file_whatever_its_format(tmp_path, capsys):
    files = [
        converted(recorded("Seven of hearts.", tmp_path), 44_100, 2, 2),
        converted(recorded("Jack of clubs.", tmp_path), 8_000, 1, 2),
        converted(recorded("Ten of diamonds.", tmp_path), 22_050, 1, 1),
        converted(recorded("Draw.", tmp_path), 96_000, 2, 4),
        recorded("Is the kettle on?", tmp_path),
        saved(hiss(1, 0), tmp_path / "silence.wav"),
    ]
    assert run(files, None) == 0
    assert capsys.readouterr().out.splitlines() == [
        *("7 of hearts", "jack of clubs", "10 of diamonds", "draw"),
        *("not understood", "not understood"),
    ]


def test_a_refused_file_keeps_its_line(tmp_path, capsys):
    (tmp_path / "notes.wav").write_text("not a sound")
    long = saved(hiss(31, 0.1), tmp_path / "long.wav")
    assert (
        run([tmp_path / "absent.wav", tmp_path / "notes.wav", long, recorded("Draw.", tmp_path)], None) == 2
    )
    out, err = capsys.readouterr()
    assert out.splitlines() == ["not understood"] * 3 + ["draw"]
    for line, cause in zip(
        err.splitlines()[:3], ("no file of that name", "WAV file", "too long"), strict=True
    ):
        assert cause in line


def test_an_unsure_result_is_not_printed_as_a_command(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(judgement, "_SURE_OF_CARD", judgement._Bar(99, 99, 99))
    assert run([recorded("Seven of hearts.", tmp_path)], None) == 0
    out, err = capsys.readouterr()
    assert out == "not understood\n"
    assert "7 of hearts?" in err


@pytest.mark.parametrize("folder", ["", "absent"])
def test_a_folder_without_the_model_gets_one_sentence(tmp_path, capsys, folder):
    assert run([recorded("Draw.", tmp_path)] * 2, tmp_path / folder) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert "--model" in err
