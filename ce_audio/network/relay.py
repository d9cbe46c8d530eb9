"""The stock mailbox and transit servers, for a club or for a home with no internet."""

import signal
import sqlite3
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from twisted.internet.error import CannotListenError
from twisted.internet.protocol import ServerFactory
from twisted.internet.task import LoopingCall
from wormhole_mailbox_server.database import DBError, create_or_upgrade_channel_db
from wormhole_mailbox_server.increase_rlimits import increase_rlimits
from wormhole_mailbox_server.server import make_server
from wormhole_mailbox_server.server_tap import CHANNEL_EXPIRATION_TIME, EXPIRATION_CHECK_PERIOD
from wormhole_mailbox_server.web import make_web_server
from wormhole_transit_relay.transit_server import Transit, TransitConnection
from wormhole_transit_relay.usage import create_usage_tracker

from ce_audio.options.friends import TRANSIT_PORT_KEY
from ce_audio.options.problems import BadInput, Problem, system_cause

from .library import reactor


class _PromptTransit(TransitConnection):  # type: ignore[misc]
    def connectionMade(self) -> None:
        super().connectionMade()
        self.transport.setTcpNoDelay(True)


def serve(address: str, port: int, path: Path, on_listening: Callable[[int], None]) -> None:
    """Until the process is told to stop. Transit has the port after the mailbox's. Raises `BadInput`."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        database = create_or_upgrade_channel_db(str(path))
    except (OSError, sqlite3.Error, DBError) as error:
        raise BadInput(Problem.RELAY_FILE, path=path) from error
    increase_rlimits()
    # Nobody may ask which meeting places are in use.
    server = make_server(database, allow_list=False)
    transit: Any = ServerFactory.forProtocol(_PromptTransit)
    transit.transit, transit.log_requests = (
        Transit(create_usage_tracker(None, None, None), reactor.seconds),
        False,
    )
    port = _listen(address, port, make_web_server(server, False), transit)
    # Games then find it even where a proxy gives the mailbox another port.
    server.get_welcome()[TRANSIT_PORT_KEY] = port + 1
    forgetting = LoopingCall(
        lambda: server.prune_all_apps(time.time(), time.time() - CHANNEL_EXPIRATION_TIME)
    )
    forgetting.start(EXPIRATION_CHECK_PERIOD)
    reactor.callWhenRunning(on_listening, port)
    # Twisted would swallow the exit that the program's own handler raises.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, reactor.sigTerm)
    reactor.run()


def _listen(address: str, wanted: int, mailbox: object, transit: object) -> int:
    """Port 0 takes any two that are free."""
    port = 0
    try:
        port = reactor.listenTCP(wanted, mailbox, backlog=512, interface=address).getHost().port
        reactor.listenTCP(port + 1, transit, backlog=512, interface=address)
    except CannotListenError as error:
        if port and not wanted:
            return _listen(address, 0, mailbox, transit)
        raise BadInput(
            Problem.RELAY_CANNOT_LISTEN, port=error.port, cause=system_cause(error.socketError)
        ) from None
    return int(port)
