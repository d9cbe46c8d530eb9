from datetime import date

import pytest

from ce_audio.narration.catalogues import speaking
from ce_audio.narration.nouns import date_name
from ce_audio.options.numerals import numeral
from tests.rigs.table import Seat, deal

HANDS = ("kc 4h 3c 8s qd", "9d 9s")


@pytest.mark.parametrize(
    ("language", "in_words", "in_braille"),
    [("pt", "Cartas: Norte duas.", "faltam 2"), ("ru", "Карты: Север две.", "2 карты")],
)
def test_numbers_are_written_out_except_in_braille(language, in_words, in_braille):
    you = Seat(deal(*HANDS), language=language)
    assert you.opening[-1].endswith(in_words)
    you("set verbosity braille")
    assert in_braille in you("repeat")[-1]


def test_a_number_that_is_read_rightly_stays_in_digits():
    assert "5 cartas" in Seat(deal(*HANDS), language="pt")("hand")[0]


def test_russian_inflects_a_computers_name_and_not_a_persons():
    you = Seat(deal("kc", "9d 9s"), language="ru")
    you("king of clubs")
    assert "У Севера осталось: девятка бубён, девятка пик." in you("hand")
    two = Seat(deal(*HANDS), language="ru", humans=2, opponents=0, names=("Sam", "Ana"))
    assert two("hand")[0].startswith("У игрока Sam ")


@pytest.mark.parametrize(
    ("language", "word", "suit"),
    [
        *(("es", "oros", "DIAMONDS"), ("es", "copas", "HEARTS"), ("es", "espadas", "SPADES")),
        *(("es", "bastos", "CLUBS"), ("de", "r", "DIAMONDS"), ("de", "c", "DIAMONDS"), ("de", "k", "CLUBS")),
    ],
)
def test_a_suit_is_named_as_its_players_name_it(language, word, suit):
    you = Seat(deal("8s 4h", "9d", stock="2c 2d 2h 2s"), language=language, humans=2, opponents=0)
    you("8"), you(word)
    assert you.view.suit.name == suit


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("ajustar velocidad 5", 'Velocidad admite de 80 a 900, pero no "5"; lo más parecido es 80.'),
        ("ajustar velosidad 300", "lo más parecido es velocidad."),
        ("set verbosty terse", "lo más parecido es detalle."),
        ("ajustar nivel dificl", "lo más parecido es difícil."),
        ("set level hadr", "lo más parecido es difícil."),
        ("difícil", "ajustar nivel difícil"),
        ("velocidad 300", "ajustar velocidad 300"),
        ("set card jack=zzz", "Una jota "),
        ("set rules zzz", "clásicas"),
        ("ajustar pausa 0,4", "0,4."),
        ("set card jota roja=comodín", "una jota roja: comodín"),
        ("set card jota", "jota=comodín"),
    ],
)
def test_refusals_and_suggestions_use_the_players_words(typed, told):
    assert told in Seat(deal(*HANDS), language="es")(typed)[0]


def test_a_setting_is_completed_in_the_players_words():
    you = Seat(deal(*HANDS), language="es")
    assert you.client.completions("ajustar veloc") == ["ajustar velocidad"]


@pytest.mark.parametrize(
    ("language", "day", "said"),
    [("ru", 3, "третье марта"), ("de", 30, "dreißigster März"), ("fr", 1, "1er mars"), ("fr", 2, "2 mars")],
)
def test_a_date_is_said_as_a_date(language, day, said):
    with speaking(language):
        assert date_name(date(2027, 3, day)) == f"{said} 2027"


def test_russian_numbers_keep_their_dots():
    assert [numeral(number, "ru", "m_gen") for number in (3, 24)] == ["трёх", "двадцати четырёх"]


def test_a_switch_takes_the_words_that_people_type():
    you = Seat(deal(*HANDS), language="ru")
    you("set stereo выкл")
    assert you.client.settings.stereo is False
