"""The real game on a terminal, with real sound at its microphone and the real model."""

from contextlib import contextmanager

import pytest

from tests.listening.voices import microphone_is_open, play, recorded
from tests.rigs.ear import listening
from tests.rigs.sound_card import pactl, wait_until
from tests.rigs.terminal import terminal

pytestmark = pytest.mark.system

# North can never match, so the round goes one way whatever the level.
DEAL = """
hands = ["8s 7d jh", "2c 3c 4c"]
starter = "9s"
stock = "5c 6c 7h 10c"
"""
CONTROL_T = "\x14"
LOADING = 90


@pytest.fixture
def sit(card, home, tmp_path):
    """Start a game. Give it, and a function that waits for silence and then says its text, if any."""

    @contextmanager
    def sit(mode, rate=450):
        home.mkdir()
        (home / "settings.toml").write_text(f"rate = {rate}\n")
        (tmp_path / "deal.toml").write_text(DEAL)
        flags = ("--output", "voice", "--listen", mode, "--last-card", "--deal", tmp_path / "deal.toml")
        with listening(card) as ear, terminal(*flags, env=card) as game:

            def say(text=""):
                ear.time_to_silence(quiet=1.2)
                if text:
                    play(card, recorded(text, tmp_path))

            yield game, say

    return sit


def test_a_whole_round_hands_free(sit):
    with sit("open") as (game, say):
        game.expect("Listening.", LOADING)
        for said, *answers in [
            # It is not bent into the one card that fits.
            ("Seven of spades.", "You do not hold 7 of spades."),
            ("Wild eight of spades, diamonds.", "You play wild 8 of spades and name diamonds.", "Your turn."),
            ("Last card, seven of diamonds.", "You play 7 of diamonds", "Your turn."),
            ("Draw a card.", "You draw 7 of hearts and play it.", "Your turn."),
            ("Play the jack of hearts.", "You win the round.", "round 2"),
            ("Exit.", "?"),
            ("Yes.", "Goodbye"),
        ]:
            say(said)
            for answer in answers:
                game.expect(answer)
        assert game.status() == 0


def test_tap_listens_only_after_the_key_and_the_keyboard_still_works(sit, card):
    with sit("tap") as (game, say):
        game.expect("Listening is ready.", LOADING)
        say("Jack of hearts.")
        assert not microphone_is_open(card)
        game.send(CONTROL_T)
        wait_until(lambda: microphone_is_open(card), "the key did not open the microphone")
        say("Seven of diamonds.")
        assert "Jack of hearts" not in game.expect("7 of diamonds does not fit.")
        assert not microphone_is_open(card)
        game.send("8s h\r")
        game.expect("You play wild 8 of spades and name hearts.")


def test_the_game_never_obeys_its_own_voice(sit, card):
    # Whatever the speakers play now reaches the microphone, a little late, as in a room.
    assert pactl(
        card, "load-module", "module-loopback", "source=rig.monitor", "sink=mouth", "latency_msec=100"
    )
    with sit("open", rate=230) as (game, say):
        game.expect("Listening.", LOADING)
        say()
        # Moving through the hand says nothing but a card and a word or two.
        for keys, answer in [("\t", "8 of spades"), ("8s d\r", "Your turn.")]:
            game.send(keys)
            game.expect(answer)
            game.expect("\n")
            printed = game.printed
            say()
            assert game.printed == printed
        # It was listening all along.
        say("Last card, seven of diamonds.")
        game.expect("You play 7 of diamonds")
        game.send("set listen tap\r")
        wait_until(lambda: not microphone_is_open(card), "leaving hands free left the microphone open")


def test_the_game_goes_on_without_a_microphone_and_finds_it_again(sit, card):
    def plug():
        assert pactl(
            card, "load-module", "module-remap-source", "source_name=microphone", "master=mouth.monitor"
        )
        assert pactl(card, "set-default-source", "microphone")

    def unplug():
        assert pactl(card, "unload-module", "module-remap-source")
        assert pactl(card, "set-default-source", "rig.monitor")

    unplug()
    with sit("open") as (game, _):
        game.expect("No microphone was found", LOADING)
        plug()
        game.send(CONTROL_T)
        game.expect("Listening.", LOADING)
        wait_until(lambda: microphone_is_open(card), "the microphone did not open")
        unplug()
        game.expect("The microphone has gone away")
        game.send("8s h\r")
        game.expect("You play wild 8 of spades and name hearts.")
        assert game.printed.count("microphone") == 2
