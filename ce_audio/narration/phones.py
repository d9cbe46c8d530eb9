"""Letting a phone on the home network in, and forgetting it."""

from .phrase import _, p_

TITLE = p_("a menu item", "Phones")
INVITATION = _("On the phone, open {address} and give the code {code}.")
NONE_KNOWN = _("No device has been let in yet.")
FORGET = p_("a menu item", "Forget device {number}")
CONFIRM_FORGET = _("Forget device {number}, and delete its matches? Yes or no.")
FORGOTTEN = _("Device {number} is forgotten, and the code has changed.")
ABOUT_INVITE = _("{Command} gives an address and a code, to seat a browser on your home network.")
INVITE = p_("a menu item", "Invite a phone")
JOIN = _("Join {host} at the table? Yes or no.")


def invitation(address: str, code: str) -> str:
    """The digits stand apart, so that they are not read as one large number."""
    return INVITATION(address=address, code=" ".join(code))
