"""Finished matches of someone who keeps no copy during play, since their table runs in the same process."""

import json
from collections.abc import Callable
from contextlib import suppress

from .database import Database
from .errors import StorageError
from .record import Record


def keep_result(database: Database, save: Callable[[Record], None], match: str, record: Record) -> None:
    """Once, however often the table sends it. `match` is what the table calls it."""
    record.settings = {"table-match": match}
    query = "SELECT 1 FROM matches WHERE friends AND settings = ?"
    with suppress(StorageError), database.reading() as connection:
        if connection.execute(query, (json.dumps(record.settings),)).fetchone():
            return
    save(record)
