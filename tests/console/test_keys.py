import random
import time
from contextlib import contextmanager

import pytest

from tests.rigs.terminal import (
    BACK_TAB,
    BACKSPACE,
    DELETE,
    DOWN,
    END,
    ESCAPE,
    HOME,
    LEFT,
    RIGHT,
    UP,
    WORKED,
    terminal,
)

SCORES = "Scores: "


@contextmanager
def playing(*flags):
    with terminal("--output", "text", *flags) as game:
        game.expect("Cards: ")
        game.expect("\n")
        game.ready()
        yield game


def all_said(game):
    """Whatever else the keys so far have caused, up to a fresh request for the scores."""
    game.send("\x07/scores\r")
    return game.expect("> scores\n" + SCORES).removesuffix("> scores\n" + SCORES).removesuffix("Command?\n")


def test_output_only_appends():
    with playing(*WORKED) as game:
        game.send("kc\r")
        assert game.expect("West").startswith("> kc\nYou play king of clubs.\n")
        game.send(f"{RIGHT}hand\r,x\r")
        assert game.status() == 0
    assert "\x1b" not in game.printed.replace("\x1b[?1l", "")


def test_browsing_keys():
    with playing(*WORKED) as game:
        game.send(f"{RIGHT}{DOWN}{UP}{END}{LEFT}{HOME}\t{BACK_TAB}\r")
        heard = [line.split(",")[0] for line in game.expect("You play king of clubs.").splitlines()[:-1]]
    king, three, seven, queen = "King of clubs", "3 of diamonds", "7 of hearts", "Queen of hearts"
    assert heard == [king, three, king, "Wild 8 of spades", queen, king, seven, king]


@pytest.mark.parametrize(
    "keys",
    [
        f"kx{BACKSPACE}c",
        f"c{HOME}k",
        f"kxc{LEFT}{LEFT}{DELETE}",
        "zz zz\x15kc",
        "kc zz\x17",
        "k\t",
        "play k\t",
        "k\x00\x1c\x1b[99~c",
    ],
)
def test_line_editing_and_completion(keys):
    with playing(*WORKED) as game:
        game.send(keys + "\r")
        game.expect("You play king of clubs.")


def test_tab_lists_the_choices_and_keeps_the_line():
    with playing(*WORKED) as game:
        game.send("set verbosity \t")
        game.expect("terse, normal, full or braille.\n> set verbosity ")
        game.send("t\t\r")
        game.expect("Verbosity terse.")


def test_keys_input_acts_at_once():
    with playing(*WORKED, "--input", "keys") as game:
        game.send("t")
        game.expect("The top card is 7 of clubs.")
        game.send("/hand hearts\rkc\r")
        game.expect("Hearts: 7, queen.\n> kc\nYou play king of clubs.")
        game.send("x")
        assert game.status() == 0


@pytest.mark.parametrize("mode", ["line", "keys"])
@pytest.mark.parametrize(
    "paste",
    [b"x" * 2**20, b"d\rkc\rnew\ry\r" * 50_000, bytes(range(256)) * 400],
    ids=["line", "moves", "bytes"],
)
def test_a_huge_paste_does_nothing(mode, paste):
    with playing(*WORKED, "--input", mode) as game:
        game.paste(paste)
        game.expect("too long for a command")
        game.send(f"{ESCAPE}\x07")
        time.sleep(0.5)
        game.send("/top\r")
        game.expect("The top card is 7 of clubs.")


def test_invalid_utf8_is_dropped():
    with playing(*WORKED) as game:
        game.send(b"k\xff\xfec\r")
        game.expect("You play king of clubs.")


@pytest.mark.parametrize("mode", ["line", "keys"])
@pytest.mark.parametrize("word", ["spades", "Hearts", "diamonds", "clubs", "d"])
def test_the_rest_of_a_slowly_typed_suit_never_leaks(mode, word):
    with playing(*WORKED, "--input", mode) as game:
        game.send("8s\r" + word[0])
        game.expect(f"and name {word.lower()}")
        game.expect("Cards: ")
        game.expect("\n")
        game.send(word[1:] + "\r", gap=0.05)
        assert all_said(game) == ""


def test_a_command_after_a_suit_key_is_not_swallowed():
    with playing(*WORKED) as game:
        game.send("8s\rc")
        game.expect("and name clubs")
        game.send("log 1\r")
        assert game.expect("> log 1\nYour turn.")


@pytest.mark.parametrize(
    ("word", "answer"), [("hand", "Your hand"), ("help", "set pause enter"), ("hearts", "name hearts")]
)
def test_a_word_at_the_suit_question_is_a_word(word, answer):
    with playing(*WORKED) as game:
        game.send(f"8s\r{word}\r")
        game.expect(answer)


def test_the_pause_can_be_set_to_wait_for_enter_and_escape_takes_the_wild_back():
    with playing(*WORKED) as game:
        game.send("set pause enter\r8s\rh")
        time.sleep(0.8)
        game.send(f"{BACKSPACE}{RIGHT}{ESCAPE}")
        assert "King of clubs.\nYou keep wild 8 of spades." in game.expect("Your turn")


@pytest.mark.parametrize(("mode", "keys"), [("line", "d\rd\r"), ("keys", "dd"), ("keys", " h")])
def test_keys_typed_ahead_of_a_drawn_wild_are_dropped(deal_file, mode, keys):
    with playing(*deal_file("3d 4h", "2s 9s", stock="8c"), "--input", mode) as game:
        game.send(keys)
        game.expect("Name a suit")
        time.sleep(1)
        game.send("s")
        assert game.expect("You name spades.").count("You name") == 1


def test_a_doubled_enter_stays_at_the_scores(deal_file):
    with playing(*deal_file("kc", "2s 9s")) as game:
        game.send("kc\r\r\r ")
        assert "Round 2" not in all_said(game)
        time.sleep(0.8)
        game.send("\r")
        game.expect("Round 2.")


def test_held_and_mashed_keys(card):
    with terminal("--output", "voice", "--input", "keys", "--seed", 1, "--level", "hard", env=card) as game:
        game.ready()
        keys = [*"dlhptcsrgim+-?,. \t\r", RIGHT, LEFT, END, "\x07"]
        game.send(random.Random(1).choices(keys, k=600), gap=0.005)
        time.sleep(1)
        game.send(["\x15", "\x03"], gap=0.1)
        assert game.status() == 0
    assert "Traceback" not in game.printed


def test_a_doubled_space_does_not_take_the_next_persons_turn(deal_file):
    with playing(*deal_file("3d 4h", "2s 9s", stock="5h 6h"), "--humans", 2) as game:
        game.send("  ")
        assert all_said(game).count("draws 1") == 1
