import random

import pytest
from prompt_toolkit.keys import Keys

from ce_audio.console.devices import PASTE_MARK, STOP, UNKNOWN
from ce_audio.console.devices.sequences import ESCAPE_SECONDS, SequenceDecoder

SEQUENCES = {
    Keys.F1: ["\x1bOP", "\x1b[[A", "\x1b[11~"],
    Keys.PageUp: ["\x1b[5~"],
    Keys.PageDown: ["\x1b[6~"],
    Keys.Left: ["\x1b[D", "\x1bOD"],
    Keys.Home: ["\x1b[H", "\x1bOH", "\x1b[1~"],
    Keys.BackTab: ["\x1b[Z", "\x1b\t"],
    Keys.Backspace: ["\x7f", "\b"],
    Keys.Enter: ["\r", "\n", "\r\n"],
    Keys.ControlC: ["\x03"],
    " ": [" ", "\N{NO-BREAK SPACE}"],
    "ж": ["ж"],
    UNKNOWN: [
        *("\x1bd", "\x1bж", "\x1b\r", "\x1b\x7f", "\x1b[1;3D", "\x1b\x1b[D", "\x1b[1;5C", "\x1b[100;5u"),
        *("\x1bOx", "\x1bO2P", "\x1b[27;5;13~", "\x1b[E", "\x1b[?1;2c", "\x1b[[Z", "\x9b"),
    ],
}
CASES = [(sent, key) for key, forms in SEQUENCES.items() for sent in forms]


@pytest.mark.parametrize(("sent", "key"), CASES)
def test_a_key_is_one_key_however_it_is_split(sent, key):
    assert SequenceDecoder().feed(f"a{sent}b") == ["a", key, "b"]
    decoder = SequenceDecoder()
    assert [each for part in sent for each in decoder.feed(part) if each != STOP] == [key]
    assert decoder.flush() == []


def test_escape_stops_speech_at_once_and_acts_when_nothing_follows():
    decoder = SequenceDecoder()
    assert decoder.feed("\x1b") == [STOP]
    assert decoder.patience == ESCAPE_SECONDS
    assert decoder.flush() == [Keys.Escape]
    assert decoder.patience is None


def test_a_held_escape_is_still_escape():
    decoder = SequenceDecoder()
    assert decoder.feed("\x1b" * 4) + decoder.flush() == [Keys.Escape] * 4


@pytest.mark.parametrize("sent", ["\x1b[", "\x1bO", "\x1b[1;", "\x1b[2$", "\x1b]11;rgb:dd/dd/dd\a"])
def test_other_sequences_give_no_letters(sent):
    decoder = SequenceDecoder()
    assert [key for key in decoder.feed(sent) + decoder.flush() if key != STOP] == [UNKNOWN]


@pytest.mark.parametrize("sent", ["\x1b[I", "\x1b[O", "\x1b[<0;3;4M", "\x1b[M dx"])
def test_focus_and_the_mouse_are_not_keys(sent):
    assert SequenceDecoder().feed(sent) == []


def test_each_read_of_a_paste_is_marked_and_holds_only_text():
    decoder = SequenceDecoder()
    assert decoder.feed("\x1b[200~d\r\n\x03\x1b[D") == [PASTE_MARK, "d", Keys.Enter]
    assert decoder.feed("\tx\x1b[20") == [PASTE_MARK, " ", "x"]
    assert decoder.feed("1~") == []
    assert decoder.feed("h") == ["h"]


def test_a_paste_that_never_ends_gives_the_keyboard_back():
    decoder = SequenceDecoder()
    decoder.feed("\x1b[200~d")
    assert decoder.patience
    decoder.flush()
    assert decoder.feed("\x03") == [Keys.ControlC]


def test_any_input_gives_only_keys():
    chance = random.Random(1)
    decoder = SequenceDecoder()
    alphabet = [*map(chr, range(170)), *"\x1b[O;" * 20, "\x1b[200~", "\x1b[201~"]
    for _ in range(2000):
        for key in decoder.feed("".join(chance.choices(alphabet, k=6))):
            named = isinstance(key, Keys) or key in (STOP, UNKNOWN, PASTE_MARK)
            assert named or (len(key) == 1 and key.isprintable())
