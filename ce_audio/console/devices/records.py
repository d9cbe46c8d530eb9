"""Turns the key records of a Windows console into keys. It has no I/O.

prompt_toolkit's readers drop Control alone, and give Alt with a letter as Escape and that letter.
In raw mode the classic console leaves pasting and closing to the program, and no console marks a paste.
"""

import codecs
from collections.abc import Callable, Sequence

from prompt_toolkit.keys import Keys
from prompt_toolkit.win32_types import KEY_EVENT_RECORD

from .keys import PASTE_MARK, STOP, UNKNOWN, Characters

CLOSE = "<close>"
"""Alt F4."""
# Far more than a line may hold, so whatever is cut is refused anyway.
_LONGEST_PASTE = 10_000

# Bits of a record's ControlKeyState.
_RIGHT_ALT, _ALT, _CONTROL, _SHIFT = 0x01, 0x03, 0x0C, 0x10

# Virtual key codes.
_CONTROL_KEY, _ALT_KEY, _INSERT_KEY, _V_KEY, _F4_KEY = 0x11, 0x12, 0x2D, 0x56, 0x73
_NUMBER_PAD = range(0x60, 0x6A)
_TYPING = {*range(0x30, 0x5B), *range(0xBA, 0xE6)}
# Shift, Alt, Caps Lock, the Windows keys, Num Lock, Scroll Lock, and the volume and media keys.
_SILENT = {0x00, 0x10, _ALT_KEY, 0x14, 0x5B, 0x5C, 0x90, 0x91, *range(0xAD, 0xB4)}
_NAMED = {
    0x1B: Keys.Escape,
    0x21: Keys.PageUp,
    0x22: Keys.PageDown,
    0x23: Keys.End,
    0x24: Keys.Home,
    0x25: Keys.Left,
    0x26: Keys.Up,
    0x27: Keys.Right,
    0x28: Keys.Down,
    _INSERT_KEY: Keys.Insert,
    0x2E: Keys.Delete,
    **{0x6F + number: Keys(f"f{number}") for number in range(1, 13)},
}


class RecordDecoder:
    def __init__(self, clipboard: Callable[[], str]) -> None:
        self._clipboard = clipboard
        self._characters = Characters()
        self._utf16 = codecs.getincrementaldecoder("utf-16-le")(errors="ignore")

    def read(self, records: Sequence[KEY_EVENT_RECORD]) -> list[str]:
        """The keys of one read."""
        keys = [key for record in records for key in self._keys(record)]
        # Windows Terminal and the mouse paste by typing the clipboard, all at once.
        typed = _words(keys)
        if PASTE_MARK not in keys and len(typed) > 1 and _words(self._pasted()).startswith(typed):
            return [PASTE_MARK, *keys]
        return keys

    def _pasted(self) -> list[str]:
        characters = Characters()
        text = self._clipboard()[:_LONGEST_PASTE].replace("\t", " ")
        return [
            key for each in text if each.isprintable() or each in "\r\n\xa0" for key in characters.keys(each)
        ]

    def _keys(self, record: KEY_EVENT_RECORD) -> list[str]:
        code, state = record.VirtualKeyCode, record.ControlKeyState
        character = record.uChar.UnicodeChar.strip("\0")
        if not record.KeyDown:
            # A character typed by its number, or pasted from outside the layout, comes as Alt is let go.
            return self._text(character) if code == _ALT_KEY else []
        if _asks_to_paste(code, state):
            return [PASTE_MARK, *pasted] if (pasted := self._pasted()) else [UNKNOWN]
        keys = self._with_character(character, state) if character else _without_character(code, state)
        # The console folds the repeats of a held key into one record.
        return keys * max(record.RepeatCount, 1)

    def _with_character(self, character: str, state: int) -> list[str]:
        if state & _ALT and state & _CONTROL:
            # That is AltGr, which no layout needs for a plain letter.
            chord = character < " " or (character.isascii() and character.isalpha())
        else:
            chord = bool(state & _ALT or (state & _CONTROL and character.isprintable()))
        if chord:
            return [UNKNOWN]
        if character == "\t" and state & _SHIFT:
            return [Keys.BackTab]
        return self._text(character)

    def _text(self, unit: str) -> list[str]:
        whole = self._utf16.decode(unit.encode("utf-16-le", "surrogatepass"))
        return [key for character in whole for key in self._characters.keys(character)]


def _words(keys: Sequence[str]) -> str:
    """Letters, digits and line ends, since a console may change or drop the rest as it pastes."""
    return "".join("\n" if key == Keys.Enter else key for key in keys if key == Keys.Enter or _is_letter(key))


def _is_letter(key: str) -> bool:
    return len(key) == 1 and key.isalnum()


def _asks_to_paste(code: int, state: int) -> bool:
    if code == _INSERT_KEY:
        return state & (_ALT | _CONTROL | _SHIFT) == _SHIFT
    return code == _V_KEY and bool(state & _CONTROL) and not state & _ALT


def _without_character(code: int, state: int) -> list[str]:
    if code == _F4_KEY and state & _ALT and not state & _CONTROL:
        return [CLOSE]
    if code == _CONTROL_KEY:
        return [STOP]
    if code in _NAMED and not state & (_ALT | _CONTROL | _SHIFT):
        return [_NAMED[code]]
    # An accent waits for its letter, and a character's number for its last digit.
    alt_gr = state & _RIGHT_ALT and state & _CONTROL
    accent = code in _TYPING and (alt_gr or not state & (_ALT | _CONTROL))
    if code in _SILENT or accent or (code in _NUMBER_PAD and state & _ALT):
        return []
    return [UNKNOWN]
