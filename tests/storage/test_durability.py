import os
import stat
import sys

import pytest

from ce_audio.engine import PRESETS
from ce_audio.folders import database_path
from ce_audio.options.rule_file import write_rules
from ce_audio.storage.database import Database
from ce_audio.storage.matches import Matches
from ce_audio.storage.settings_file import SettingsFile
from ce_audio.storage.table_file import TableFile
from tests.rigs.table import Seat

FULL = 2


def test_every_commit_waits_for_the_disk():
    with Database(database_path()).writing() as connection:
        assert connection.execute("PRAGMA synchronous").fetchone() == (FULL,)
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_all_that_is_told_is_already_committed(level):
    you, stored = Seat(counted=True, level=level), Matches(Database(database_path()))
    for _ in range(5):
        you.client.type(you.some_move())
        while True:
            you.client.take()
            assert len(stored.load(1).moves) == you.viewpoint.next_move
            if not you.scheduler.slow:
                break
            you.scheduler.slow.pop(0)()


def test_a_lap_of_nine_opponents_is_one_commit(monkeypatch):
    you, commits, save = Seat(counted=True, opponents=9), [], Matches.save
    monkeypatch.setattr(Matches, "save", lambda *given: commits.append(save(*given)))
    you.move()
    assert (len(commits), you.viewpoint.next_move > 10) == (1, True)


@pytest.mark.skipif(sys.platform == "win32", reason="a folder cannot be synced there")
@pytest.mark.parametrize(
    "write",
    [
        lambda path: SettingsFile(path).save({"rate": 300}),
        lambda path: TableFile(path).write(b"{}"),
        lambda path: write_rules(path, PRESETS["switch"]),
    ],
    ids=["settings", "friends", "rules"],
)
def test_a_file_is_synced_before_it_takes_its_name_and_its_folder_after(tmp_path, monkeypatch, write):
    path, synced = tmp_path / "file", []
    monkeypatch.setattr(
        os, "fsync", lambda number: synced.append((stat.S_ISDIR(os.fstat(number).st_mode), path.exists()))
    )
    write(path)
    assert synced == [(False, False), (True, True)]
