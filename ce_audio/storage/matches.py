"""Saves, finds and lists matches."""

import sqlite3
import time
from dataclasses import dataclass

from ce_audio.options.table import Table, preset_name

from . import record as text
from .database import Database, StorageError
from .lock import Lock, Taken
from .record import Record


class DamagedMatch(StorageError):
    def __init__(self, number: int) -> None:
        super().__init__(f"Match {number} is damaged and cannot be opened; it is kept as it is.")


@dataclass(frozen=True)
class Listing:
    id: int
    started: float
    status: str
    won: bool
    table: Table | None
    """None if it is damaged."""


class Matches:
    """A game holds a lock on the match it is playing, so that no other game resumes it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock: Lock | None = None
        self.busy = False
        """Whether `claim` passed over a match that another game has open."""

    def claim(self) -> int | None:
        """Lock the latest unfinished match that no other game holds, and give its number."""
        query = "SELECT id FROM matches WHERE status = 'open' AND NOT practice ORDER BY updated DESC"
        with self._database.transaction(write=True) as connection:
            for (number,) in connection.execute(query).fetchall():
                try:
                    self._hold(number)
                except Taken:
                    self.busy = True
                else:
                    return int(number)
        return None

    def load(self, number: int) -> Record | None:
        with self._database.transaction() as connection:
            query = "SELECT setup, intent, practice, status FROM matches WHERE id = ?"
            row = connection.execute(query, (number,)).fetchone()
            query = "SELECT action, shuffles FROM moves WHERE match = ? ORDER BY number"
            moves = connection.execute(query, (number,)).fetchall()
        if row is None:
            return None
        try:
            return Record(
                text.decode_table(row[0]),
                practice=bool(row[2]),
                moves=[text.decode_move(*move) for move in moves],
                intent=text.decode_intent(row[1]),
                finished=row[3] == "finished",
                id=number,
                saved_moves=len(moves),
            )
        except text.UNREADABLE:
            raise DamagedMatch(number) from None

    def save(self, record: Record) -> None:
        """Store all that is new in one transaction, so that a result and its last move land together."""
        with self._database.transaction(write=True) as connection:
            number = record.id or self._insert(connection, record)
            unsaved = enumerate(record.moves[record.saved_moves :], record.saved_moves)
            connection.executemany(
                "INSERT INTO moves VALUES (?, ?, ?, ?)",
                [(number, index, *text.encode_move(move)) for index, move in unsaved],
            )
            connection.execute(
                """UPDATE matches SET updated = ?, status = ?, intent = ?, won = ?, score = ?,
                   rounds = rounds + ?, rounds_won = rounds_won + ? WHERE id = ?""",
                (
                    time.time(),
                    "finished" if record.finished else "open",
                    text.encode_intent(record.intent),
                    record.won,
                    record.score,
                    len(record.unsaved_rounds),
                    sum(record.unsaved_rounds),
                    number,
                ),
            )
        record.id, record.saved_moves = number, len(record.moves)
        record.unsaved_rounds.clear()
        if record.finished:
            self.release(for_good=True)

    def leave(self, number: int) -> None:
        """Stop offering a match to resume. It stays for `replay`."""
        with self._database.transaction(write=True) as connection:
            connection.execute(
                "UPDATE matches SET status = 'left' WHERE id = ? AND status = 'open'", (number,)
            )
        self.release(for_good=True)

    def latest(self, limit: int) -> tuple[list[Listing], int]:
        """The newest matches, and how many there are in all."""
        with self._database.transaction() as connection:
            query = "SELECT id, started, status, won, setup FROM matches ORDER BY id DESC LIMIT ?"
            rows = connection.execute(query, (limit,)).fetchall()
            (total,) = connection.execute("SELECT count(*) FROM matches").fetchone()
        return [Listing(row[0], row[1], row[2], bool(row[3]), _table(row[4])) for row in rows], total

    def release(self, *, for_good: bool = False) -> None:
        if self._lock:
            self._lock.release(for_good=for_good)
            self._lock = None

    def _hold(self, number: int) -> None:
        self.release()
        self._lock = Lock(self._database.path.parent / "locks" / str(number))

    def _insert(self, connection: sqlite3.Connection, record: Record) -> int:
        table = record.table
        (number,) = (
            connection.execute(
                """INSERT INTO matches
               (started, updated, status, practice, counted, setup, intent, rules, scoring, seats, level)
               VALUES (?, 0, 'open', ?, ?, ?, '', ?, ?, ?, ?)""",
                (
                    time.time(),
                    record.practice,
                    record.counted,
                    text.encode_table(table),
                    preset_name(table.rules),
                    table.rules.scoring.value,
                    table.seats,
                    table.level,
                ),
            )
            .execute("SELECT last_insert_rowid()")
            .fetchone()
        )
        if not record.practice:
            self._hold(number)
        return int(number)


def _table(setup: str) -> Table | None:
    try:
        return text.decode_table(setup)
    except text.UNREADABLE:
        return None
