import re

import pytest

from ce_audio.cli import main
from ce_audio.options.languages import LANGUAGES
from ce_audio.options.settings import SETTINGS
from tests.rigs.tour import TABLES, Tour

NAMES = {"sam", "ana", "pygame", "simpleaudio", "json", *LANGUAGES}
NAMES |= {names.own_name.casefold() for names in LANGUAGES.values()}


def unmarked(lines, allowed=()):
    latin = re.compile(r"[a-zà-ÿ]+")
    return [line for line in lines if {*latin.findall(line.casefold())} - {*NAMES, *allowed}]


@pytest.mark.parametrize("verbosity", ["terse", "normal", "full", "braille"])
def test_matches(made_up, verbosity):
    tour = Tour(made_up, verbosity)
    for flags in TABLES:
        tour.match(flags)
    tour.history()
    assert len(tour.said) > 200
    assert unmarked(tour.said) == []


@pytest.mark.parametrize("part", ["refusals", "help", "menus", "tutorial"])
def test_the_rest_of_the_game(made_up, part):
    tour = Tour(made_up)
    getattr(tour, part)()
    assert len(tour.said) > 30
    assert unmarked(tour.said) == []


@pytest.mark.parametrize(
    "words",
    [
        *(f"{name} --help" for name in ("", "tutorial", "stats", "replay", "doctor", "simulate", "hear")),
        *("stats --detail", "replay", "replay 7", "--rate 1", "--0", "0", "--seed"),
        "simulate --matches 2 --jobs 1 --players easy,normal",
    ],
)
def test_the_subcommands(made_up, capsys, monkeypatch, words):
    monkeypatch.setattr(main.signal, "signal", lambda *_: None)
    monkeypatch.setattr(main, "_prepare_streams", lambda: None)
    monkeypatch.setattr("ce_audio.storage.fault_log.start_log", lambda _: None)
    try:
        main.main([*words.split(), "--language", made_up])
    except SystemExit:
        assert "--help" in words
    said = "".join(capsys.readouterr())
    assert said
    # Flags, subcommands and the values of flags are English in every language.
    lines = re.sub(r"ce-audio( [a-z]+)?|--[a-z-]+|^[a-z]+:", "", said, flags=re.MULTILINE).splitlines()
    values = {word for kind in SETTINGS.values() for word in kind.words} if "--help" in words else ()
    assert unmarked(lines, {*values, *(("easy", "normal") if "--players" in words else ())}) == []
