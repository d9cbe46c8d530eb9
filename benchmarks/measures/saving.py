"""What saving adds to a move, and what a long history adds to launch and to `stats`."""

import statistics
import time
from unittest import mock

from benchmarks.measures.bench import spread
from ce_audio.folders import database_path
from ce_audio.storage.database import Database
from ce_audio.storage.matches import Matches
from tests.rigs.kills import kill_repeatedly
from tests.rigs.table import Seat
from tests.rigs.terminal import piped

MATCHES = 10_000
PLAYED = 20
KILLS = 200
LONG_MATCH = 24_000


def _run_times():
    def median(*flags):
        times = []
        for _ in range(15):
            start = time.perf_counter()
            assert piped(*flags).returncode == 0
            times.append(time.perf_counter() - start)
        return statistics.median(times)

    return median(), median("stats")


def _play_and_time():
    times, save = [], Matches.save

    def timed(matches, record):
        start = time.perf_counter()
        save(matches, record)
        times.append(time.perf_counter() - start)

    with mock.patch.object(Matches, "save", timed):
        for seed in range(PLAYED):
            seat = Seat(seed=seed, counted=True, new=True)
            seat.finish()
            seat.leave()
    return times


def _whole_moves(synchronous):
    """From a typed move to its answer, with a lap of three opponents."""
    times = []
    for seed in range(PLAYED):
        seat = Seat(seed=seed, counted=True, new=True)
        seat.saved_matches._database._connected().execute(f"PRAGMA synchronous = {synchronous}")
        while not seat.finished:
            typed, start = seat.some_move(), time.perf_counter()
            seat(typed)
            times.append(time.perf_counter() - start)
        seat.leave()
    return times


def _copy_matches():
    """Fill the database with copies of the matches played, moves and all."""
    database = Database(database_path())
    with database.writing() as connection:
        columns = ", ".join(
            row[1] for row in connection.execute("PRAGMA table_info(matches)") if row[1] != "id"
        )
        originals = [
            number for (number,) in connection.execute("SELECT id FROM matches WHERE status = 'finished'")
        ]
        for index in range(MATCHES - len(originals)):
            original = originals[index % len(originals)]
            copy = connection.execute(
                f"INSERT INTO matches ({columns}) SELECT {columns} FROM matches WHERE id = ?", (original,)
            )
            query = "INSERT INTO moves SELECT ?, number, action, shuffles FROM moves WHERE match = ?"
            connection.execute(query, (copy.lastrowid, original))
    database.close()


def saving():
    empty = _run_times()
    yield f"Saving a move and the lap after it: {spread(_play_and_time())}."
    yield f"A whole move: {spread(_whole_moves('FULL'))}."
    yield f"A whole move, if it did not wait for the disk: {spread(_whole_moves('NORMAL'))}."
    _copy_matches()
    for name, before, after in zip(("Launch", "Stats"), empty, _run_times(), strict=True):
        yield f"{name}: {before:.3f} s with no past match, {after:.3f} s with {MATCHES:,}."
    yield f"Saving a move with {MATCHES:,} stored: {spread(_play_and_time())}."
    yield f"The database is then {database_path().stat().st_size / 2**20:.0f} MB."
    database_path().rename(database_path().with_name("matches-damaged-1.sqlite3"))
    start = time.perf_counter()
    assert "recovered" in piped("stats").stdout
    yield f"Recovering them all from a file that was set aside: {time.perf_counter() - start:.1f} s."


def kills():
    checked, finished = kill_repeatedly(KILLS, seed=2)
    yield f"{KILLS} kills: all {checked} announced moves were stored, and {finished} matches were each counted once."


def resuming():
    seat = Seat(counted=True, target=100_000)
    while seat.viewpoint.next_move < LONG_MATCH:
        seat.move()
    seat.leave()
    yield f"Resuming a match of {LONG_MATCH:,} moves, from launch to leaving: {_run_times()[0]:.2f} s."
