import re
from collections import Counter
from pathlib import Path

import pytest

from ce_audio import narration
from ce_audio.options.languages import LANGUAGES
from ce_audio.options.numerals import FORMS, numeral
from scripts import translations
from scripts.catalogues import files, typed
from tests.languages import pseudo
from tests.rigs.terminal import piped
from tests.rigs.tour import TABLES, Tour


def words(texts):
    return {word for text in texts for word in re.findall(r"[^\W\d_]{2,}", text.casefold())}


@pytest.mark.parametrize("language", translations.TRANSLATED)
def test_nothing_is_missing_stale_malformed_or_colliding(language):
    assert translations.check(language)[:20] == []


def test_nothing_collides_in_english():
    assert list(typed.collisions()) == []


@pytest.mark.parametrize("language", translations.TRANSLATED)
def test_a_match_leaves_no_english(language):
    tour = Tour(language)
    tour.match(TABLES[1])
    own = words(re.sub(r"\{.*?\}", " ", form) for forms in files.read(language).values() for form in forms)
    own |= words(numeral(number, language, form) for number in range(200) for form in FORMS.get(language, ()))
    # A card's code is made of its letters, and a compound such as hartenaas of its words.
    left = {word for word in words(tour.said) - own if len(word) > 2}
    assert {word for word in left if not any({word[:n], word[n:]} <= own for n in range(len(word)))} == set()
    assert not words(tour.said) & {"the", "your", "you", "with", "plays", "draws", "cards", "turn"}


@pytest.mark.parametrize("language", ["es", "ru"])
def test_the_command_line_speaks_the_language(language):
    assert LANGUAGES[language].own_name in piped("--language", language, typed="set language\n").stdout
    assert piped("stats", "--help", "--language", language).stdout != piped("stats", "--help").stdout


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("Your turn. {need}", None, "missing"),
        ("Your turn. {need}", "Go. {needs}", "placeholders"),
        ("Your turn. {need}", "Go.", "placeholders"),
        ("Your turn. {need}", "Go. {need", "braces"),
        ("Your turn. {need}", "Go. {need:acc}", "nothing has the form"),
        ("Your turn. {need}", "Go. {Need}|acc", "another form"),
        ("{count} card", ("one", "several"), "placeholders"),
        ("{count} card", ("{count} one",), "plural forms"),
        ("The voice is {voice}. Type set voice and a number.", "{voice}. set voice.", "call the setting"),
        ("draw", pseudo.disguised("hand"), "means the command draw and the command hand"),
        ("draw", "hearts", "means hearts and the command draw"),
        ("d", pseudo.disguised("k"), "begins a card"),
        ("C", pseudo.disguised("H"), "two suits"),
        ("hard", pseudo.disguised("easy"), "another of its values"),
        ("D draws.", "Z draws.", "must name the letter"),
        ("Or type next.", "Or type onward.", "must name the command"),
    ],
)
def test_the_check_finds_each_kind_of_fault(english, translation, fault):
    broken = pseudo.translations()
    for key in [key for key in broken if key[1] == english]:
        del broken[key]
        if translation:
            broken[key] = translation if isinstance(translation, tuple) else (translation,)
    assert any(fault in found for _, found in translations.problems(pseudo.STANDS_IN_FOR, broken))


def test_a_count_must_say_how_it_agrees_with_its_noun():
    catalogue = files.read("pt") | {("", "{count} card", "{count} cards"): ("uma carta", "{count} cartas")}
    assert [fault for _, fault in translations.problems("pt", catalogue)] == [
        "malformed: count needs a form, one of m, f, alone"
    ]


def test_the_check_passes_a_sound_catalogue_and_finds_a_stale_entry():
    sound = pseudo.translations() | {("", "{count} card", "{count} cards"): ("one|acc=it", "{count} many")}
    sound["", "Gone for good.", ""] = ("Gone.",)
    found = translations.problems(pseudo.STANDS_IN_FOR, sound)
    assert found == [(None, "stale: the source no longer has 'Gone for good.'")]


def test_no_sentence_is_hidden_by_a_later_one_of_the_same_name():
    for path in Path(narration.__file__).parent.glob("*.py"):
        names = re.findall(r"^(\w+) = ", path.read_text(encoding="utf-8"), re.MULTILINE)
        assert [name for name, times in Counter(names).items() if times > 1] == [], path.name
