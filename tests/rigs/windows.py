"""Input records as a Windows console delivers them, and a way to put them into a real one."""

import ctypes
import sys
from contextlib import contextmanager
from ctypes.wintypes import DWORD, HANDLE

from prompt_toolkit.win32_types import INPUT_RECORD

KEY_EVENT, MOUSE_EVENT, FOCUS_EVENT = 0x01, 0x02, 0x10
RIGHT_ALT, ALT, CONTROL, SHIFT, NUM_LOCK = 0x01, 0x02, 0x08, 0x10, 0x20
ALT_GR = RIGHT_ALT | CONTROL


def down(code, character="", state=0, repeats=1):
    record = INPUT_RECORD(KEY_EVENT)
    key = record.Event.KeyEvent
    key.KeyDown, key.RepeatCount, key.VirtualKeyCode, key.ControlKeyState = True, repeats, code, state
    key.uChar.UnicodeChar = character or "\0"
    return record


def up(code, character="", state=0):
    record = down(code, character, state)
    record.Event.KeyEvent.KeyDown = False
    return record


def press(code, character="", state=0):
    return [down(code, character, state), up(code, character, state)]


def focus():
    record = INPUT_RECORD(FOCUS_EVENT)
    record.Event.FocusEvent.SetFocus = True
    return record


def mouse():
    record = INPUT_RECORD(MOUSE_EVENT)
    record.Event.MouseEvent.MousePosition.X = 1
    return record


class ConsoleInput:
    def __init__(self, file):
        import msvcrt

        self._handle = HANDLE(msvcrt.get_osfhandle(file.fileno()))

    def mode(self):
        mode = DWORD()
        assert ctypes.windll.kernel32.GetConsoleMode(self._handle, ctypes.byref(mode))
        return mode.value

    def write(self, records):
        array = (INPUT_RECORD * len(records))(*records)
        written = DWORD()
        ctypes.windll.kernel32.WriteConsoleInputW(self._handle, array, len(array), ctypes.byref(written))
        assert written.value == len(array)


@contextmanager
def console_input():
    """Make this process's console its standard input. Start it with `CREATE_NO_WINDOW` to give it one."""
    with open("CONIN$", "r+b", buffering=0) as sys.stdin:  # noqa: PTH123
        yield ConsoleInput(sys.stdin)
