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
from wormhole._status import Connected
from wormhole.cli.public_relay import RENDEZVOUS_RELAY
from wormhole.errors import ServerConnectionError, WelcomeError, WrongPasswordError

from ce_audio.options.friends import TRANSIT_PORT_KEY, plain_chat
from ce_audio.options.happenings import Happening

from .protocol import VERSION
from .transit import Stream

__all__ = ["Rendezvous", "Stream", "reactor"]

APPLICATION = "ce-audio/table"
ANSWER_SECONDS = 10.0
reactor: Any = _reactor
_FAILURES = {
    WrongPasswordError: Happening.WRONG_CODE,
    ServerConnectionError: Happening.UNREACHABLE,
    WelcomeError: Happening.RELAY_REFUSES,
}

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


class Rendezvous:
    """One wormhole, which is used only to agree on a secret."""

    def __init__(self, relay: str, code: str, meeting: Any) -> None:
        self._meeting = meeting
        self._online = True
        self._wormhole = wormhole.create(
            APPLICATION,
            relay or RENDEZVOUS_RELAY,
            reactor,
            versions={"protocol": VERSION},
            on_status_update=self._follow_status,
        )
        self._wormhole.set_code(code)
        self._wormhole.get_welcome().addCallbacks(self._welcomed, lambda _: None)
        self._wormhole.get_unverified_key().addCallbacks(self._await_answer, lambda _: None)
        self._wormhole.get_versions().addCallbacks(self._met, self._failed)

    def close(self) -> None:
        self._wormhole.close().addBoth(lambda _: self._meeting.ended.set_result(None))

    def _welcomed(self, welcome: dict[str, object]) -> None:
        port = welcome.get(TRANSIT_PORT_KEY)
        self._meeting.reached = True
        known_port = port if type(port) is int and 0 < port < 2**16 else 0
        self._meeting.report("on_reached", known_port, plain_chat(str(welcome.get("motd", ""))))

    def _follow_status(self, status: Any) -> None:
        """The library reconnects by itself."""
        if self._meeting.reached and self._online != isinstance(status.mailbox_connection, Connected):
            self._online = not self._online
            self._meeting.report("on_online", self._online)

    def _await_answer(self, _key: bytes) -> None:
        """Whoever was at the code may have died there."""
        reactor.callLater(ANSWER_SECONDS, self._meeting.report, "on_failed", Happening.NOBODY_THERE, "")

    def _met(self, versions: object) -> None:
        version = versions.get("protocol") if isinstance(versions, dict) else 0
        secret = self._wormhole.derive_key("ce-audio/coming-back", 32)
        self._meeting.report("on_met", secret, version if type(version) is int else 0)

    def _failed(self, failure: Any) -> None:
        said = plain_chat(str(failure.value)) if failure.type is WelcomeError else ""
        self._meeting.report("on_failed", _FAILURES.get(failure.type, Happening.NOBODY_THERE), said)
