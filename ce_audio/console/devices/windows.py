"""The keyboard of a Windows console."""

import ctypes
import msvcrt
import sys
from collections.abc import Iterator
from ctypes.wintypes import DWORD, HANDLE

import pyperclip
from prompt_toolkit.eventloop import win32
from prompt_toolkit.win32_types import INPUT_RECORD

from .records import CLOSE, RecordDecoder

assert sys.platform == "win32"

_KEY_EVENT, _FOCUS_EVENT = 0x01, 0x10
# Control C as a signal, whole lines, echo, and escape sequences, among which Control alone has none.
_NOT_RAW = 0x001 | 0x002 | 0x004 | 0x200
_kernel = ctypes.WinDLL("kernel32")


class Terminal:
    def __init__(self) -> None:
        self._input = HANDLE(msvcrt.get_osfhandle(sys.stdin.fileno()))
        self._normal = DWORD()
        _kernel.GetConsoleMode(self._input, ctypes.byref(self._normal))
        self._interrupted = win32.create_win32_event()

    def make_raw(self) -> None:
        _kernel.SetConsoleMode(self._input, self._normal.value & ~_NOT_RAW)

    def make_normal(self) -> None:
        _kernel.SetConsoleMode(self._input, self._normal)

    def reads(self, seconds: float) -> Iterator[list[str] | None]:
        """The keys of each read, or None after `seconds` with none, until the console closes or `interrupt`."""
        decoder = RecordDecoder(_clipboard)
        records, count = (INPUT_RECORD * 4096)(), DWORD()
        # Wine holds back keys until Enter if nothing has been read yet, so give the first read something.
        _kernel.WriteConsoleInputW(
            self._input, ctypes.byref(INPUT_RECORD(_FOCUS_EVENT)), 1, ctypes.byref(count)
        )
        handles, milliseconds = [self._interrupted, self._input], round(seconds * 1000)
        while (ready := win32.wait_for_handles(handles, milliseconds)) is not self._interrupted:
            if ready is None:
                yield None
                continue
            if not _kernel.ReadConsoleInputW(self._input, records, len(records), ctypes.byref(count)):
                return
            events = [each.Event.KeyEvent for each in records[: count.value] if each.EventType == _KEY_EVENT]
            if CLOSE in (keys := decoder.read(events)):
                return
            yield keys

    def interrupt(self) -> None:
        _kernel.SetEvent(self._interrupted)


def _clipboard() -> str:
    try:
        return str(pyperclip.paste())
    except pyperclip.PyperclipException:
        # Another program is holding it.
        return ""
