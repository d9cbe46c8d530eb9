"""A club's one file: its players, its tables, and the matches of both.

Matches are kept as in any database of the game, with an owner. Every query of them goes through a view that
shows one owner's alone, so the code that serves one person at home cannot reach another's here.
"""

import os
import secrets
import sqlite3
import sys
import time
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ce_audio.options import durable
from ce_audio.options.friends import name_sound

from .database import Database, unavailable
from .errors import Cause, Unavailable
from .migrations import migrate

VERSION = 1
_APPLICATION = 0x43453843
_TABLES = """
BEGIN IMMEDIATE;
CREATE TABLE club (version INTEGER NOT NULL, secret TEXT NOT NULL, invitation TEXT NOT NULL);
INSERT INTO club VALUES (1, '{secret}', '{invitation}');
CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    sound TEXT NOT NULL UNIQUE,         -- the name as it is heard
    seen REAL NOT NULL,
    place TEXT NOT NULL DEFAULT '',     -- a table's id, alone, or empty for the lobby
    settings TEXT NOT NULL DEFAULT '{{}}',
    banned INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX banned_players ON players (id) WHERE banned;
CREATE TABLE devices (digest TEXT PRIMARY KEY, player TEXT NOT NULL REFERENCES players ON DELETE CASCADE);
CREATE INDEX devices_of ON devices (player);
CREATE TABLE blocks (
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    blocked TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (player, blocked)
);
CREATE INDEX blocks_of ON blocks (blocked);
CREATE TABLE tables (id TEXT PRIMARY KEY, state BLOB NOT NULL);
ALTER TABLE matches ADD COLUMN owner TEXT NOT NULL DEFAULT '';  -- a player's id, or a table's
CREATE INDEX matches_of ON matches (owner);
CREATE INDEX practice_matches ON matches (started) WHERE practice;
CREATE TRIGGER moves_go_too BEFORE DELETE ON matches BEGIN DELETE FROM moves WHERE match = old.id; END;
COMMIT;
"""
_EACH_RUN = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA fullfsync = ON;
PRAGMA foreign_keys = ON;
PRAGMA secure_delete = ON;
PRAGMA temp_store = MEMORY;
CREATE TEMP VIEW matches AS SELECT * FROM main.matches WHERE owner = current_owner();
"""


class NotAClub(Exception):
    pass


class Player(NamedTuple):
    id: str
    name: str
    seen: float
    place: str
    settings: str
    banned: bool


_PLAYER = f"SELECT {', '.join(Player._fields)} FROM players"


class ClubFile:
    """For one thread. Every failure is raised as `Unavailable`."""

    def __init__(self, path: Path, patience: float) -> None:
        """Makes it if there is none. `patience` is for another program's lock. Raises `NotAClub` too."""
        self.path, self.owner = path, ""
        self._log: BinaryIO | None = None
        with _explained():
            path.parent.mkdir(parents=True, exist_ok=True)
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
            self._connection = sqlite3.connect(path, timeout=5, isolation_level=None)
            try:
                self._prepare()
            except BaseException:
                self._connection.close()
                raise
            self._connection.execute(f"PRAGMA busy_timeout = {round(patience * 1000)}")

    def _prepare(self) -> None:
        connection = self._connection
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        if not tables:
            connection.execute(f"PRAGMA application_id = {_APPLICATION}")
        if connection.execute("PRAGMA application_id").fetchone() != (_APPLICATION,):
            raise NotAClub
        if "club" in tables and connection.execute("SELECT version FROM club").fetchone()[0] > VERSION:
            raise Unavailable(Cause.NEWER)
        migrate(connection)
        if "club" not in tables:
            connection.executescript(_TABLES.format(secret=secrets.token_hex(32), invitation=_invitation()))
        self.secret: str = connection.execute("SELECT secret FROM club").fetchone()[0]
        connection.create_function("current_owner", 0, lambda: self.owner)
        connection.executescript(_EACH_RUN)

    @contextmanager
    def transaction(self, begin: str = "BEGIN IMMEDIATE") -> Iterator[sqlite3.Connection]:
        with _explained(), self._connection:
            self._connection.execute(begin)
            yield self._connection

    @property
    def changes(self) -> int:
        """It differs after any write. It can wrap round."""
        return self._connection.total_changes

    def sync_only_when_asked(self) -> None:
        """From now on a commit outlasts a kill at once, and a power cut after the next `sync`."""
        with self.transaction("BEGIN") as connection:
            # A read makes the write-ahead log, which then stays until this connection closes.
            connection.execute("SELECT * FROM club").fetchall()
            self._log = Path(f"{self.path.resolve()}-wal").open("r+b", buffering=0)  # noqa: SIM115
        self._change("PRAGMA synchronous = NORMAL")

    def sync(self) -> None:
        """On any thread. A sync of the log after a commit is all that SQLite's `FULL` adds to `NORMAL`."""
        assert self._log
        with _explained():
            os.fsync(self._log.fileno())
        if sys.platform == "darwin":
            import fcntl

            # There the drive may still hold it in its cache. Not every file system can be asked.
            with suppress(OSError):
                fcntl.fcntl(self._log, fcntl.F_FULLFSYNC)

    def write_again(self) -> None:
        """Copy the whole log into the file, and sync that."""
        with _explained():
            if self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise Unavailable(Cause.LOCKED)

    def close(self) -> None:
        if self._log:
            self._log.close()
        self._connection.close()

    def back_up(self, path: Path) -> None:
        """As it stands at one moment, even while a server writes to it."""
        draft = path.with_name(f"{path.name}.new")
        with _explained():
            try:
                os.close(os.open(draft, os.O_CREAT | os.O_WRONLY | os.O_TRUNC, 0o600))
                with closing(sqlite3.connect(draft)) as copy:
                    self._connection.backup(copy)
                durable.rename(draft, path)
            finally:
                draft.unlink(missing_ok=True)

    @property
    def invitation(self) -> str:
        return self._column("SELECT invitation FROM club")[0]

    def renew_invitation(self) -> None:
        self._change("UPDATE club SET invitation = ?", _invitation())

    def player(self, id: str) -> Player | None:
        return next(iter(self._players("WHERE id = ?", id)), None)

    def player_named(self, name: str) -> Player | None:
        return next(iter(self._players("WHERE sound = ?", name_sound(name))), None)

    def player_at(self, digest: str) -> Player | None:
        return next(
            iter(self._players("WHERE id = (SELECT player FROM devices WHERE digest = ?)", digest)), None
        )

    def players(self) -> list[Player]:
        return self._players("ORDER BY sound")

    def banned(self) -> list[str]:
        return self._column("SELECT id FROM players WHERE banned")

    def unseen_since(self, when: float, most: int) -> list[str]:
        return self._column("SELECT id FROM players WHERE seen < ? AND NOT banned LIMIT ?", when, most)

    def add_player(self, id: str, name: str, now: float) -> Player:
        """Their id is the digest of their first device's key."""
        with self.transaction() as connection:
            query = "INSERT INTO players (id, name, sound, seen) VALUES (?, ?, ?, ?)"
            connection.execute(query, (id, name, name_sound(name), now))
            connection.execute("INSERT INTO devices VALUES (?, ?)", (id, id))
        return Player(id, name, now, "", "{}", banned=False)

    def add_device(self, digest: str, player: str) -> None:
        self._change("INSERT OR REPLACE INTO devices VALUES (?, ?)", digest, player)

    def note_visit(self, id: str, place: str, now: float) -> None:
        self._change("UPDATE players SET place = ?, seen = ? WHERE id = ?", place, now, id)

    def save_settings(self, id: str, settings: str) -> None:
        self._change("UPDATE players SET settings = ? WHERE id = ?", settings, id)

    def ban(self, id: str, banned: bool) -> None:
        self._change("UPDATE players SET banned = ? WHERE id = ?", banned, id)

    def delete_player(self, id: str) -> None:
        with self.transaction() as connection:
            connection.execute("DELETE FROM main.matches WHERE owner = ?", (id,))
            connection.execute("DELETE FROM players WHERE id = ?", (id,))

    def block(self, player: str, other: str, blocked: bool) -> None:
        add, remove = (
            "INSERT OR IGNORE INTO blocks VALUES (?, ?)",
            "DELETE FROM blocks WHERE player = ? AND blocked = ?",
        )
        self._change(add if blocked else remove, player, other)

    def blocked_by(self, player: str) -> list[Player]:
        return self._players(
            "WHERE id IN (SELECT blocked FROM blocks WHERE player = ?) ORDER BY sound", player
        )

    def blockers_of(self, player: str) -> list[str]:
        return self._column("SELECT player FROM blocks WHERE blocked = ?", player)

    def tables(self) -> dict[str, bytes]:
        with _explained():
            return dict(self._connection.execute("SELECT id, state FROM tables"))

    def save_table(self, id: str, state: bytes) -> None:
        self._change("INSERT OR REPLACE INTO tables VALUES (?, ?)", id, state)

    def delete_table(self, id: str) -> None:
        with self.transaction() as connection:
            connection.execute("DELETE FROM main.matches WHERE owner = ?", (id,))
            connection.execute("DELETE FROM tables WHERE id = ?", (id,))

    def keep_only(self, owner: str, matches: Collection[int]) -> None:
        kept = ", ".join(str(int(number)) for number in matches)
        self._change(f"DELETE FROM main.matches WHERE owner = ? AND id NOT IN ({kept})", owner)

    def keep_latest(self, owner: str, most: int) -> None:
        latest = "SELECT id FROM main.matches WHERE owner = ? ORDER BY updated DESC LIMIT -1 OFFSET ?"
        self._change(f"DELETE FROM main.matches WHERE id IN ({latest})", owner, most)

    def daily_players(self, day: date, rounds: int) -> list[Player]:
        """Those who may have finished that day's deals."""
        owners = """SELECT owner FROM main.matches WHERE practice AND started >= ? AND status = 'finished'
                    AND instr(settings, ?) GROUP BY owner HAVING count(*) >= ?"""
        began = time.mktime(day.timetuple())
        return self._players(f"WHERE NOT banned AND id IN ({owners})", began, f'"daily": "{day}"', rounds)

    def _players(self, clause: str, *values: object) -> list[Player]:
        with _explained():
            return [Player(*row) for row in self._connection.execute(f"{_PLAYER} {clause}", values)]

    def _column(self, query: str, *values: object) -> list[str]:
        with _explained():
            return [value for (value,) in self._connection.execute(query, values)]

    def _change(self, query: str, *values: object) -> None:
        with _explained():
            self._connection.execute(query, values)


class OwnMatches(Database):
    """The part of a club's file that belongs to one player, or to one table."""

    def __init__(self, file: ClubFile, owner: str) -> None:
        super().__init__(file.path)
        self.locks = None
        self._file, self._owner = file, owner

    @contextmanager
    def writing(self, *, synced: bool = True) -> Iterator[sqlite3.Connection]:
        self._file.owner = self._owner
        with self._file.transaction() as connection:
            yield connection
            connection.execute("UPDATE main.matches SET owner = ? WHERE owner = ''", (self._owner,))

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        self._file.owner = self._owner
        with self._file.transaction("BEGIN") as connection:
            yield connection


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise unavailable(error) from error


def _invitation() -> str:
    """Easy to read out, and never taken for a table's code of nine digits."""
    return f"{secrets.randbelow(10**15):015}"
