"""Codes, addresses, names and chat, as people give them."""

import pytest

from ce_audio.options.friends import plain_chat, plain_name, read_code, read_relay
from ce_audio.options.problems import BadInput
from tests.rigs.table import Seat


@pytest.mark.parametrize(
    "given", ["482173920", "482 173 920", " 482-173-920\n", "4821\u201373920", "Your code is 482 173 920."]
)
def test_a_code_is_read_however_it_is_grouped(given):
    assert read_code(given) == "482173920"


@pytest.mark.parametrize("given", ["48217392", "4821739201", "hello"])
def test_anything_else_is_refused_before_any_connection(given):
    seat = Seat()
    assert seat(f"join {given}") == [f'A code has nine digits, and "{given}" does not.']
    assert seat.game.friends is None


@pytest.mark.parametrize(
    ("given", "address"),
    [
        ("club", "ws://club:4000/v1"),
        (" Club:81 ", "ws://club:81/v1"),
        ("WSS://example.org/", "wss://example.org/v1"),
        ("ws://[::1]:4000/v1", "ws://[::1]:4000/v1"),
    ],
)
def test_a_relay_may_be_given_in_short(given, address):
    assert read_relay(given) == address


@pytest.mark.parametrize("given", ["http://club", "ws://", "club:99999", "a b", "ws://me@club", "ws://[::1"])
def test_what_is_no_address_is_refused(given):
    with pytest.raises(BadInput):
        read_relay(given)


@pytest.mark.parametrize(
    ("given", "name"),
    [
        ("Zoë O'Neil-Ray", "Zoë O'Neil-Ray"),
        ("Женя", "Женя"),
        ("Al wins. Round 2: Bo", "Al wins Round 2 Bo"),
        ("Al\n\x1b[2J\u202e", "Al 2J"),
        *((given, "Bravo") for given in ("", "...", "You", "YOUR turn", "S A M", "\uff53am", "alpha")),
    ],
)
def test_a_name_ends_no_sentence_and_is_nobody_elses(given, name):
    assert plain_name(given, ["Sam", "Alpha"]) == name


def test_chat_stays_one_line_of_text():
    assert plain_chat(" Hi,\r\nYOU!\x1b[31m\x07\u202e\u2028:) ") == "Hi, YOU![31m :)"


@pytest.mark.parametrize("command", ["say hello", "who", "chat", "code", "leave", "remove Ana", "hints off"])
def test_table_talk_without_friends_says_how_to_get_some(command):
    assert Seat()(command) == [
        "You are not at a table with friends. Type host to start one, or join and a code."
    ]
