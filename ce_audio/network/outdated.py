"""Tells a friend from before protocol 2 that they must update. Their game looks for its table at the mailbox."""

import hmac
from collections.abc import Callable

from .protocol import VERSION
from .relay_client import Meeting, Relay


def wait_for_outdated(relay: Relay, secret: bytes, number: int, on_outdated: Callable[[], None]) -> Meeting:
    """At the first place where it looks. It hears this game's version, and says the rest itself."""

    def met(_secret: bytes, version: int) -> None:
        meeting.close()
        if version < VERSION:
            on_outdated()

    digest = hmac.digest(hmac.digest(secret, f"guest {number}".encode(), "sha256"), b"0", "sha256")
    meeting = relay.meet(f"{int.from_bytes(digest[:8])}-{digest[8:].hex()}")
    meeting.on_met, meeting.on_failed = met, lambda _why, _text: meeting.close()
    return meeting
