import re

import pytest

from ce_audio.folders import settings_path
from ce_audio.narration.message import MEANINGS, Cue
from ce_audio.options.settings import OTHER_NAMES, PLAY_SETTINGS, SETTINGS, SOUND_SETTINGS
from ce_audio.storage.settings_file import SettingsFile
from tests.rigs.table import Seat, deal


def saved():
    return SettingsFile(settings_path()).load()[0]


def in_menu(*labels, **flags):
    you = Seat(**flags)
    you("o")
    if labels:
        you.choose(*labels)
    return you


def test_each_key_appends_one_line_with_name_value_and_place():
    you = in_menu("New match")
    assert you.press("down down") == ["Level, normal. 3 of 6."]
    assert you.press("right") == ["Level, hard. 3 of 6."]
    assert you.press("left left left") == ["That is the limit."]
    assert you.press("o") == you.press("4") == ["Opponents, 3. 4 of 6."]
    assert you.press("end down") == ["No more. Names and levels. 6 of 6."]
    assert you.press("z") == ["Nothing here begins with that. Escape goes back."]
    assert you.press("escape") == [f"Menu. New match. 2 of {_size(you)}."]
    assert you.press("escape") == you.opening[-1:]


def _size(you):
    return int(re.search(r"of (\d+)", you.press("space")[0])[1])


def test_in_a_list_of_numbers_a_digit_is_the_number():
    you = in_menu("New match", "Opponents")
    assert you.press("2") == ["Opponents, 2. 3 of 11."]
    you = in_menu("Settings", "Wording", "Width")
    assert you.press("2 4")[0].startswith("Width, 24.")


def test_up_and_down_go_round_to_the_menu_and_escape_drops_a_question_of_which_card():
    you = Seat(deal("7h 7s", "2d"))
    assert you.press("right up") == you.press("down down down") == ["Menu."]
    assert you("7")[0].startswith("Which")
    assert you.press("escape") == ["Cancelled.", you.opening[-1]]


def test_rules_saved_in_the_menu_go_by_their_name():
    you = in_menu("New match", "Rules", "House rules", "Playing cards", "Queens skip")
    you.press("escape escape")
    you.choose("Save")
    you("Our game")
    assert you.press("escape") == ["New match. Rules, Our game. 2 of 6."]


def test_through_a_pipe_it_numbers_the_items_and_reads_a_number_or_back():
    you = Seat(terminal=False)
    said = you("menu")
    assert (said[:3], said[-1]) == (["Menu.", "1. Rematch.", "2. New match."], "Type a number, or back.")
    assert "3. Level, normal." in you("2")
    assert you("kc") == you("7") == ["Type a number from 1 to 6, or back."]
    assert you("3")[1:4] == ["1. Easy.", "2. Normal.", "3. Hard."]
    assert you("1")[0] == "Level, easy."
    assert you("4") == ["Opponents. Type it, or back."]
    assert "0 to 9" in you("12")[0]
    assert you("1")[0] == "Opponents, 1."
    you("back")
    assert you("back") == you.opening[-1:]
    assert (saved()["level"], saved()["opponents"]) == ("easy", 1)


def test_a_table_is_set_up_seat_by_seat_and_remembered():
    you = in_menu("New match", "People", "People at this keyboard, 2", counted=True)
    you.choose("Opponents", "Opponents, 2", "Names and levels", "Person 1")
    you("Sam")
    you.choose("Person 2")
    assert "repeated" in you("sam")[0]
    you("Ana")
    you.choose("Opponent 2", "Level", "Hard", "Name")
    you("Robot")
    you.press("escape escape")
    you.choose("Rules", "Game", "Switch")
    you.press("escape")
    you.choose("Start")
    assert you("y")[0] == "Switch rules."
    table = you.viewpoint.setup
    assert (table.names, table.levels) == (("Sam", "Ana", "West", "Robot"), ("normal", "hard"))
    you.leave()
    assert Seat(counted=True, new=True).viewpoint.setup == table


def test_a_rematch_is_at_the_resumed_table_unless_a_setting_has_changed_since():
    first = Seat(counted=True, humans=2, opponents=0, names=("Sam", "Ana"), rules="switch")
    first.leave()
    you = Seat(counted=True)
    you("new")
    you("y")
    assert you.viewpoint.setup == first.viewpoint.setup
    you("set target 50")
    you.leave()
    you = Seat(counted=True)
    you("new")
    you("y")
    assert (you.viewpoint.setup.names, you.view.rules.powers, you.view.rules.target) == (
        ("Sam", "Ana"),
        True,
        50,
    )


def test_an_impossible_table_is_refused_when_it_is_set():
    you = Seat()
    assert "cannot be dealt" in you("set hand 30")[0]
    assert saved() == {}


@pytest.mark.parametrize("way", ["command", "menu"])
def test_a_match_left_by_new_can_be_taken_up_again(way):
    you = Seat(counted=True)
    you.move()
    view = you.view
    you("new")
    you("y")
    other = you.view
    you("o" if way == "menu" else "t")
    said = you.choose("Past matches", "Match 1", "Take it up") if way == "menu" else you("resume")
    assert (said[0].startswith("Resuming round 1"), you.view) == (True, view)
    you("resume")
    assert you.view == other


def test_a_voice_or_a_rate_is_heard_on_focus_and_kept_only_by_enter():
    you = in_menu("Settings", "Speech and sound", "Voice")
    assert you.press("down down") == ["English (Scotland). 3 of 4."]
    assert (you.presenter.settings.voice, you.messages[0].aloud) == ("English (Scotland)", True)
    you.press("escape")
    assert (you.presenter.settings.voice, saved()) == ("", {})
    you.choose("Rate")
    assert you.press("down")[0].startswith("Rate, 225.")
    assert you.presenter.settings.rate == 225
    assert you.press("enter")[0].startswith("Rate, 225.")
    assert saved() == {"rate": 225}


@pytest.mark.parametrize(("group", "names"), [("Speech", SOUND_SETTINGS), ("Wording", PLAY_SETTINGS)])
def test_every_setting_opens_and_is_left_by_escape(group, names):
    you = in_menu("Settings", group)
    depth = len(you.game.dialogs)
    assert _size(you) == len(names)
    for _ in names:
        assert you.press("enter")
        assert Cue.REFUSAL not in you.messages[0].cues
        if len(you.game.dialogs) > depth:
            you.press("escape")
        you.press("down")
    assert len(you.game.dialogs) == depth


def test_choosing_an_output_that_falls_silent_says_the_way_back_and_leaves_the_menus():
    you = in_menu("Settings", "Speech and sound", "Output", "Reader")
    assert you.messages[0].text == "Output reader. For the game's voice, type V and Enter."
    assert (you.messages[0].aloud, you.game.dialogs) == (True, [])


def test_setting_the_output_tries_it_again():
    you = Seat(output="bridge")
    you("set output bridge")
    assert you.computer.asked == ["try again"]


@pytest.mark.parametrize("command", ["help commands", "help settings", "help keys", "rules", "sounds"])
def test_a_long_answer_is_a_list_on_a_terminal_and_whole_through_a_pipe(command):
    lines = Seat(terminal=False)(command)
    you = Seat()
    assert len(you(command)) == 2
    assert _size(you) == len(lines) > 5


def test_each_cue_sounds_with_its_meaning():
    you = Seat()
    you("sounds")
    for cue, meaning in list(MEANINGS.items())[1:]:
        assert you.press("down")[0].startswith(meaning())
        assert you.messages[0].cues == (cue,)


def test_a_menu_can_be_used_by_voice():
    you = Seat()
    you.hear("menu")
    assert you.hear("next")[0].startswith("New match")
    assert you.hear("yes") == ["New match. Start. 1 of 6."]
    assert you.hear("back")[0].startswith("Menu.")


@pytest.mark.parametrize("name", [*SETTINGS, *OTHER_NAMES])
def test_help_knows_every_setting_by_the_words_that_people_use(name):
    you = Seat(terminal=False)
    you(f"help {name.replace('-', ' ')}")
    assert Cue.REFUSAL not in you.messages[0].cues


@pytest.mark.parametrize("command", ["set listen tap", "listen"])
def test_listening_through_a_pipe_is_answered(command):
    assert "needs a terminal" in Seat(terminal=False)(command)[0]


def test_the_doctor_and_the_tutorial_come_back_to_the_match():
    you = Seat(counted=True)
    lap = you.move()
    assert you("doctor")[1:] == ["All is well.", lap[-1]]
    assert "Lesson 1 of 9." in you("tutorial")
    assert you("reset") == ["That would touch your real matches, so it is not done in the tutorial."]
    assert you("set rate 250") == ["Rate 250. That change is saved, and lasts after the tutorial."]
    assert you("x") == ["Resuming round 1, classic rules. Type R for the last moves.", lap[-1]]
    assert (you("r"), you.client.over) == (lap, False)


def test_the_tutorial_can_be_done_with_the_arrows():
    you = Seat()
    you("o")
    you.choose("Tutorial")
    steps = ["up", "down", "down down", "down down down", "down", "down down down enter down", "up"]
    for number, keys in enumerate(steps, 1):
        said = you.press(f"{keys} enter")
        assert f"Lesson {number + 1} of 9." in said or number == 7
    assert "Lesson 9 of 9." in you.press("enter enter")
    assert you.press("up up enter")[1:] == you.opening[-1:]


@pytest.mark.parametrize(
    ("reader", "keys", "values"),
    [
        (None, "down enter down enter", {"output": "reader", "braille-display": True}),
        (None, "down down enter", {"output": "voice"}),
        ("NVDA", "down enter down down enter", {"output": "reader"}),
        ("JAWS", "down enter down down enter", {"output": "bridge"}),
    ],
)
def test_the_first_run_offers_a_running_reader_and_asks_about_braille(reader, keys, values):
    you = Seat(first_run=True, reader=reader)
    assert (f"{reader} is running" in you.opening[0]) == bool(reader)
    assert you.client.settings.output == (values["output"] if reader else "voice")
    assert you.press(keys)[-1].startswith("Your turn.")
    assert saved() == values


def test_up_and_down_choose_a_suit_and_the_page_keys_jump_by_suit():
    you = Seat(deal("3c kc 4d 7h qh 8s", "2d"), sort="rank")
    heard = [you.press(key)[0].split(",")[0] for key in ["page_down"] * 5 + ["page_up"]]
    wild = "Wild 8 of spades"
    assert heard == ["3 of clubs", "4 of diamonds", "7 of hearts", wild, f"No more. {wild}", "7 of hearts"]
    you.press("end enter")
    assert you.press("down down") == ["Hearts, 2 cards held."]
    assert you.press("up") == ["Clubs, 2 cards held."]
    assert you.press("down enter")[0] == "You play wild 8 of spades and name hearts."


def test_in_a_replay_a_card_says_whether_it_fitted_and_tab_finds_those_that_did():
    you = Seat(deal("3d kc 4h", "2s 9s"), counted=True)
    you("replay 1")
    assert (you.press("end home tab"), you.press("right")) == (
        ["King of clubs, playable."],
        ["3 of diamonds, does not fit."],
    )
    assert not any(item.enabled for item in you.client.screen.items if item.card)


def test_in_the_list_of_languages_every_key_answers_in_the_one_moved_to():
    assert Seat(verbosity="terse").press("language down left") == ["Tecla sin uso."]


def test_a_command_typed_in_a_menu_never_chooses_whatever_had_the_focus():
    you = Seat(deal("kc 3d", "9d 9s"))
    you("menu")
    assert you.press("z enter")[-1].startswith("Rematch.")
    assert you.client.screen.id == "main"
    you.press("x enter")
    assert you.client.over
