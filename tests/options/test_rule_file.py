from random import Random

import pytest

from ce_audio.engine import REGIONAL_GAMES, Rules
from ce_audio.narration.problems import problem_text
from ce_audio.options.problems import BadInput
from ce_audio.options.rule_file import locate_rules, path_for, read_rules, rules_named, title_of, write_rules
from ce_audio.options.settings import Settings
from ce_audio.options.setup import Setup, TableFlags, settings_for
from ce_audio.storage.settings_file import SettingsFile
from tests.engine.random_rules import random_rules

CLEAN = """based-on = "classic"
hand = 6
jokers = 2
keep-drawn = true

[cards]
8 = "plain"
jack = "wild"
"queen of spades" = "draw 5"
joker = "draw 4"

[values]
jack = 20
"""
MEANT = Rules(
    hand=6,
    jokers=2,
    keep_drawn=True,
    cards={"8": "plain", "jack": "wild", "queen of spades": "draw 5", "joker": "draw 4"},
    values={"jack": 20},
)


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "ours.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_rules(tmp_path / "ours.toml")

    return read


def complaint(act, *arguments):
    with pytest.raises(BadInput) as caught:
        act(*arguments)
    return problem_text(caught.value)


FORMS = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "capitals": CLEAN.upper(),
    "title case": CLEAN.title(),
    "no quotes": CLEAN.replace('"', ""),
    "curly quotes": CLEAN.replace('= "', "= \u201c").replace('"\n', "\u201d\n"),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "spaces for dashes": CLEAN.replace("-", " "),
    "underscores": CLEAN.replace("-", "_"),
    "yes": CLEAN.replace("true", "yes"),
    "denied": CLEAN.replace("keep-drawn = true", "no-keep-drawn = false"),
    "quoted numbers": CLEAN.replace("= 6", '= " 6 "'),
    "card codes": CLEAN.replace('"queen of spades"', "QS").replace("joker =", "jk ="),
    "plurals": CLEAN.replace("jack =", "jacks =").replace("joker =", "jokers ="),
    "flag names": CLEAN.replace("based-on", "rules").replace("[cards]", "[card]").replace("values", "value"),
    "wide letters": CLEAN.replace("classic", "\uff43lassic"),
    "comments": CLEAN.replace("\n", "  # Grandma's way\n"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_rule_file_as_people_save_it(read, form):
    assert read(FORMS[form]) == MEANT


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("keep-drawn", "keep-drwan", 'unknown key, "keep-drwan"; the nearest is keep-drawn.'),
        ("classic", "germn", 'not "germn"; the nearest is german.'),
        ("jokers = 2", "jokers = 4", "jokers takes 0 to 3"),
        ("jokers = 2", "jokers = 4", "the nearest is 3."),
        ("jokers = 2", "joker = 2", "the nearest is jokers."),
        ("true", "ture", "keep-drawn takes"),
        ('"wild"', '"wlid"', 'not "wlid"; the nearest is wild.'),
        ("draw 5", "darw 5", "the nearest is draw 5."),
        ("draw 5", "draw 0", "queen of spades can be"),
        ("queen of spades", "quen of spades", "the nearest is queen of spades."),
        ("jack = 20", "jack = lots", "jack takes 0 to 1000"),
        ("[cards]", "[crads]", "the nearest is cards."),
        ("[cards]\n", "", "has 8 outside the sections"),
        ("jack = 20", "hand = 7", "hand inside the section values"),
        ("jack = 20", "jokers = 2", "jokers inside the section values"),
        ("hand = 6", "hand: 6", "line 2 is not valid"),
        ("hand = 6", "hand = 6\nhand = 7", "line 3 repeats"),
        ("hand = 6", "hand = 6\nHand = 7", "gives hand twice"),
        ("jack = 20\n", "jack = 20\njack = 30", "line 14 repeats"),
        ("[values]", "[cards]", "line 12 repeats"),
        ('jack = "wild"', 'jack = "wild"\nJ = "skip"', "jack is given two different meanings"),
        ("hand = 6", 'scoring = "countdown"\nreshuffle = false', "needs reshuffling"),
        (CLEAN, "# Nothing yet", "is empty"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_gets_one_sentence(read, old, new, told):
    sentence = complaint(read, CLEAN.replace(old, new))
    assert told in sentence
    assert sentence.endswith(".")
    assert ". " not in sentence


def test_a_file_may_build_on_a_regional_game(read):
    assert read("based-on = German\n[cards]\n9 = reverse") == REGIONAL_GAMES["german"].with_cards(
        {"9": "reverse"}
    )


def test_saved_rules_are_found_in_any_case_and_a_near_name_is_offered():
    write_rules(path_for("Oma Erna"), MEANT)
    name = locate_rules("OMA  erna")
    assert (rules_named(name), title_of(name)) == (MEANT, "Oma Erna")
    assert complaint(locate_rules, "oma ema").endswith("the nearest is oma-erna.")


@pytest.mark.parametrize("name", ["German", "pesten", "custom", "../up", "a/b", "nul", "x" * 99, ""])
def test_a_name_that_is_taken_or_cannot_name_a_file_is_refused(name):
    assert complaint(path_for, name).startswith("The name")


@pytest.mark.parametrize("seed", range(40))
def test_any_rules_survive_a_rule_file_and_the_settings_file(seed, home):
    rules = random_rules(Random(seed), 3)
    write_rules(path_for("ours"), rules)
    assert rules_named(locate_rules("ours")) == rules

    setup = Setup(rules, ("Sam", "Ana", "Bo"), ("easy", "hard"))
    file = SettingsFile(home / "settings.toml")
    file.save(settings_for(setup))
    saved, faults = file.load()
    assert not faults
    assert TableFlags().setup(Settings().changed(saved)) == setup
