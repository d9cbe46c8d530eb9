import random
import sqlite3
import subprocess
from contextlib import closing

import pytest

from ce_audio.bots.levels import BOTS
from ce_audio.folders import database_path
from tests.rigs.table import Seat, deal
from tests.rigs.terminal import GAME, piped


def sql(statement):
    with closing(sqlite3.connect(database_path())) as connection, connection:
        return connection.execute(statement).fetchall()


def again(you, **options):
    you.leave()
    return Seat(counted=True, seed=None, **options)


@pytest.mark.parametrize(
    "flags", [{}, {"rules": "switch", "opponents": 6}, {"rules": "countdown", "humans": 2}], ids=str
)
def test_a_match_resumes_exactly_after_every_move(flags):
    you = Seat(counted=True, **flags)
    for _ in range(40):
        you.move()
        if you.finished:
            break
        view, retold = you.view, you("r")
        you = again(you)
        assert you.opening[0].startswith("Resuming")
        assert you.view == view
        assert you("r") == retold


def test_resuming_needs_neither_the_opponents_nor_the_shuffle(monkeypatch):
    you = Seat(counted=True, rules="traditional")
    while you.view.round < 2:
        you.move()
    monkeypatch.setitem(BOTS, "normal", None)
    monkeypatch.setattr(random.Random, "shuffle", None)
    assert again(you).view == you.view


def test_resuming_at_the_suit_question_keeps_the_wild_and_the_call():
    you = Seat(deal("8s kc", "2d 3d"), counted=True, last_card=True)
    you("8s last")
    you = again(you)
    assert you.opening[-2:] == [
        "You are playing wild 8 of spades.",
        "Name a suit: S, H, D or C. You hold 1 club.",
    ]
    assert you("c")[:2] == ["You play wild 8 of spades and name clubs.", "You call last card."]


def test_resuming_between_rounds():
    you = Seat(deal("kc", "2d"), counted=True)
    you("kc")
    assert again(you).opening[1:] == [
        "You win the round.",
        "Scores: You 0, North 2.",
        "Points gained: North 2.",
        "Press Enter for round 2.",
    ]


def test_quitting_does_not_change_the_next_card():
    you = Seat(deal("3d 4h", "2d 9s"), counted=True)
    next_card = Seat(deal("3d 4h", "2d 9s"))("d")[0]
    assert again(you)("d")[0] == next_card


@pytest.mark.parametrize(
    ("flags", "resumes"),
    [
        ("", True),
        ("--rules Switch --opponents 2 --level normal --powers --verbosity full", True),
        ("--new", False),
        ("--opponents 3", False),
        ("--no-powers", False),
        ("--rules classic", False),
        ("--humans 2", False),
    ],
)
def test_only_table_flags_that_differ_start_a_new_match(flags, resumes):
    piped("--rules", "switch", "--opponents", 2)
    assert piped(*flags.split()).stdout.startswith("Resuming") == resumes
    assert piped("replay").stdout.count("Unfinished") == 2 - resumes


def test_a_seeded_match_does_not_displace_the_unfinished_one():
    first = piped().stdout.splitlines()
    piped("--seed", 1, typed="new\nyes\n")
    assert piped().stdout.splitlines()[1:] == first[2:]


def test_replay_retells_what_was_told():
    you = Seat(counted=True, rules="switch", terminal=False)
    dealt = next(place for place, line in enumerate(you.opening) if line.startswith("Round 1"))
    told = you.opening[dealt:] + you.finish()
    asides = ("Your turn", "Name a suit", "New record", "Place ")
    retold = piped("replay", "last").stdout.splitlines()
    assert sum(" held " in line for line in retold) > 3
    assert [line for line in retold if " held " not in line] == [
        "Match 1: switch rules, you and 3 normal opponents.",
        *(t for t in told if not t.startswith(asides)),
    ]
    assert max(map(len, piped("replay", 1, "--verbosity", "braille").stdout.splitlines())) <= 40


def test_two_games_at_once_each_keep_their_own_match():
    first = Seat(counted=True, seed=1)
    second = Seat(counted=True, seed=2)
    assert "open in another game" in second.opening[0]
    for _ in range(5):
        first.move()
        second.move()
    first.leave()
    second.leave()
    latest, earlier = Seat(counted=True), Seat(counted=True)
    assert (earlier.view, latest.view) == (first.view, second.view)


def test_games_that_start_together_share_one_new_database():
    games = [
        subprocess.Popen([*GAME, "--new"], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) for _ in range(4)
    ]
    assert {game.communicate()[0][:14] for game in games} == {b"Classic rules."}
    assert sql("SELECT count(*) FROM matches") == [(4,)]


def test_a_full_disk_is_told_once_and_the_moves_are_saved_when_there_is_room():
    resource = pytest.importorskip("resource", reason="Windows cannot limit the size of a file")
    you = Seat(counted=True)
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1, usual[1]))
    try:
        said = [line for _ in range(4) for line in you.move()]
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert [line for line in said if "saved" in line] == [
        "Matches cannot be saved, because the disk is full or failing. Play goes on."
    ]
    you.scheduler.pass_time()
    assert you.told() == ["Saving works again, and this match is saved."]
    assert you("x") == ["Saved. Goodbye."]
    assert again(you).view == you.view


def test_a_folder_that_cannot_be_written_is_told_once(home):
    home.touch()
    done = piped(typed="d\n7\nk\n" * 9 + "x\n")
    assert (done.returncode, done.stdout.count("cannot be saved")) == (0, 1)
    assert done.stdout.endswith("\nThe latest moves could not be saved. Goodbye.\n")


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"rubbish" * 999, lambda data: data[:5000], lambda data: data[:4096] + b"\xff" * len(data)],
)
def test_a_damaged_database_is_set_aside(home, damage):
    piped()
    damaged = damage(database_path().read_bytes())
    database_path().write_bytes(damaged)
    said = piped().stdout
    assert said.count("set aside as matches-damaged-1.sqlite3") == 1
    assert (home / "matches-damaged-1.sqlite3").read_bytes() == damaged
    assert piped().stdout.startswith("Resuming")


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE moves SET action = 'play 1X' WHERE number = 1",
        "UPDATE moves SET action = 'next' WHERE number = 1",
        "UPDATE moves SET shuffles = 'AS;' WHERE number = 0",
        "DELETE FROM moves",
        "UPDATE matches SET setup = '{}'",
    ],
)
def test_a_damaged_match_is_kept_and_a_new_one_is_dealt(statement):
    you = Seat(counted=True)
    you.move()
    you.leave()
    sql(statement)
    assert piped().stdout.startswith(
        "Match 1 is damaged and cannot be opened; it is kept as it is.\nClassic rules.\nRound 1."
    )
    assert piped("replay", 1).returncode == 2
    assert piped("replay").stdout.count("Match") == 2


def test_a_newer_database_is_left_untouched():
    piped()
    sql("PRAGMA user_version = 99")
    before = database_path().read_bytes()
    assert piped(typed="d\n7\n").stdout.count("newer release") == 1
    assert "newer release" in piped("stats").stderr
    assert database_path().read_bytes() == before
