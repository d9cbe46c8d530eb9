import threading

import pytest

from ce_audio.options.settings import SETTINGS, Settings
from ce_audio.storage.settings_file import SettingsFile
from tests.rigs.terminal import piped

CLEAN = '# Mine.\nversion = 1\nrate = 300  # quick\nverbosity = "terse"\ncue-volume = 40\ncoach = true\n'


@pytest.fixture
def file(home):
    home.mkdir()
    return SettingsFile(home / "settings.toml")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.upper(),
        CLEAN.title(),
        CLEAN.replace('"terse"', "terse").replace("true", "on"),
        CLEAN.replace("cue-volume", "cue_volume").replace("300", '" 300 "').replace("true", '"on"'),
        CLEAN.replace("version = 1\n", "").rstrip(),
    ],
)
def test_a_file_as_people_save_it_is_read_and_edited(file, text):
    file.path.write_bytes(text.encode())
    values = {"rate": 300, "verbosity": "terse", "cue-volume": 40, "coach": True}
    assert file.load() == (values, [])
    file.save({"rate": 350, "input": "keys"})
    assert file.load() == (values | {"rate": 350, "input": "keys"}, [])
    assert "# mine." in file.path.read_text().lower()
    assert "350  # quick" in file.path.read_text().lower()


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ('levle = "hard"', 'There is no setting "levle"; the nearest is level.'),
        ('level = "hrad"', 'level takes easy, normal or hard, not "hrad"; the nearest is hard.'),
        ("volume = 0", 'volume takes 20 to 100, not "0"; the nearest is 20.'),
        ("width = [1]", 'width takes 20 to 200, not "[1]".'),
        ("RATE = 310", "rate is given twice; the first is in use."),
    ],
)
def test_a_fault_is_named_and_the_rest_still_holds(file, line, sentence):
    file.path.write_text(CLEAN + line)
    done = piped("--seed", 1)
    assert done.stdout.startswith(f"In the settings file: {sentence}\nClassic rules.\nRound 1. You lead. ")
    assert "The starter is" not in done.stdout
    assert file.path.read_text() == CLEAN + line


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version = 99\nrate = 300\n", "newer release"),
        ("rate 300\n", "line 1"),
        ("a = " + "[" * 999, "nested"),
    ],
    ids=["newer", "not TOML", "nested"],
)
def test_a_file_that_cannot_be_understood_is_never_written(file, text, cause):
    file.path.write_text(text)
    done = piped(typed="set rate 250\nset rate 260\n")
    assert cause in done.stdout.splitlines()[0]
    assert done.stdout.count("for this run only") == 1
    assert done.stdout.endswith("Rate 260.\n")
    assert file.path.read_text() == text


def test_every_value_survives_a_save(file):
    assert set(SETTINGS) == {name.replace("_", "-") for name in vars(Settings())}
    for name, kind in SETTINGS.items():
        for value in (*kind.words.values(), *(kind.bounds or ())):
            file.path.unlink(missing_ok=True)
            file.save({name: Settings().get(name)})
            file.save({name: value})
            # Four hands of 99 cards cannot be dealt.
            assert Settings().changed(file.load()[0]).get(name) == value or (name, value) == ("hand", 99)


def test_two_games_saving_at_once_keep_both_changes(file):
    def change(name):
        for value in range(81, 101):
            file.save({name: value})

    threads = [threading.Thread(target=change, args=(name,)) for name in ("rate", "volume")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert file.load() == ({"rate": 100, "volume": 100}, [])
