"""The records that a Windows console delivers: decoded anywhere, and read from a real console on Windows."""

import json
import subprocess
import sys

import pytest
from prompt_toolkit.keys import Keys

from ce_audio.commands.parse import LONGEST_LINE
from ce_audio.console.devices import PASTE_MARK, STOP, UNKNOWN
from ce_audio.console.devices.records import RecordDecoder
from tests.rigs import windows
from tests.rigs.windows import ALT, ALT_GR, CONTROL, NUM_LOCK, RIGHT_ALT, SHIFT, down, press, up

CLIPBOARD = "Жu\t12\x07\r\nd"
PASTED = [PASTE_MARK, *"Жu 12", Keys.Enter, "d"]


def typed(text):
    return [record for character in text for record in press(0, character)]


CASES = {
    "Control V": (press(0x56, "\x16", CONTROL), PASTED),
    "Shift Insert": (press(0x2D, state=SHIFT | NUM_LOCK), PASTED),
    "a paste that the console types": (typed("Жu 12\rd"), PASTED),
    "a line from a braille keyboard": (typed("kc\r"), ["k", "c", Keys.Enter]),
    "the clipboard's first letter": (typed("Ж"), ["Ж"]),
    "AltGr V": (press(0x56, "@", ALT_GR), ["@"]),
    "a letter": (press(0x44, "d", NUM_LOCK), ["d"]),
    "a capital": ([down(0x10, state=SHIFT), *press(0x44, "D", SHIFT), up(0x10)], ["D"]),
    "Enter": (press(0x0D, "\r"), [Keys.Enter]),
    "letting go of Enter": ([up(0x0D, "\r")], []),
    "a pasted line end": (press(0x0D, "\r") + press(0x0D, "\n", CONTROL), [Keys.Enter]),
    "Escape": (press(0x1B, "\x1b"), [Keys.Escape]),
    "Escape as Wine sends it": (press(0x1B), [Keys.Escape]),
    "Backspace": (press(0x08, "\b"), [Keys.Backspace]),
    "Control alone": ([down(0x11, state=CONTROL), up(0x11)], [STOP]),
    "Control C": ([down(0x11, state=CONTROL), *press(0x43, "\x03", CONTROL)], [STOP, Keys.ControlC]),
    "other modifiers": (press(0x10) + press(0x12) + press(0x14) + press(0x5B), []),
    "focus and the mouse": ([windows.focus(), windows.mouse()], []),
    "arrows": (press(0x25) + press(0x28), [Keys.Left, Keys.Down]),
    "F1 and the pages": (press(0x70) + press(0x21) + press(0x22), [Keys.F1, Keys.PageUp, Keys.PageDown]),
    "Shift Tab": (press(0x09, "\t", SHIFT), [Keys.BackTab]),
    "a held key": ([down(0x27, repeats=3)], [Keys.Right] * 3),
    "Alt D": (press(0x44, "d", ALT) + press(0x44, "d", RIGHT_ALT), [UNKNOWN] * 2),
    "Control Alt D": (press(0x44, "", CONTROL | ALT) + press(0x44, "d", CONTROL | ALT), [UNKNOWN] * 2),
    "Alt Enter": (press(0x0D, "\r", ALT), [UNKNOWN]),
    "Control Space": (press(0x20, " ", CONTROL), [UNKNOWN]),
    "Control Left": (press(0x25, state=CONTROL), [UNKNOWN]),
    "the menu key": (press(0x5D), [UNKNOWN]),
    "AltGr": (press(0x51, "@", ALT_GR) + press(0x41, "ą", ALT_GR), ["@", "ą"]),
    "a dead key": (press(0xDD) + press(0x45, "é"), ["é"]),
    "a character by number": ([down(0x12, state=ALT), *press(0x61, state=ALT), up(0x12, "ñ")], ["ñ"]),
    "a surrogate pair": (press(0, "\ud83c") + press(0, "\udca1"), ["\U0001f0a1"]),
}


@pytest.mark.parametrize(("records", "keys"), CASES.values(), ids=CASES)
def test_records_become_keys(records, keys):
    assert decoded(records, CLIPBOARD) == keys


def decoded(records, clipboard):
    events = [record.Event.KeyEvent for record in records if record.EventType == windows.KEY_EVENT]
    return RecordDecoder(lambda: clipboard).read(events)


def test_an_empty_clipboard_pastes_nothing_and_a_huge_one_is_cut():
    assert decoded(press(0x56, "\x16", CONTROL), "") == [UNKNOWN]
    assert LONGEST_LINE < len(decoded(press(0x56, "\x16", CONTROL), "d" * 10**7)) < 10**5


def read_every_case():
    """Runs in a console of its own. Each case is followed by a full stop, which shows that it is over."""
    import queue

    import pyperclip

    from ce_audio.console.devices import open_keyboard

    reads = queue.SimpleQueue()
    found = {}
    # The clipboard belongs to whoever runs the tests.
    pyperclip.paste = lambda: CLIPBOARD
    with windows.console_input() as console:
        normal = console.mode()
        with open_keyboard(lambda keys, *_: keys and reads.put(keys), lambda: reads.put("closed")):
            assert console.mode() != normal
            for name, (records, _) in CASES.items():
                console.write(records + press(0xBE, "."))
                keys = []
                while "." not in keys:
                    keys += reads.get(timeout=20)
                found[name] = keys[:-1]
            console.write(press(0x73, state=ALT))
            assert reads.get(timeout=20) == "closed"
        assert console.mode() == normal
    print(json.dumps(found))


@pytest.mark.skipif(sys.platform != "win32", reason="needs a Windows console")
def test_a_real_console_delivers_the_same(pytestconfig):
    done = subprocess.run(
        [sys.executable, "-c", "from tests.devices.test_windows import *; read_every_case()"],
        cwd=pytestconfig.rootpath,
        input="",
        capture_output=True,
        text=True,
        creationflags=subprocess.CREATE_NO_WINDOW,
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {name: keys for name, (_, keys) in CASES.items()}
