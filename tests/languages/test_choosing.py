import sys

import pytest

from ce_audio.cli.context import Context
from ce_audio.client.equipment import Launch
from ce_audio.client.preferences import Preferences
from ce_audio.client.vocabulary import COMMANDS
from ce_audio.commands.lexicon import begins_a_code
from ce_audio.console.arrangement import Arrangement
from ce_audio.options import languages
from ce_audio.options.languages import system_language
from tests.languages.pseudo import disguised
from tests.rigs.table import Seat, deal

HANDS = ("kc 4h 3c 8s", "9d 9s 5s")


def test_the_way_back_is_said_in_the_old_language_and_by_its_voice(made_up):
    you = Seat(deal(*HANDS))
    said = you("language Nederlands")
    assert said[:2] == ["To change the language back, press F2.", f"{disguised('Language')} Nederlands."]
    voice = Arrangement(you.client.settings, "voice", True, print, print)
    assert [voice.spoken(message).speech[0].style.language for message in you.messages[:2]] == ["en", made_up]
    assert you.press("language home enter")[1] == "Language English."
    assert Seat().client.settings.language == "en"


def test_each_language_is_heard_in_its_own_voice_and_escape_keeps_the_old_one(made_up):
    you = Seat(deal(*HANDS))
    you("language")
    assert you.press("n") == [f"Nederlands. {disguised('6 of 7.')}"]
    assert you.presenter.settings.language == made_up
    assert you.press("escape")[0].startswith("Your turn.")


@pytest.mark.parametrize("way", ["language nl", "set language dutch", "arrows", "F2"])
def test_it_can_be_chosen_at_the_first_question(made_up, way):
    you = Seat(first_run=True)
    if way in ("arrows", "F2"):
        said = you.press("up enter n enter" if way == "arrows" else "language n enter")
    else:
        said = you(way)
    assert said[-1].startswith(disguised("Welcome to Crazy Eights."))
    assert you(disguised("n"))[0].startswith(disguised("The game will speak."))


def test_repeat_follows_the_change(made_up):
    you = Seat(deal(*HANDS))
    you("kc")
    before = you("repeat")
    you(f"set language {made_up}")
    assert you("repeat") == list(map(disguised, before))


def test_whole_english_words_work_but_not_english_letters(made_up):
    you = Seat(deal(*HANDS), language=made_up)
    assert you("hand") == you(disguised("hand")) == you(disguised("h"))
    for text in ("h", "kc"):
        assert disguised("keyboard layout") in you(text)[0]
    you("king of clubs")
    assert len(you.view.hand) == 3


def test_a_letter_of_another_script_names_the_layout():
    you = Seat(deal(*HANDS))
    assert "keyboard layout" in you("жж")[0]
    assert "keyboard layout" not in you("é z")[0]
    assert "keyboard layout" in you.press("language ж")[0]


def test_accents_values_and_completion_follow_the_language(made_up):
    you = Seat(deal(*HANDS), language=made_up)
    assert you(disguised("ha\u0301nd")) == you("hand")
    you(disguised("set level hard"))
    you(disguised("sort by rank"))
    assert (you.client.settings.level, you.client.settings.sort) == ("hard", "rank")
    assert you.client.completions(disguised("ha")) == [disguised("hand")]
    assert begins_a_code(disguised("k"))
    assert you(disguised("help d")) == [
        disguised("Draw, or D, draws, or passes when nothing is left to draw.")
    ]


def test_what_is_heard_is_english_and_the_player_is_told_so(made_up):
    you = Seat(deal(*HANDS), listen="tap")
    assert you(f"language {made_up}")[1].endswith(disguised("understood only in English."))
    you.hear("kc")
    assert len(you.view.hand) == 3


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems keep the language elsewhere.")
@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "pt_BR.UTF-8"}, "pt"),
        ({"LANG": "de_DE.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "uk_UA.UTF-8", "LANGUAGE": "uk:ru"}, "ru"),
        ({"LANG": "ja_JP.UTF-8"}, "en"),
    ],
)
def test_the_systems_language(monkeypatch, variables, code):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert system_language() == code


def test_a_first_run_follows_the_system_for_good_but_never_through_pipes(monkeypatch):
    def launch(terminal):
        for stream in ("stdin", "stdout"):
            monkeypatch.setattr(getattr(sys, stream), "isatty", lambda: terminal)
        return Context({})

    monkeypatch.setattr(languages, "_preferred", lambda: ["fr-CA"])
    first = launch(terminal=True)
    preferences = Preferences(
        Launch(first.saved, auto_language=first.auto_language), first.settings_file.save, None
    )
    preferences.change({"output": "voice"})
    assert preferences.settings.language == "fr"
    assert [launch(terminal).settings.language for terminal in (True, False)] == ["fr", "en"]


@pytest.mark.parametrize("language", [code for code in languages.LANGUAGES if code != "en"])
@pytest.mark.parametrize("letter", sorted(command.letter for command in COMMANDS if command.letter.isalpha()))
def test_the_letter_of_an_english_command_never_plays_a_card_unasked(language, letter):
    you = Seat(deal("ac jc qc kc 10c 3d", "9d 9s 5s"), language=language)
    you(letter)
    # In a Russian layout, the key of L is that of yes.
    if (language, letter) != ("ru", "l"):
        you(letter)
    assert len(you.view.hand) == 6


def test_such_a_card_is_played_on_a_yes_and_the_cure_for_silence_is_told_aloud():
    you = Seat(deal("jc 3d", "9d 9s 5s"), language="fr", output="reader")
    assert you("v") == ["Jouer valet ? Oui ou non. Pour la commande voix, tape X."]
    assert you.messages[0].aloud
    assert you("oui")[0] == "Tu joues le valet de trèfle."
