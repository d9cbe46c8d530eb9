"""Keys that were pressed in another layout than the player thought."""

import pytest

from ce_audio.client.vocabulary import COMMANDS
from ce_audio.commands.parse import NotUnderstood, parse
from ce_audio.narration.catalogues import speaking
from ce_audio.options.friends import read_code
from tests.rigs.table import Seat, deal


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        *(("en", "в", "d"), ("en", "ЛС", "kc"), ("en", "7р", "7h"), ("en", "рудз", "help")),
        *(("en", "ыуе кфеу 300", "set rate 300"), ("en", "why лс", "why kc"), ("de", "н", "z")),
        *(("ru", "herf", "рука"), ("ru", "rn", "кт"), ("ru", "7,", "7б"), ("ru", "[", "х"), ("ru", "{", "х")),
        *(
            ("fr", "çc", "9c"),
            ("fr", "ç", "9"),
            ("fr", "&àp", "10p"),
            ("fr", "_k t", "8k t"),
            ("fr", "_", "8"),
        ),
        *(("fr", "è de trèfle", "7 de trèfle"), ("fr", "-c", "6c"), ("fr", "c\u0327c", "9c")),
        *(("en", "çh", "9h"), ("en", "hç", "h9"), ("nl", "!h", "8h"), ("en", 'set rate "àà', "set rate 300")),
    ],
)
def test_they_mean_what_they_would_have_typed(language, typed, meant):
    with speaking(language):
        line, wanted = parse(typed, COMMANDS), parse(meant, COMMANDS)
    assert not isinstance(wanted.meaning, NotUnderstood)
    assert (line.meaning, line.suit, line.answer) == (wanted.meaning, wanted.suit, wanted.answer)


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        *(("en", "say привет"), ("en", "set name Маша"), ("fr", "say à demain"), ("ru", "say hello, Ana")),
        *(("fr", "-"), ("fr", "trèfle"), ("pt", "é"), ("en", "_"), ("ru", "draw"), ("ru", "7."), ("ru", "?")),
        # A on QWERTY, and Q on AZERTY.
        ("fr", "ф"),
    ],
)
def test_what_makes_sense_as_it_stands_or_in_two_ways_is_left_alone(language, typed):
    with speaking(language):
        assert parse(typed, COMMANDS).meant == typed


def test_the_letters_that_ask_first_do_so_in_either_layout():
    you = Seat(deal("qc jc 3d", "9d 9s"))
    assert you("й") == Seat(deal("qc jc 3d", "9d 9s"))("q")
    french = Seat(deal("qc jc 3d", "9d 9s"), language="fr")
    assert french("м")[0].startswith("Jouer valet ?")


def test_a_menu_jumps_by_the_key():
    you = Seat(deal("kc 3d", "9d 9s"))
    assert you.press("language т")[0].startswith("Nederlands.")
    assert you.press("'")[0].startswith("Deutsch.")


def test_a_code_can_be_typed_without_shift():
    assert read_code("'_é &è\" çéà") == "482173920"
