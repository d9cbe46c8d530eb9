"""The stock mailbox server, for a club or for a home with no internet."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from twisted.application.internet import StreamServerEndpointService
from twisted.internet.error import CannotListenError
from wormhole_mailbox_server import server_tap
from wormhole_mailbox_server.database import DBError

from ce_audio.options.problems import BadInput, Problem, system_cause

from .library import reactor


def serve(address: str, port: int, database: Path, on_listening: Callable[[int], None]) -> None:
    """Until the process is told to stop. Port 0 takes any that is free. Raises `BadInput`."""
    options = server_tap.Options()
    # Nobody may ask which meeting places are in use, and no request is logged.
    options.parseOptions(["--channel-db", str(database), "--disallow-list", "--blur-usage", "3600"])
    try:
        database.parent.mkdir(parents=True, exist_ok=True)
        service = server_tap.makeService(options)
    except (OSError, sqlite3.Error, DBError) as error:
        raise BadInput(Problem.RELAY_FILE, path=database) from error
    # Its own listener would only log a port that is taken, and go on.
    stock = next(part for part in service if isinstance(part, StreamServerEndpointService))
    stock.disownServiceParent()  # type: ignore[no-untyped-call]
    try:
        listening = reactor.listenTCP(port, stock.factory, backlog=512, interface=address)
    except CannotListenError as error:
        raise BadInput(
            Problem.RELAY_CANNOT_LISTEN, port=port, cause=system_cause(error.socketError)
        ) from None
    service.startService()
    reactor.callWhenRunning(on_listening, listening.getHost().port)
    reactor.run()
