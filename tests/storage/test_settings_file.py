import threading

import pytest

from ce_audio.cli.arguments import parse
from ce_audio.cli.context import Context
from ce_audio.options.problems import BadInput
from ce_audio.options.settings import NOTES, SETTINGS, Settings
from ce_audio.storage.settings_file import SettingsFile
from tests.rigs.terminal import piped

CLEAN = '# Mine.\nversion = 1\nrate = 300  # quick\nverbosity = "terse"\ncue-volume = 40\ncoach = true\n'
VALUES = {"rate": 300, "verbosity": "terse", "cue-volume": 40, "coach": True}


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
    assert file.load() == (VALUES, [])
    file.save({"rate": 350, "input": "keys"})
    assert file.load() == (VALUES | {"rate": 350, "input": "keys"}, [])
    assert "# mine." in file.path.read_text().lower()
    assert "350  # quick" in file.path.read_text().lower()


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ('levle = "hard"', 'There is no setting "levle"; the nearest is level.'),
        (
            'level = "hrad"',
            "level takes easy, normal, hard, mouse, frog, duck, squirrel, bear, fox, wolf or owl,"
            ' not "hrad"; the nearest is hard.',
        ),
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
    ("line", "values"),
    [
        ("relay = club.example.org", {"relay": "ws://club.example.org:4000/v1"}),
        ("relay = wss://club.example.org/v1  # ours", {"relay": "wss://club.example.org/v1"}),
        ("name = D'Arcy", {"name": "D'Arcy"}),
        ("name = \u201cAna #1\u201d", {"name": "Ana #1"}),
        (r"model = C:\Users\sam", {"model": r"C:\Users\sam"}),
        ("target = 1_000", {"target": 1000}),
        ("rate = 300", {}),
        ("paste-guard = false", {}),
        ("Paste = off", {}),
    ],
)
def test_a_line_that_is_plain_to_a_person_needs_no_word(file, line, values):
    file.path.write_text(f"{line}\n{CLEAN}", encoding="utf-8")
    assert file.load() == (VALUES | values, [])


@pytest.mark.parametrize(
    "line",
    [
        b"rate 300",
        b'name = "Sam',
        b"[sound]",
        b"name = Jos\xe9",
        b"gap =",
        b"version = one",
        b"a = " + b"[" * 999,
    ],
    ids=lambda line: str(line[:12]),
)
def test_a_bad_line_costs_no_other_and_outlives_a_save(file, line):
    file.path.write_bytes(line + b"\n" + CLEAN.encode())
    file.save({"volume": 50})
    values, faults = file.load()
    assert (values, len(faults)) == (VALUES | {"volume": 50}, 1)
    assert file.path.read_bytes().splitlines()[0] == line


def test_a_bad_line_is_named(file):
    file.path.write_text(CLEAN + "gap 300")
    assert piped().stdout.startswith(
        'Line 7 of the settings file cannot be read, and is ignored: "gap 300".\n'
    )


@pytest.mark.parametrize("name", ['A "B" #1', "A\\B", "\u201cA\u201d", "\u0416\U0001f600"])
def test_any_name_survives_a_save(file, name):
    file.save({"name": name})
    assert file.load() == ({"name": name}, [])


def test_the_settings_of_a_newer_release_still_hold(file):
    file.path.write_text('version = 99\noutput = "reader"\nnovelty = 1\n')
    values, faults = file.load()
    assert (values, len(faults)) == ({"output": "reader"}, 1)


def relay_in_use(file):
    return Context({}).relay(Settings().changed(file.load()[0]))


@pytest.mark.parametrize(
    "text",
    [
        b'relay = "club.example.org',
        b"relay = http://club.example.org",
        b"relay =",
        b'relay = ""',
        b"relay club.example.org",
        b"realy = club.example.org",
        b"meet = ws://club.example.org",
        b"server = ",
        b"sevrer = club.example.org",
        b"club = https://club.example.org",
        b"relay = default\nrelay = club.example.org",
        "relay = club.example.org".encode("utf-16"),
        b"relay = club.example.org\n" + b"#" * 70_000,
    ],
    ids=lambda text: str(text[:30]),
)
def test_a_relay_that_cannot_be_read_is_never_the_public_one(file, monkeypatch, text):
    monkeypatch.delenv("CE_AUDIO_RELAY", raising=False)
    file.path.write_bytes(text)
    with pytest.raises(BadInput, match="RELAY_UNREADABLE"):
        relay_in_use(file)


@pytest.mark.parametrize("chosen", ["", "ws://club:4000/v1"])
@pytest.mark.parametrize("line", ['relay = "club', "realy = club"])
def test_setting_the_relay_ends_the_doubt(file, monkeypatch, line, chosen):
    monkeypatch.delenv("CE_AUDIO_RELAY", raising=False)
    file.path.write_text(line)
    file.save({"relay": chosen})
    assert relay_in_use(file) == chosen


def test_a_relay_flag_or_variable_that_cannot_be_read_is_refused(file, monkeypatch):
    for given in ("", " ", "http://club", "9" * 250):
        with pytest.raises(BadInput, match="NOT_A_RELAY"):
            parse(["host", "--relay", given])
    monkeypatch.setenv("CE_AUDIO_RELAY", "club example")
    with pytest.raises(BadInput, match="NOT_A_RELAY"):
        relay_in_use(file)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("version = 99\nrate = 300\n", "newer release"), ("#" * 70_000, "larger than")],
    ids=["newer", "large"],
)
def test_a_file_that_cannot_be_understood_is_never_written(file, text, cause):
    file.path.write_text(text)
    done = piped(typed="set rate 250\nset rate 260\n")
    assert cause in done.stdout.splitlines()[0]
    assert done.stdout.count("for this run only") == 1
    assert done.stdout.endswith("Rate 260.\n")
    assert file.path.read_text() == text


def test_every_value_survives_a_save(file):
    stored = {name: kind for name, kind in (SETTINGS | NOTES).items() if name != "pace"}
    assert set(stored) == {name.replace("_", "-") for name in vars(Settings())}
    for name, kind in stored.items():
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
