import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from ce_audio.folders import database_path
from ce_audio.storage import salvage
from ce_audio.storage.database import Database
from ce_audio.storage.matches import Matches
from ce_audio.storage.statistics import statistics
from tests.rigs.damage import PAGE, unreadable_matches, zero_page
from tests.rigs.table import Seat
from tests.rigs.terminal import piped

MATCHES = 300
RELEASED = Path(__file__).parent / "released"
SET_ASIDE = "The saved matches were damaged, so the file was set aside as matches-damaged-1.sqlite3."


@pytest.fixture
def history(home):
    """Finished matches, and after them one that is in play."""
    you = Seat(counted=True, target=30)
    you.finish()
    you.leave()
    with closing(sqlite3.connect(database_path())) as connection, connection:
        columns = ", ".join(row[1] for row in connection.execute("PRAGMA table_info(matches)").fetchall()[2:])
        for number in range(2, MATCHES + 1):
            query = f"INSERT INTO matches SELECT ?, started + ? * 1e-6, {columns} FROM matches WHERE id = 1"
            connection.execute(query, (number, number))
            query = "INSERT INTO moves SELECT ?, number, action, shuffles FROM moves WHERE match = 1"
            connection.execute(query, (number,))
    you = Seat(counted=True)
    you.move()
    you.leave()
    return you.view


def damage_one_page():
    zero_page(database_path(), database_path().stat().st_size // PAGE // 2)
    lost = unreadable_matches(database_path())
    assert 1 <= len(lost) <= 4
    return lost


def played():
    with closing(Database(database_path())) as database:
        return statistics(database).overall.matches_played


def counted(kept, lost):
    return f"{SET_ASIDE} {kept} matches were recovered. {lost} {'match was' if lost == 1 else 'matches were'} lost."


def set_aside_as_earlier_releases_did(home):
    """And begin a match in the new database."""
    database_path().rename(home / "old")
    you = Seat(counted=True, seed=5)
    you.move()
    you.leave()
    (home / "old").rename(home / "matches-damaged-1.sqlite3")
    return you.view


def test_one_bad_page_costs_only_its_matches(history, home):
    lost = damage_one_page()
    you = Seat(counted=True)
    assert you(f"replay {lost[0]}") == [counted(MATCHES + 1 - len(lost), len(lost))]
    assert played() == MATCHES - len(lost)
    assert you(f"replay {lost[-1] + 1}")[0].startswith(f"Match {lost[-1] + 1}:")
    you.leave()
    again = Seat(counted=True)
    assert (again.opening[0].split()[0], again.view) == ("Resuming", history)
    assert unreadable_matches(home / "matches-damaged-1.sqlite3") == lost


def test_the_replay_subcommand_says_what_was_lost(history):
    lost = damage_one_page()
    assert piped("replay", lost[0]).stderr == counted(MATCHES + 1 - len(lost), len(lost)) + "\n"


@pytest.mark.parametrize("page", [0, 2, 3], ids=["header", "numbering", "index"])
def test_a_page_that_holds_no_match_loses_none(history, page):
    zero_page(database_path(), page)
    you = Seat(counted=True, new=page == 2)
    assert f"{SET_ASIDE} {MATCHES + 1} matches were recovered. No match was lost." in you.opening
    assert played() == MATCHES
    assert page == 2 or you.view == history


def test_a_file_cut_short_keeps_its_earlier_matches(history):
    data = database_path().read_bytes()
    database_path().write_bytes(data[: len(data) * 9 // 10])
    said = piped().stdout
    assert MATCHES / 2 < played() < MATCHES
    assert counted(played(), MATCHES + 1 - played()) in said


def test_a_loss_that_nobody_was_told_is_told_by_the_next_run_and_only_then(history):
    zero_page(database_path(), 0)
    assert json.loads(piped("stats", "--json").stdout)["overall"]["matches_played"] == MATCHES
    assert [piped("stats").stdout.count(SET_ASIDE) for _ in range(2)] == [1, 0]
    assert played() == MATCHES


def test_a_file_that_an_earlier_release_set_aside_is_recovered_once(history, home, monkeypatch):
    lost = damage_one_page()
    in_play = set_aside_as_earlier_releases_did(home)
    you = Seat(counted=True)
    assert counted(MATCHES + 1 - len(lost), len(lost)) in you.opening
    assert (you.view, played()) == (in_play, MATCHES - len(lost))
    assert you.saved_matches.listings(1)[0][0].id == 1
    you.leave()

    with monkeypatch.context() as patch:
        patch.setattr(salvage, "salvage", lambda *_: pytest.fail("read again"))
        you = Seat(counted=True)
        assert not any("damaged" in line for line in you.opening)
        you.leave()

    shutil.copy(home / "matches-damaged-1.sqlite3", home / "matches-damaged-2.sqlite3")
    (home / "matches-damaged-1.recovered").unlink()
    assert played() == MATCHES - len(lost)


def test_statistics_that_were_cleared_stay_cleared(history, home):
    database_path().rename(home / "old")
    you = Seat(counted=True, target=1)
    you.finish()
    you.saved_matches.reset_statistics()
    you.leave()
    (home / "old").rename(home / "matches-damaged-1.sqlite3")
    assert played() == 0
    assert piped("replay").stdout.count(f"{MATCHES + 2} matches") == 1


@pytest.mark.parametrize("version", ["1", "2"])
@pytest.mark.parametrize("headless", [False, True])
def test_every_released_format_is_recovered_as_it_would_have_opened(home, version, headless):
    def contents(path):
        with closing(Database(path)) as database:
            matches = Matches(database)
            return [vars(matches.load(each.id)) for each in matches.latest(None)[0]], statistics(database)

    shutil.copytree(RELEASED / version, home / "sound")
    shutil.copy(RELEASED / version / "matches.sqlite3", home / "matches-damaged-1.sqlite3")
    if headless:
        zero_page(home / "matches-damaged-1.sqlite3", 0)
    assert contents(database_path()) == contents(home / "sound" / "matches.sqlite3")


def test_a_recovery_that_fails_is_told_and_tried_at_the_next_launch(history, monkeypatch):
    zero_page(database_path(), 0)
    with monkeypatch.context() as patch:
        patch.setattr(salvage.tempfile, "tempdir", str(database_path().parent / "missing"))
        you = Seat(counted=True)
        assert sum("tried again at the next launch" in line for line in you.opening + you.move()) == 1
        you.leave()
    assert played() == MATCHES


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be renamed there")
def test_a_second_game_saves_into_the_new_file(history):
    first, second = Seat(counted=True), Seat(counted=True, seed=2)
    with closing(sqlite3.connect(database_path())) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    lost = damage_one_page()
    assert SET_ASIDE in first(f"replay {lost[0]}")[0]
    second.move()
    second.leave()
    assert Seat(counted=True).view == second.view


def test_a_match_that_lacks_a_move_is_lost_whole(history):
    with closing(sqlite3.connect(database_path())) as connection, connection:
        connection.execute("DELETE FROM moves WHERE (match = 5 AND number = 3) OR match = 9")
    zero_page(database_path(), 0)
    assert counted(MATCHES - 1, 2) in Seat(counted=True).opening
    with closing(sqlite3.connect(database_path())) as connection:
        assert connection.execute("SELECT count(*) FROM moves WHERE match = 5").fetchone() == (0,)


def test_the_moves_do_not_pass_through_python(history, monkeypatch):
    """Which is what made a long history slow to carry over."""
    read, tolerant = [], salvage._tolerant

    def counting(path):
        connection = tolerant(path)
        connection.row_factory = lambda _, row: read.append(row) or row
        return connection

    monkeypatch.setattr(salvage, "_tolerant", counting)
    zero_page(database_path(), 0)
    assert played() == MATCHES
    assert MATCHES < len(read) < 3 * MATCHES


def test_a_disk_that_fills_during_recovery_is_not_taken_for_damage(history, monkeypatch):
    copy_match = salvage._copy_match

    def with_little_room(source, row):
        source.execute("PRAGMA sound.max_page_count = 20").fetchall()
        return copy_match(source, row)

    zero_page(database_path(), 0)
    with monkeypatch.context() as patch:
        patch.setattr(salvage, "_copy_match", with_little_room)
        you = Seat(counted=True)
        assert any("tried again at the next launch" in line for line in you.opening)
        you.leave()
    assert played() == MATCHES
