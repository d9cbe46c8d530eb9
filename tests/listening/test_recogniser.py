from pathlib import Path

import numpy as np
import pytest

from ce_audio.engine import DECK
from ce_audio.listening import recording
from ce_audio.listening.basics import RATE, Heard
from ce_audio.listening.endpoint import trim
from ce_audio.listening.recogniser import Recogniser, judge
from ce_audio.listening.search import Ranking
from tests.listening.voices import hiss, spoken

pytestmark = pytest.mark.system


@pytest.fixture(scope="module")
def hear():
    recogniser = Recogniser.load(None, print)
    return lambda sound: (
        None if (speech := trim(np.pad(sound, RATE))) is None else recogniser.recognise(speech)
    )


def test_every_rank_and_suit_is_heard(hear, tmp_path):
    questions = 0
    for card in DECK[::4]:
        rank, suit = card.rank.name.lower(), card.suit.name.lower()
        typed = f"{card.rank.code if card.rank.code.isdigit() else rank} of {suit}"
        heard = hear(spoken(f"{rank} of {suit}.", tmp_path))
        assert heard.command == typed
        questions += not heard.sure
    assert questions <= 1


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("Wild eight of spades, hearts.", "8 of spades hearts"),
        ("Last card, play the seven of hearts.", "7 of hearts last"),
        ("Diamonds.", "diamonds"),
        ("Draw.", "draw"),
        ("What can I play?", "playable"),
        ("Yes.", "yes"),
        ("No.", "no"),
    ],
)
def test_other_commands_are_heard(hear, tmp_path, text, command):
    assert hear(spoken(text, tmp_path)) == Heard(command, sure=True)


def test_a_faint_or_noisy_command_is_heard(hear, tmp_path):
    speech = spoken("Seven of diamonds.", tmp_path)
    noisy = speech + hiss(5, speech.std() / 5)[: len(speech)]
    assert hear(speech / 50) == hear(noisy) == Heard("7 of diamonds", sure=True)


@pytest.mark.parametrize(
    "text",
    ["Is the kettle on?", "I wish I had the seven of hearts.", "Draw the curtains.", "Eleven of cups."],
)
def test_talk_is_not_obeyed(hear, tmp_path, text):
    assert not hear(spoken(text, tmp_path)).sure


def test_the_games_cues_are_mere_noise(hear):
    cues = list((Path(__file__).parents[2] / "ce_audio" / "sounds").glob("*.wav"))
    assert cues
    assert [cue.stem for cue in cues if hear(recording.read(cue))] == []


@pytest.mark.parametrize(
    ("commands", "heard"),
    [
        ([("ace of clubs", 6), ("8 of clubs", 1)], Heard("ace of clubs", sure=True)),
        ([("ace of clubs", 6), ("8 of clubs", 5.5)], Heard("ace of clubs", sure=False)),
        ([("ace of clubs", -3)], Heard("ace of clubs", sure=False)),
        ([("ace of clubs", -9)], Heard(None, sure=False)),
        ([("8 of clubs hearts", 6), ("8 of clubs", 5.5)], Heard("8 of clubs hearts", sure=True)),
        ([("8 of clubs", 6), ("8 of clubs last", 5.5)], Heard("8 of clubs", sure=False)),
        ([], Heard(None, sure=False)),
    ],
)
def test_a_weak_or_close_result_is_a_question(commands, heard):
    assert judge(Ranking(commands, "", wordless=-3)) == heard
