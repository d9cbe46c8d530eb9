"""What is said in a window that a double click opened."""

from .phrase import _

CRASHED = _("The game stopped because of a fault of its own. The details are in {path}.")
PRESS_ENTER = _("Press Enter to close this window.")
