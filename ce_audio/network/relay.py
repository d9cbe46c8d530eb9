"""The stock mailbox server, for a club or for a home with no internet."""

import sqlite3
import time
from collections.abc import Callable
from pathlib import Path

from twisted.internet.error import CannotListenError
from twisted.internet.task import LoopingCall
from wormhole_mailbox_server.database import DBError, create_or_upgrade_channel_db
from wormhole_mailbox_server.increase_rlimits import increase_rlimits
from wormhole_mailbox_server.server import make_server
from wormhole_mailbox_server.server_tap import CHANNEL_EXPIRATION_TIME, EXPIRATION_CHECK_PERIOD
from wormhole_mailbox_server.web import make_web_server

from ce_audio.options.problems import BadInput, Problem, system_cause

from .library import reactor


def serve(address: str, port: int, path: Path, on_listening: Callable[[int], None]) -> None:
    """Until the process is told to stop. Port 0 takes any that is free. Raises `BadInput`."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        database = create_or_upgrade_channel_db(str(path))
        # Otherwise every message waits for the disk, and a move at ten seats is ten messages.
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
    except (OSError, sqlite3.Error, DBError) as error:
        raise BadInput(Problem.RELAY_FILE, path=path) from error
    increase_rlimits()
    # Nobody may ask which meeting places are in use.
    server = make_server(database, allow_list=False)
    try:
        listening = reactor.listenTCP(port, make_web_server(server, False), backlog=512, interface=address)
    except CannotListenError as error:
        raise BadInput(
            Problem.RELAY_CANNOT_LISTEN, port=port, cause=system_cause(error.socketError)
        ) from None
    forgetting = LoopingCall(
        lambda: server.prune_all_apps(time.time(), time.time() - CHANNEL_EXPIRATION_TIME)
    )
    forgetting.start(EXPIRATION_CHECK_PERIOD)
    reactor.callWhenRunning(on_listening, listening.getHost().port)
    reactor.run()
