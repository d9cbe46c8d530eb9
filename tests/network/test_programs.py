"""The real program at both ends."""

import signal
import sys
from contextlib import closing

import pytest

from tests.rigs.relay import CODE, Homes, running_relay
from tests.rigs.terminal import DOWN, GAME, piped, terminal

pytestmark = pytest.mark.system


def test_two_scripts_written_in_advance_play_a_match(homes, deal_file):
    sam = homes.start("Sam", "host", "--name", "Sam", "--scoring", "single", *deal_file("7h 2h", "9h 3s"))
    sam.type("7h", "2h")
    ana = homes.start("Ana", "join", sam.code(), "--name", "Ana")
    ana.type("say good luck", "9h")
    ana.process.stdin.close()
    ana.expect("^Sam wins the match")
    assert (ana.finish(), sam.finish()) == (0, 0)
    for line in ("Ana has joined.", "Ana says: good luck", "Ana plays 9 of hearts.", "You win the match."):
        assert line in sam.lines


def test_play_goes_on_after_a_guest_the_relay_and_then_both_games_are_killed(tmp_path):
    with running_relay(tmp_path / "relay") as relay, closing(Homes(tmp_path, relay)) as homes:
        sam, ana = homes.table("Sam", "Ana", flags=("--target", 1000))
        hand = ana.expect("^Your hand").string
        ana.kill()
        ana = homes.start("Ana")
        assert ana.expect("^Your hand").string == hand
        ana.expect("^You are back")
        ana.type("draw")
        ana.expect("^It is not your turn")

        relay.kill()
        sam.type("say still here")
        relay.start()
        ana.expect("^Sam says: still here")

        for game in (sam, ana):
            game.kill()
        sam, ana = homes.start("Sam"), homes.start("Ana")
        ana.expect("^You are back")
        for game in (sam, ana):
            game.play()
        ana.expect("^Round 2")


def test_a_code_is_pasted_from_the_menu_and_chat_leaves_a_half_typed_command_alone(homes):
    sam = homes.start("Sam", "host", "--name", "Sam")
    with terminal("--output", "text", "--name", "Ana", env=homes.environment("Ana")) as ana:
        ana.expect("Your turn")
        ana.send(["o\r", "f", "\r", DOWN, "\r"])
        ana.expect("The code. Type it")
        ana.paste(sam.expect(CODE)[1])
        ana.expect(sam.lines[1][-12:-1])
        ana.send("\r", gap=0.3)
        ana.expect("Sam's turn.", 90)
        ana.send("sco")
        sam.type("say hello")
        ana.expect("Sam says: hello\n> sco")
        ana.send("res\r")
        ana.expect("Scores: Sam 0, You 0.")


def test_a_table_is_opened_by_its_name_with_new_flags(homes, deal_file):
    flags = ("--scoring", "single", *deal_file("7h", "9h 3s"))
    sam, ana = homes.table("Sam", "Ana", flags=("--table", "Sunday", *flags))
    sam.type("7h")
    ana.expect(r"^Standings: Sam 1, Ana 0\.")
    assert (ana.finish(), sam.finish()) == (0, 0)

    sam = homes.start("Sam", "host", "--table", "sunday", "--guests", 1, "--last-card")
    ana = homes.start("Ana", "join", "Sunday")
    ana.type("standings")
    ana.expect("^Round 1. You lead")
    ana.type("rules")
    ana.expect("^Call last card")
    ana.expect("^One round decides")
    assert "Standings: Sam 1, Ana 0." in ana.lines
    assert not [line for line in sam.lines if "code" in line]
    lost = homes.start("Ana", "join", "Monday")
    assert (lost.finish(), lost.lines) == (
        2,
        ["Give a code of nine digits, or the name of a table of yours: Sunday."],
    )


def test_a_reminder_names_the_window_until_the_next_key():
    with terminal("--output", "text") as you:
        you.expect("Your turn")
        you.send("set remind 1\r")
        you.expect("\x1b]2;Your turn, ce-audio\x07")
        you.send("s")
        you.expect("\x1b]2;ce-audio\x07\x1b[23;0t")


def test_a_script_that_cannot_join_is_told_why_and_fails():
    done = piped("join", "482", "173", "920")
    assert (done.returncode, done.stderr) == (2, "")
    assert done.stdout.splitlines()[-1].startswith("The relay cannot be reached")


def test_a_second_relay_names_the_port_that_is_taken(relay):
    done = piped("relay", "--address", "127.0.0.1", "--port", relay.port)
    assert (done.returncode, done.stderr) == (
        2,
        f"The relay cannot use port {relay.port}: address already in use.\n",
    )


def test_a_relay_ends_with_its_terminal():
    with terminal("relay", "--address", "127.0.0.1", "--port", 0) as relay:
        relay.expect("The relay is running")
        relay.hang_up()
        assert relay.status() == 0


def test_a_relay_under_nohup_goes_on_after_a_hang_up(tmp_path):
    with (
        running_relay(tmp_path / "relay", command=["nohup", *GAME]) as relay,
        closing(Homes(tmp_path, relay)) as homes,
    ):
        relay.program.process.send_signal(signal.SIGHUP)
        assert homes.start("Sam", "host", "--name", "Sam").code()


def test_playing_alone_imports_no_network_code_and_opens_no_socket():
    watch = """if True:
        import sys
        from ce_audio.cli.main import main
        sockets = []
        sys.addaudithook(lambda event, _: event.startswith("socket.") and sockets.append(event))
        main([])
        network = ("ce_audio.network", "twisted", "wormhole", "msgspec")
        print("Found:", sockets, [name for name in sys.modules if name.startswith(network)])"""
    done = piped(typed="draw\nwho\nmenu\nfriends\nback\nback\nstats\n", command=[sys.executable, "-c", watch])
    assert "1. Host a table." in done.stdout
    assert done.stdout.splitlines()[-1] == "Found: [] []"
