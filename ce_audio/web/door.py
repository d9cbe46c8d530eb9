"""Who a browser is. The server asks a `Door`, and knows nothing of how it decides."""

from typing import NamedTuple, Protocol

from ce_audio.narration.phrase import Text


class Caller(NamedTuple):
    address: str
    key: str = ""
    """From its cookie."""
    agent: str = ""


class NotAdmitted(Exception):
    def __init__(self, why: Text) -> None:
        self.why = why


class Door(Protocol):
    """Called on the server's thread."""

    @property
    def cookie(self) -> str:
        """Its name. Cookies take no notice of ports, so each server on a computer needs its own."""

    @property
    def takes_codes(self) -> bool:
        """Whether a stranger is offered a field for one."""

    def identify(self, caller: Caller) -> str | None:
        """The visitor, by a name that `Sessions` gives one client to."""

    def admit(self, caller: Caller, secret: str) -> str:
        """Exchange a link's secret or a code for the key that the browser will keep. Raises `NotAdmitted`."""
