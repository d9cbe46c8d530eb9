"""The console window that Windows opens for a double click, and closes as soon as the program ends."""

import sys


def claim_window(title: str) -> bool:
    """Whether the window is this program's alone. If so it is named, or a screen reader reads the whole path.

    Ask before starting any other process, since those share the window.
    """
    if sys.platform == "win32" and sys.stdin and sys.stdin.isatty():
        import ctypes
        from ctypes.wintypes import DWORD

        processes = (DWORD * 2)()
        if ctypes.windll.kernel32.GetConsoleProcessList(processes, len(processes)) == 1:
            ctypes.windll.kernel32.SetConsoleTitleW(title)
            return True
    return False
