"""Letting a phone on the home network in, and forgetting it."""

from .phrase import _, p_

TITLE = p_("a menu item", "Phones")
INVITATION = _("On the phone, open {address} and give the code {code}.")
NONE_KNOWN = _("No device has been let in yet.")
FORGET = p_("a menu item", "Forget device {number}")
CONFIRM_FORGET = _("Forget device {number}, and delete its matches? Yes or no.")
FORGOTTEN = _("Device {number} is forgotten, and the code has changed.")
NO_NETWORK = _("This computer is on no home network, so no phone can reach it.")


def invitation(address: str, code: str) -> str:
    """The digits stand apart, so that they are not read as one large number."""
    return INVITATION(address=address, code=" ".join(code))
