"""One encrypted stream through the transit server. All of this runs on the network's thread.

The library's own Transit counts its nonces from zero, so a key may serve it only once. Here friends keep one
secret for good, so each stream is a libsodium secret stream, and is bound to the other side's random header.
"""

import hmac
from typing import Any
from urllib.parse import urlsplit

from nacl.bindings import crypto_secretstream_xchacha20poly1305_init_pull as init_pull
from nacl.bindings import crypto_secretstream_xchacha20poly1305_init_push as init_push
from nacl.bindings import crypto_secretstream_xchacha20poly1305_pull as pull
from nacl.bindings import crypto_secretstream_xchacha20poly1305_push as push
from nacl.bindings import crypto_secretstream_xchacha20poly1305_state as new_state
from nacl.exceptions import CryptoError
from twisted.internet import reactor as _reactor
from twisted.internet.endpoints import HostnameEndpoint, connectProtocol
from twisted.protocols.basic import Int32StringReceiver
from wormhole.cli.public_relay import TRANSIT_RELAY
from wormhole.transit import build_sided_relay_handshake

from ce_audio.options.friends import RELAY_PORT

from .protocol import LARGEST_FROM_TABLE

reactor: Any = _reactor
ANSWER_SECONDS = 8.0
_PAIRED = b"ok\n"


class Stream(Int32StringReceiver):
    MAX_LENGTH = 2 * LARGEST_FROM_TABLE
    transport: Any

    def __init__(self, relay: str, port: int, secret: bytes, host: bool, call: Any) -> None:
        own, other = (b"host", b"guest") if host else (b"guest", b"host")
        # With a side that never changes, a game cannot be paired with what is left of its own earlier call.
        side = hmac.digest(secret, b"side " + own, "sha256")[:8].hex()
        self._request = build_sided_relay_handshake(secret, side)
        self._sending, self._receiving = (new_state(), new_state())
        self._header = init_push(self._sending, hmac.digest(secret, own, "sha256"))
        self._their_key, self._their_header = hmac.digest(secret, other, "sha256"), b""
        self._answer = b""
        self._call = call
        where = urlsplit(relay or TRANSIT_RELAY.replace(":", "://", 1))
        # A relay that names no port is taken to be laid out as the stock servers are.
        port = port or (where.port + 1 if where.scheme == "ws" and where.port else RELAY_PORT + 1)
        self._dialling = connectProtocol(
            HostnameEndpoint(reactor, where.hostname or "", port, ANSWER_SECONDS), self
        )
        self._dialling.addErrback(self._not_reached)

    def send(self, data: bytes) -> None:
        self.sendString(push(self._sending, data, self._their_header))

    def close(self) -> None:
        self._dialling.cancel()
        if self.transport:
            self.transport.loseConnection()

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        self.transport.write(self._request)
        self._call.reached = True
        self._call.report("on_relay", True)

    def dataReceived(self, data: bytes) -> None:
        if due := len(_PAIRED) - len(self._answer):
            self._answer, data = self._answer + data[:due], data[due:]
            if self._answer == _PAIRED:
                self.sendString(self._header)
                reactor.callLater(ANSWER_SECONDS, lambda: None if self._their_header else self.close())
        if _PAIRED.startswith(self._answer):
            super().dataReceived(data)  # type: ignore[no-untyped-call]
        else:
            self.close()

    def stringReceived(self, string: bytes) -> None:
        try:
            if self._their_header:
                data, _ = pull(self._receiving, string, self._header)
                self._call.report("on_message", data)
            else:
                init_pull(self._receiving, string, self._their_key)
                self._their_header = string
                self._call.report("on_open")
        except CryptoError:
            self.transport.abortConnection()

    def connectionLost(self, reason: object = None) -> None:
        self._call.ended.set_result(None)
        self._call.report("on_lost")

    def _not_reached(self, _failure: object) -> None:
        self._call.report("on_relay", False)
        self.connectionLost()
