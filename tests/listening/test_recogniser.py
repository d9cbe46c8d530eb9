import subprocess
from pathlib import Path

import numpy as np
import pytest

from ce_audio.engine import DECK
from ce_audio.listening import recording
from ce_audio.listening.endpoint import trim
from ce_audio.listening.heard import Heard
from ce_audio.listening.samples import RATE
from tests.listening.voices import hiss, recorded, spoken

pytestmark = pytest.mark.system


@pytest.fixture(scope="module")
def hear(recogniser):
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
        ("Joker.", "joker"),
        ("Joker, spades.", "joker spades"),
        ("Jack of spades.", "jack of spades"),
        ("Why not the seven of hearts?", "why 7 of hearts"),
        ("Diamonds.", "diamonds"),
        ("Draw.", "draw"),
        ("What can I play?", "playable"),
        ("What's my rating?", "rating"),
        ("Daily deal.", "daily"),
        ("Review the match.", "review match"),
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


@pytest.mark.parametrize(
    ("voice", "text"), [("kal16", "Big diamonds."), ("awb", "Go."), ("awb", "Nine."), ("awb", "Door.")]
)
def test_a_word_near_to_a_move_is_not_obeyed(hear, tmp_path, voice, text):
    assert not hear(recording.read(recorded(text, tmp_path, voice))).sure


@pytest.mark.parametrize("suit", ["clubs", "diamonds", "hearts", "spades"])
def test_asking_for_a_suit_plays_no_card(hear, tmp_path, suit):
    file = tmp_path / "said.wav"
    subprocess.run(["espeak-ng", "-v", "en-us", "-w", file, f"Hand {suit}."], check=True)
    heard = hear(recording.read(file))
    assert heard.command == f"hand {suit}" or not heard.sure


def test_the_games_cues_are_mere_noise(hear):
    cues = list((Path(__file__).parents[2] / "ce_audio" / "sounds").glob("*.wav"))
    assert cues
    assert [cue.stem for cue in cues if hear(recording.read(cue))] == []
