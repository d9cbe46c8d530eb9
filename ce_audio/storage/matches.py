"""Saves, finds and lists matches. At a club `matches` is a view of one owner's, so writes name `main.matches`."""

import json
import sqlite3
import time
from contextlib import suppress
from typing import BinaryIO, NamedTuple

from ce_audio.engine import Rules
from ce_audio.options.house_rules import preset_name
from ce_audio.options.setup import Setup

from . import record as text
from .database import Database, surviving_damage
from .errors import DamagedMatch
from .lock import take_lock
from .record import Record, Status


class Listing(NamedTuple):
    id: int
    started: float
    status: str
    won: bool
    setup: Setup | None
    """None if it is damaged."""


class Matches:
    """A game holds a lock on the match it is playing, so that no other game resumes it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._locks: dict[int, BinaryIO] = {}

    @surviving_damage
    def unfinished(self) -> list[int]:
        """The numbers of the matches to resume, the latest first."""
        query = """SELECT id FROM matches WHERE status = 'open' AND NOT practice AND NOT friends
                   ORDER BY updated DESC"""
        with self._database.reading() as connection:
            return [number for (number,) in connection.execute(query)]

    def hold(self, number: int) -> bool:
        """False if another game holds it. The system frees the lock if this game dies."""
        if (folder := self._database.locks) and number not in self._locks:
            try:
                self._locks[number] = take_lock(folder / str(number))
            except TimeoutError:
                return False
            except OSError:
                # Where no lock can be made, nothing can be saved either, so playing on does no harm.
                return True
        return True

    def release(self, number: int, *, for_good: bool = False) -> None:
        """`for_good` also removes the file, which is safe only if nobody will want this lock again."""
        if lock := self._locks.pop(number, None):
            lock.close()
            if for_good and (folder := self._database.locks):
                with suppress(OSError):
                    (folder / str(number)).unlink()

    def release_all(self) -> None:
        for number in list(self._locks):
            self.release(number)

    @surviving_damage
    def load(self, number: int) -> Record | None:
        with self._database.reading() as connection:
            query = "SELECT setup, intent, practice, status, settings, friends FROM matches WHERE id = ?"
            row = connection.execute(query, (number,)).fetchone()
            query = "SELECT action, shuffles FROM moves WHERE match = ? ORDER BY number"
            moves = connection.execute(query, (number,)).fetchall()
        if row is None:
            return None
        setup, intent, practice, status, settings, friends = row
        try:
            return Record(
                text.decode_setup(setup),
                practice=bool(practice),
                settings=dict(json.loads(settings)),
                moves=[text.decode_move(*move) for move in moves],
                intent=text.decode_intent(intent),
                status=Status(status),
                id=number,
                saved_moves=len(moves),
                friends=bool(friends),
            )
        except text.UNREADABLE:
            raise DamagedMatch(number) from None

    @surviving_damage
    def save(self, record: Record) -> None:
        """Store all that is new in one transaction, so that a result and its last move land together."""
        # The table sends a guest any moves that it lacks, until the match has ended.
        resendable = record.status is Status.OPEN and bool(record.id and record.moves[-1].seen)
        with self._database.writing(synced=not resendable) as connection:
            if record.id and not self._is_ours(connection, record.id, record.saved_moves):
                record.id, record.saved_moves = None, 0
            number = record.id or self._insert(connection, record)
            unsaved = enumerate(record.moves[record.saved_moves :], record.saved_moves)
            connection.executemany(
                "INSERT INTO moves VALUES (?, ?, ?, ?)",
                [(number, index, *text.encode_move(move)) for index, move in unsaved],
            )
            connection.execute(
                """UPDATE main.matches SET updated = ?, status = ?, intent = ?, won = ?, score = ?,
                   rounds = rounds + ?, rounds_won = rounds_won + ? WHERE id = ?""",
                (
                    time.time(),
                    record.status.value,
                    text.encode_intent(record.intent),
                    record.won,
                    record.score,
                    len(record.unsaved_rounds),
                    sum(record.unsaved_rounds),
                    number,
                ),
            )
            self.hold(number)
        record.id, record.saved_moves = number, len(record.moves)
        record.unsaved_rounds.clear()
        if record.status is not Status.OPEN:
            self.release(number, for_good=record.status is Status.FINISHED or record.practice)

    @surviving_damage
    def abandon(self, number: int) -> None:
        """Stop offering a match that cannot be opened. It is kept as it is."""
        with self._database.writing() as connection:
            connection.execute(
                "UPDATE main.matches SET status = 'left' WHERE id = ? AND status = 'open'", (number,)
            )
        self.release(number, for_good=True)

    @surviving_damage
    def latest(self, limit: int | None) -> tuple[list[Listing], int]:
        """The newest matches, and how many there are in all."""
        with self._database.reading() as connection:
            # A recovered match can have a later number than those played after it.
            query = """SELECT id, started, status, won, setup FROM matches
                       ORDER BY started DESC, id DESC LIMIT ?"""
            rows = connection.execute(query, (limit or -1,)).fetchall()
            (total,) = connection.execute("SELECT count(*) FROM matches").fetchone()
        return [Listing(row[0], row[1], row[2], bool(row[3]), _setup(row[4])) for row in rows], total

    @surviving_damage
    def any_under(self, rules: Rules, *, but: int | None) -> bool:
        """A longer or shorter match of a named game counts too."""
        query = "SELECT 1 FROM matches WHERE id IS NOT ? AND ((rules = ? AND rules != 'custom') OR instr(setup, ?))"
        with self._database.reading() as connection:
            return bool(
                connection.execute(query, (but, preset_name(rules), json.dumps(rules.as_data()))).fetchone()
            )

    @surviving_damage
    def last_left(self) -> int | None:
        query = """SELECT id FROM matches WHERE status = 'left' AND NOT friends
                   ORDER BY updated DESC, id DESC LIMIT 1"""
        with self._database.reading() as connection:
            return next((int(number) for (number,) in connection.execute(query)), None)

    def _is_ours(self, connection: sqlite3.Connection, number: int, moves: int) -> bool:
        """False if the stored match is gone, or another game played on with it while this one had no lock."""
        (last,) = connection.execute("SELECT max(number) FROM moves WHERE match = ?", (number,)).fetchone()
        return last == moves - 1 and self.hold(number)

    def _insert(self, connection: sqlite3.Connection, record: Record) -> int:
        setup = record.setup
        cursor = connection.execute(
            """INSERT INTO main.matches
               (started, updated, status, practice, counted, setup, intent, rules, scoring, seats, level, settings,
                friends)
               VALUES (?, 0, 'open', ?, ?, ?, '', ?, ?, ?, ?, ?, ?)""",
            (
                time.time(),
                record.practice,
                record.counted,
                text.encode_setup(setup),
                setup.title or preset_name(setup.rules),
                setup.rules.scoring.value,
                setup.seats,
                "friends" if setup.elsewhere and not setup.levels else setup.level,
                json.dumps(record.settings),
                record.friends,
            ),
        )
        return cursor.lastrowid or 0


def _setup(stored: str) -> Setup | None:
    try:
        return text.decode_setup(stored)
    except text.UNREADABLE:
        return None
