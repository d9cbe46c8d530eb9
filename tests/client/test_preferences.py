import pytest

from ce_audio.folders import settings_path
from ce_audio.storage.settings_file import SettingsFile
from tests.rigs.table import Seat
from tests.rigs.terminal import piped, terminal


def saved():
    values, faults = SettingsFile(settings_path()).load()
    assert not faults
    return values


@pytest.mark.parametrize(
    ("typed", "answer", "values"),
    [
        ("set rate 450", "Rate 450.", {"rate": 450}),
        ("SET Speech Volume to 50%", "Volume 50.", {"volume": 50}),
        ("set cue volume 0", "Cue volume 0.", {"cue-volume": 0}),
        ("set pause wait for enter", "Pause enter.", {"pause": None}),
        ("set pause 1", "Pause 1.", {"pause": 1.0}),
        ("set pause 0,6", "Pause 0.6.", {"pause": 0.6}),
        ("set stereo off", "Stereo off.", {"stereo": False}),
        ("+", "Rate 225.", {"rate": 225}),
        ("slower", "Rate 175.", {"rate": 175}),
        ("m", "Cues off.", {"cues": False}),
        ("sort rank", "Sort rank.", {"sort": "rank"}),
        (
            "set draw until",
            "Draw until. That holds from the next match. Type new to start one.",
            {"draw": "until"},
        ),
        ("set volume 0", 'Volume takes 20 to 100, not "0"; the nearest is 20.', {}),
        ("set verbocity full", 'There is no setting "verbocity"; the nearest is verbosity.', {}),
        ("set rate", "Rate is 200: words a minute. It takes 80 to 900.", {}),
        ("mute speech", "Speech off. Type V and Enter to bring it back.", {}),
    ],
)
def test_set(typed, answer, values):
    assert Seat()(typed) == [answer]
    assert saved() == values


def test_flags_are_not_saved():
    Seat(rate=300, verbosity="full")("set coach on")
    assert saved() == {"coach": True}


def test_table_settings_wait_for_the_next_match():
    you = Seat(terminal=False)
    you("set opponents 1")
    you("set rules switch")
    assert you("rules")[0] == "Classic rules, 4 players."
    you("new")
    you("yes")
    assert you("rules")[0] == "Switch rules, 2 players."


def test_a_preset_drops_earlier_house_rules_and_an_impossible_pair_is_refused():
    you = Seat()
    you("set reshuffle off")
    assert "needs reshuffling" in you("set scoring countdown")[0]
    you("set rules countdown")
    assert saved() == {"reshuffle": None, "rules": "countdown"}


def test_leaving_voice_output_says_the_way_back_aloud():
    you = Seat(rate=900)
    assert you("set output text") == ["Output text. For the game's voice, type V and Enter."]
    assert you.messages[0].aloud
    you("mute speech")
    you("v")
    preferences = you.game.preferences
    assert (preferences.settings.output, preferences.settings.rate, preferences.speech_muted) == (
        "voice",
        300,
        False,
    )
    assert saved() == {"output": "voice"}


@pytest.mark.parametrize(("answer", "output"), [("y", "reader"), ("no", "voice")])
def test_the_first_run_asks_once(card, answer, output):
    with terminal(env=card) as game:
        game.expect("Is a screen reader reading this?")
        game.ready()
        game.send("kc\r")
        game.expect("Is a screen reader reading this?")
        game.send(f"{answer}\r")
        if output == "reader":
            game.expect("braille display?")
            game.send("n\r")
        assert "tutorial" in game.expect("Your turn.")
    assert saved() == {"output": output}
    with terminal(env=card) as game:
        assert game.expect("\n").startswith("Resuming")


def test_piped_input_is_never_asked():
    assert piped().stdout.startswith("Classic rules.\nRound 1.")
    assert not settings_path().exists()
