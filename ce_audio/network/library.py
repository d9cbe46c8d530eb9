"""magic-wormhole and Twisted, made silent. Slow to import, so only the network's own thread does."""

from typing import Any

import wormhole
from twisted.internet import reactor as _reactor
from twisted.logger import globalLogBeginner
from wormhole import _rendezvous
from wormhole.cli.public_relay import RENDEZVOUS_RELAY
from wormhole.errors import ServerConnectionError, ServerError, WelcomeError, WrongPasswordError
from wormhole.timing import DebugTiming, Event

__all__ = ["ServerConnectionError", "ServerError", "WelcomeError", "WrongPasswordError", "create", "reactor"]

APPLICATION = "ce-audio/table"
reactor: Any = _reactor

# Their logs can hold codes, and a screen reader would read out whatever they print.
globalLogBeginner.beginLoggingTo([], discardBuffer=True, redirectStandardIO=False)
_rendezvous.print = lambda *_: None


class _NoTiming(DebugTiming):  # type: ignore[misc]
    """The usual one keeps every message for ever."""

    def add(self, name: str, when: float | None = None, **details: object) -> Any:
        return Event(name, when, **details)


def create(relay: str, versions: dict[str, int], delegate: object) -> Any:
    """An empty `relay` is the public one."""
    return wormhole.create(
        APPLICATION,
        relay or RENDEZVOUS_RELAY,
        reactor,
        versions=versions,
        delegate=delegate,
        timing=_NoTiming(),
    )
