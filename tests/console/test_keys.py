import random
import signal
import time
from contextlib import contextmanager

import psutil
import pytest

from tests.rigs.sound_card import wait_until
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


@contextmanager
def playing(*flags):
    with terminal("--output", "text", *flags) as game:
        game.expect("Cards: ")
        game.expect("\n")
        game.ready()
        yield game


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
    [b"x" * 2**17, b"d\rkc\rnew\ry\r" * 5000, bytes(range(256)) * 200],
    ids=["line", "moves", "bytes"],
)
def test_a_huge_paste_does_nothing(mode, paste):
    with playing(*WORKED, "--input", mode) as game:
        game.paste(paste[:-1000])
        # A stall can split a paste, so it is the answer to its last part that is waited for.
        game.skip_printed()
        game.paste(paste[-1000:])
        game.expect("nothing was done")
        game.send("/top\r")
        game.expect("The top card is 7 of clubs.")
        assert "You play" not in game.printed


def test_invalid_utf8_is_dropped():
    with playing(*WORKED) as game:
        game.send(b"k\xff\xfec\r")
        game.expect("You play king of clubs.")


def test_held_and_mashed_keys(card):
    with terminal("--output", "voice", "--input", "keys", "--seed", 1, "--level", "hard", env=card) as game:
        game.ready()
        keys = [*"dlhptcsrgim+-?,. \t\r", RIGHT, LEFT, END, "\x07"]
        game.send(random.Random(1).choices(keys, k=600), gap=0.005)
        time.sleep(1)
        game.send(["\x15", "\x03"], gap=0.1)
        assert game.status() == 0
    assert "Traceback" not in game.printed


@pytest.mark.parametrize("keys", ["\x1bd", "\x1bn", "\x1b[100;3u", "\x1bOx", "\x1a"])
def test_a_chord_is_not_its_plain_letter(keys):
    with playing(*WORKED, "--input", "keys") as game:
        game.paste(keys)
        assert game.expect("\n") == "That key does nothing. F1 gives help.\n"


def test_a_real_paste_does_nothing():
    with playing(*WORKED, "--input", "keys") as game:
        for text in ("Tony's new match, yes " * 10, "\x1b[200~n\x1b[201~"):
            game.paste(text)
            assert game.expect("\n") == "That was pasted, so nothing was done.\n"


def test_coming_back_from_a_stop_restores_the_terminal_and_tells_the_turn():
    with playing(*WORKED) as game:
        process = psutil.Process(game.process.pid)
        process.send_signal(signal.SIGTSTP)
        wait_until(lambda: process.status() == psutil.STATUS_STOPPED, "the game did not stop")
        assert game.process.getecho()
        process.send_signal(signal.SIGCONT)
        game.expect("Your turn. Match clubs or 7.")
        game.send(RIGHT)
        game.expect("King of clubs, playable.")


def test_a_whole_match_from_first_run_to_rematch_with_the_arrows_enter_and_escape(card):
    with terminal("--seed", 2, "--rules", "traditional", "--target", 60, "--opponents", 1, env=card) as game:

        def press(key, *ends):
            game.send(key)
            said = game.expect("\n")
            while ends and not any(end in said for end in ends):
                said += game.expect("\n")
            return said

        def choose(*wanted):
            lines = (press(DOWN) for _ in range(60))
            assert any(words in line for line in lines for words in wanted)
            return press("\r", "Your turn", "Name a suit", "Press Enter", "will be called")

        game.expect("Is a screen reader reading this?")
        game.expect("\n")
        for question in ("braille display?", "Your turn"):
            press(DOWN if question != "Your turn" else UP, "Yes.", "No.")
            press("\r", question)
        assert "Menu." in press(UP, "Menu.")
        press("\r", "Escape goes back")
        said = press(ESCAPE, "Your turn")
        while "the match." not in said:
            said = choose("Call last card", "playable", "Draw.", "held", "Next round")
        press(DOWN, "Rematch.")
        assert "Round 1." in press("\r", "Your turn")


@pytest.mark.parametrize("output", ["voice", "reader", "text"])
def test_a_hand_that_was_asked_for_is_not_left_on_the_screen_for_the_next_player(card, deal_file, output):
    fixed = deal_file("kc 3d qh", "9c 4s js")
    with terminal("--output", output, "--rate", 900, "--humans", 2, *fixed, env=card) as game:
        game.expect("Alpha's turn.")
        game.send("h\r" + RIGHT * 3 + "t\r")
        game.expect("The top card is")
        assert ("Hearts: queen." in game.printed) == (output != "voice")
        game.send("kc\r")
        game.expect("Bravo's turn.")
        window = game.printed.rpartition("\x1b[J")[2]
    assert "Alpha plays king of clubs." in window
    assert "queen" not in window.lower()


@pytest.mark.parametrize("mode", ["line", "keys"])
def test_keys_typed_while_the_game_cannot_run_are_still_typing(mode):
    with playing(*WORKED, "--input", mode) as game:
        process = psutil.Process(game.process.pid)
        process.suspend()
        for key in "kc\r8s\r":
            game.paste(key)
            time.sleep(0.06)  # The pace of the typist.
        process.resume()
        game.expect("You play king of clubs.")
        game.expect("Name a suit")


def test_a_card_typed_before_the_game_reads_keys_is_played():
    with terminal("--output", "text", "--input", "keys", *WORKED) as game:
        game.paste("kc\r")
        game.expect("You play king of clubs.")


def test_a_whole_line_in_one_write_is_typing():
    with playing(*WORKED) as game:
        game.paste("kc\r")
        game.expect("You play king of clubs.")
