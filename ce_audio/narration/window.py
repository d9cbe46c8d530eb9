"""The game's window: its title, and what is said in one that a double click opened."""

from .phrase import _

CALLING = _("Your turn, ce-audio")
CRASHED = _("The game stopped because of a fault of its own. The details are in {path}.")
PRESS_ENTER = _("Press Enter to close this window.")
