import logging
import sqlite3
from contextlib import closing, contextmanager

import pytest

from ce_audio.folders import database_path, log_path
from ce_audio.storage import migrations
from ce_audio.storage.database import Database
from ce_audio.storage.errors import Unavailable
from ce_audio.storage.fault_log import LARGEST, OLDER_FILES, start_log
from tests.rigs.table import Seat


@contextmanager
def locked():
    with closing(sqlite3.connect(database_path(), isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


def stored_moves():
    with closing(sqlite3.connect(database_path())) as connection:
        return connection.execute("SELECT count(*) FROM moves").fetchone()[0]


def wait(you):
    for _ in range(10):
        you.scheduler.pass_time()
    return you.told()


def test_moves_made_under_a_lock_are_stored_when_it_passes_without_another_move():
    you = Seat(counted=True)
    with locked():
        said = you.move() + wait(you) + you.move() + wait(you)
        assert [line for line in said if "saved" in line] == [
            "Matches cannot be saved, because another program has locked their file. Play goes on."
        ]
    assert stored_moves() == 1
    assert wait(you) == ["Saving works again, and this match is saved."]
    assert stored_moves() == you.viewpoint.next_move


def test_a_brief_lock_is_not_worth_a_word():
    you = Seat(counted=True)
    with locked():
        said = you.move()
    assert not any("saved" in line for line in said + wait(you))
    assert stored_moves() == you.viewpoint.next_move


def test_no_key_waits_for_the_database(monkeypatch):
    waits = []
    connect = sqlite3.connect
    you = Seat(counted=True)
    with locked():
        you.move()
        monkeypatch.setattr(
            sqlite3, "connect", lambda *a, **k: waits.append(k["timeout"]) or connect(*a, **k)
        )
        you.move()
    assert set(waits) == {0}


@pytest.mark.parametrize("finish", [False, True])
def test_the_farewell_says_what_is_true(finish):
    you = Seat(counted=True, target=1)
    with locked():
        you.finish() if finish else you.move()
        assert you("x") == ["The latest moves could not be saved. Goodbye."]


def test_an_emptied_database_is_not_taken_for_a_first_run():
    Seat(counted=True).leave()
    database_path().write_bytes(b"")
    you = Seat(counted=True)
    assert (
        you.opening.count(
            "The file of saved matches was found empty, so past matches and statistics are lost."
        )
        == 1
    )
    you.leave()
    assert Seat(counted=True).opening[0].startswith("Resuming")


def test_a_match_resumes_from_a_read_only_database_with_one_warning(monkeypatch):
    you = Seat(counted=True)
    you.move()
    you.leave()
    # File modes do not stop the administrator, who may be running the tests.
    connect = sqlite3.connect

    def read_only(name, **options):
        if name == database_path():
            name, options["uri"] = f"{name.as_uri()}?mode=ro", True
        return connect(name, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    again = Seat(counted=True)
    assert again.view == you.view
    said = again.opening + again.move() + wait(again)
    assert [line for line in said if "saved" in line] == [
        "Matches cannot be saved, because their folder or file is read-only. Play goes on."
    ]


def test_a_migration_that_fails_changes_nothing_and_sets_nothing_aside(home, monkeypatch):
    Seat(counted=True).leave()

    def faulty(connection):
        connection.execute("DELETE FROM moves")
        connection.execute("SELECT no_such_column FROM matches")

    monkeypatch.setattr(migrations, "STEPS", (*migrations.STEPS, faulty))
    monkeypatch.setattr(migrations, "VERSION", len(migrations.STEPS))
    with pytest.raises(Unavailable), Database(database_path()).reading():
        pass
    assert (stored_moves(), list(home.glob("*damaged*"))) == (1, [])


def test_faults_go_to_a_log_that_does_not_grow_without_end(home, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    start_log(log_path())
    you = Seat(counted=True)
    assert not log_path().exists()
    with locked():
        you.move()
        wait(you)
    assert "LOCKED" in log_path().read_text()
    for _ in range(8):
        logging.getLogger("ce_audio").error("x" * (LARGEST // 2))
    assert len(list(home.glob("ce-audio.log*"))) == 1 + OLDER_FILES
