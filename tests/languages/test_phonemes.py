"""What espeak-ng makes of the printed lines. NVDA and Orca speak with it too."""

import re
import subprocess

import pytest

from ce_audio.audio.style import Style, utterances
from ce_audio.narration import nouns
from ce_audio.narration.catalogues import speaking
from ce_audio.narration.wording import computer_name
from ce_audio.options.languages import LANGUAGES
from scripts.catalogues import files
from scripts.catalogues.entries import entries
from scripts.catalogues.typed import letters_named

pytestmark = pytest.mark.system
BETWEEN = "987"
# Stress and length, and what only a neighbouring sound decides.
SAME_TO_THE_EAR = str.maketrans("βðz", "bds", "ˈˌː")


def phonemes(language, *texts):
    """The words of each text."""
    command = ["espeak-ng", "-q", "--ipa", "-v", {"pt": "pt-br"}.get(language, language)]
    given = "".join(f"{BETWEEN}\n\n{text}\n\n" for text in texts)
    spoken = subprocess.run(command, input=given, capture_output=True, encoding="utf-8", check=True).stdout
    between = spoken.strip().splitlines()[0]
    return [part.translate(SAME_TO_THE_EAR).split() for part in spoken.split(between)[1:]]


@pytest.mark.parametrize(
    ("language", "noun", "count", "right"),
    [
        ("pt", nouns.cards_counted, 2, "duas cartas"),
        ("pt", nouns.cards_counted, 22, "vinte e duas cartas"),
        ("pt", nouns.turns_counted, 1, "uma vez"),
        ("pt", nouns.points_counted, 2, "dois pontos"),
        ("es", nouns.cards_counted, 21, "veintiuna cartas"),
        ("es", nouns.cards_counted, 31, "treinta y una cartas"),
        ("es", nouns.points_counted, 21, "veintiún puntos"),
        ("fr", nouns.cards_counted, 21, "vingt-et-une cartes"),
        ("fr", nouns.cards_counted, 31, "trente-et-une cartes"),
        ("de", nouns.cards_counted, 1, "eine Karte"),
        ("ru", nouns.cards_counted, 1, "одна карта"),
        ("ru", nouns.cards_counted, 2, "две карты"),
        ("ru", nouns.cards_counted, 21, "двадцать одна карта"),
        ("ru", nouns.points_counted, 1, "одно очко"),
    ],
)
def test_a_number_agrees_with_its_noun(language, noun, count, right):
    with speaking(language):
        said, wanted = phonemes(language, noun(count), right)
    assert said == wanted


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_key_is_heard_as_a_letter_and_not_as_a_word(language):
    translations, found = files.read(language), set()
    with speaking(language):
        for entry in entries():
            text = re.sub(r"\{.*?\}", "5", translations.get(entry.key, [entry.english])[-1])
            for letter in set().union(*letters_named(entry.english).values()):
                uses = list(re.finditer(rf"(\w*\W+|^){letter}(?![\w'’])(?=(\W*\w*))", text))
                # One that begins a sentence, and comes again, is a word.
                keys = [use for use in uses if not re.search(r"^$|\. $", use[1])] or uses
                found |= {(letter, use[0] + use[2]) for use in keys}
    letters, places = zip(*sorted(found), strict=True)
    heard = zip(places, phonemes(language, *letters), phonemes(language, *places), strict=True)
    assert len(places) > 40
    misread = {
        place: words for place, (name, *_), words in heard if not any(w.startswith(name) for w in words)
    }
    assert not misread, str(misread)


def test_the_french_seat_is_not_heard_as_the_verb():
    with speaking("fr"):
        (said,) = utterances(f"{computer_name('East')} joue.", Style("", 200, 100, language="fr"))
    assert phonemes("fr", said.text)[0][0] == "ɛst"
