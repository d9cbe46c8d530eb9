"""magic-wormhole and Twisted, made silent. Slow to import, so only the network's own thread does."""

import os
import sys
from typing import Any
from urllib.parse import urlsplit

import certifi
import wormhole
from twisted.internet import reactor as _reactor
from twisted.internet.endpoints import HostnameEndpoint, wrapClientTLS
from twisted.internet.ssl import optionsForClientTLS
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

# Twisted trusts only the certificates that OpenSSL finds, and on Windows and macOS that is none.
if sys.platform != "linux":
    os.environ.setdefault("SSL_CERT_FILE", certifi.where())


def _endpoint(_connector: object, url: str) -> Any:
    """The library's own gets TLS from a Twisted plug-in, and a download has no files in which to find those."""
    relay = urlsplit(url)
    host, secure = relay.hostname or "", relay.scheme == "wss"
    plain: Any = HostnameEndpoint(reactor, host, relay.port or (443 if secure else 80))
    return wrapClientTLS(optionsForClientTLS(host), plain) if secure else plain


_rendezvous.RendezvousConnector._make_endpoint = _endpoint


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
