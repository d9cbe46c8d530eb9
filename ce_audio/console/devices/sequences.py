"""Turns what a POSIX terminal sends into keys. It has no I/O and no clock.

prompt_toolkit names the sequences. Its parser is not used, as it hands on an unknown one as plain letters.
"""

import re

from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.keys import Keys

from .keys import PASTE_MARK, STOP, UNKNOWN, Characters

ESCAPE_SECONDS = 0.05
SEQUENCE_SECONDS = 0.5
"""For the rest of a sequence or a paste, which a slow line may hold up."""

_ESCAPE = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_UNFINISHED = re.compile(r"\x1b{1,2}(\[M.{0,2}|\[\[|\[[0-?]*[ -#%-/]*|O[0-9;]*)?\Z", re.DOTALL)
_TOKEN = re.compile(
    r"""
      \x1b{1,2} (
          \[M...                            # the mouse, in the old form
        | \[\[[A-Z]                         # the Linux console's function keys
        | \[[0-?]*[ -/]*[@-~]?              # CSI
        | O[0-9;]*[@-~]?                    # SS3
      )
    | \x1b[\]PX^_][^\a\x1b]*(\a|\x1b\\)     # a terminal's reply
    | \x1b[^\x1b]                           # Alt with a character
    | .
    """,
    re.DOTALL | re.VERBOSE,
)
_MOUSE_OR_FOCUS = re.compile(r"\x1b\[(M...|<?[0-9;]+[Mm]|[IO])", re.DOTALL)
_PLAIN = {
    *(Keys.Left, Keys.Right, Keys.Up, Keys.Down, Keys.Home, Keys.End, Keys.PageUp, Keys.PageDown),
    *(Keys.Insert, Keys.Delete, Keys.BackTab),
    *(Keys(f"f{number}") for number in range(1, 13)),
}


class SequenceDecoder:
    def __init__(self) -> None:
        self._characters = Characters()
        self._unfinished = ""
        self._pasting = False

    @property
    def patience(self) -> float | None:
        """After this many seconds with no input, call `flush`."""
        if self._pasting or self._unfinished.strip(_ESCAPE):
            return SEQUENCE_SECONDS
        return ESCAPE_SECONDS if self._unfinished or self._characters.after_return else None

    def feed(self, text: str) -> list[str]:
        was_waiting = bool(self._unfinished)
        text = self._unfinished + text
        unfinished = _UNFINISHED.search(text)
        end = unfinished.start() if unfinished else len(text)
        self._unfinished = text[end:]
        keys = self._decode(text[:end])
        if self._unfinished and not (keys or was_waiting or self._pasting):
            return [STOP]
        return keys

    def flush(self) -> list[str]:
        keys = self._decode(self._unfinished)
        self._unfinished = ""
        # A paste whose end is lost must not hold the keyboard.
        self._pasting = self._characters.after_return = False
        return keys

    def _decode(self, text: str) -> list[str]:
        keys: list[str] = []
        pasted = False
        for match in _TOKEN.finditer(text):
            token = match[0]
            if token in (_PASTE_START, _PASTE_END):
                self._pasting = token == _PASTE_START
            elif not self._pasting:
                keys += self._keys(token)
            elif token.isprintable() or token.isspace():
                pasted = True
                keys += self._keys(token if token in "\r\n" or token.isprintable() else " ")
        return [PASTE_MARK, *keys] if pasted else keys

    def _keys(self, token: str) -> list[str]:
        if len(token) == 1:
            return self._characters.keys(token)
        if _MOUSE_OR_FOCUS.fullmatch(token):
            return []
        key = ANSI_SEQUENCES.get(token)
        return [Keys(key) if key in _PLAIN else UNKNOWN]
