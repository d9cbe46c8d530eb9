"""Finds out whether a screen reader is running."""

import sys

# The class of the hidden window by which each lets other programs find it, and that window's title.
_WINDOWS = {"NVDA": ("wxWindowClassNR", "NVDA"), "JAWS": ("JFWUI2", None)}


def running_reader() -> str | None:
    if sys.platform == "win32":
        import ctypes

        for name, window in _WINDOWS.items():
            if ctypes.windll.user32.FindWindowW(*window):
                return name
    return None
