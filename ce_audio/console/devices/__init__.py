"""The keyboard as a device. Nothing else reads the terminal or changes its mode.

A key is one printable character, a prompt_toolkit `Keys` value, or one of `STOP`, `UNKNOWN` and `PASTE_MARK`.
"""

from .device import ANY_KEY_STOPS, KeyboardDevice, open_keyboard
from .keys import PASTE_MARK, STOP, UNKNOWN

__all__ = ["ANY_KEY_STOPS", "PASTE_MARK", "STOP", "UNKNOWN", "KeyboardDevice", "open_keyboard"]
