"""Names, devices, the lobby, and what a player keeps at a club."""

import re
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from ce_audio.client.client import Client
from ce_audio.client.equipment import Equipment, Launch, club_network
from ce_audio.client.friends.lobby import arrive
from ce_audio.club import limits
from ce_audio.club.seats import LocalLine
from ce_audio.network.club_messages import Results
from ce_audio.network.club_tables import ClubTables
from ce_audio.storage.club import OwnMatches
from ce_audio.storage.database import Database
from ce_audio.storage.matches import Matches
from ce_audio.table.saved_matches import SavedMatches
from ce_audio.web.session import Arrival


def test_a_name_and_one_choice_deal_a_match_which_the_next_visit_resumes(evening):
    ana = evening.player("Ana")
    assert ana.screen.id == "lobby"
    ana.choose("alone")
    ana.type("set sort rank")
    hand = ana.screen.position.view.hand
    evening.crash()
    again = evening.visit("Ana")
    assert (again.screen.position.view.hand, again.client.settings.sort) == (hand, "rank")


@pytest.mark.parametrize("name", ["ana", "A.N.A", "\uff21na", "West", "You", "Fox"])
def test_nobody_can_take_the_name_of_a_player_or_a_computer(evening, name):
    evening.player("Ana")
    other = evening.visit("another device")
    assert "taken" in other.type(name)
    assert other.screen.id == "club-name"


def test_nothing_is_begun_without_a_name(evening):
    stranger = evening.visit("stranger")
    stranger.type("back", "alone")
    assert stranger.screen.id == "club-name"


def test_what_a_newcomer_typed_is_done_once_they_have_a_name(evening):
    host = evening.player("Ana")
    host.type("host 1")
    stranger = evening.visit("stranger")
    assert "You have joined" in stranger.type("back", f"join {host.code}", "Dee")


def test_a_latecomer_is_told_when_they_will_play(evening):
    host, _ = evening.table("Ana", "Ben")
    host.type("invite")
    assert "You are watching until the next match, as Dee." in evening.player("Dee", host.code).heard


def test_a_code_carries_a_player_to_one_other_device(evening):
    ana = evening.player("Ana")
    code = re.search(r"\d{3} \d{3} \d{3}", ana.choose("yourself", "carry"))[0]
    phone, tablet = evening.visit("phone"), evening.visit("tablet")
    for device in (phone, tablet):
        device.choose("skip")
        device.type(code)
    assert evening.file.player_at(phone.id).name == "Ana"
    assert evening.file.player_at(tablet.id) is None
    assert "no such code" in tablet.heard


def test_one_player_cannot_reach_the_matches_of_another_or_of_a_table(evening):
    ana, _ = evening.table("Ana", "Bob")
    ana.type("alone")
    eve = evening.player("Eve")
    eve.choose("alone")
    own = Matches(OwnMatches(evening.file, eve.id))
    assert [number for number in (1, 2, 3) if own.load(number)] == [3]
    assert "no match" in eve.type("replay 2").lower()
    assert "is not a rule file" in eve.type(f"set rules {evening.path}")


def test_deleting_leaves_nothing_of_a_player_in_the_file(evening):
    zenobia, bob = evening.table("Zenobia", "Bob")
    zenobia.type("rename table Friday", "alone", "lobby")
    assert "forgotten" in zenobia.choose("yourself", "forget", "yes")
    assert "Bob runs the table now" in bob.heard
    bob.type("invite")
    evening.player("Cy", bob.code)
    bob.type("new", "yes")
    with closing(sqlite3.connect(evening.path)) as connection:
        assert [line for line in connection.iterdump() if "Zenobia" in line or zenobia.id in line] == []


def test_tables_and_then_players_expire(evening):
    for visitor in evening.table("Ana", "Bob"):
        visitor.go()
    evening.wait(limits.TABLE_SECONDS - 3600)
    assert len(evening.file.tables()) == 1
    evening.wait(7200)
    assert (evening.file.tables(), len(evening.file.players())) == ({}, 2)
    evening.wait(limits.PLAYER_SECONDS)
    assert evening.file.players() == []


def test_the_lobby_ranks_a_console_whose_moves_it_can_replay(evening, tmp_path):
    ana, bob = evening.player("Ana"), evening.player("Bob")
    ana.go()
    today = date.fromtimestamp(evening.now)
    matches = SavedMatches(Database(tmp_path / "console.sqlite3"), evening)
    line = LocalLine(evening.club, Arrival(ana.id), print, evening)
    tables = ClubTables(line, matches, evening, evening.club.clock)
    ana.client = Client(
        Launch(),
        Equipment(evening, matches, print, network=club_network(tables), club=tables, today=lambda: today),
    )
    ana.client.start(arrive)
    evening.visitors.append(ana)
    refusals = []
    for rounds in (["draw"], ["play 2h,play 2h"], ["nonsense"]):
        evening.club.answer(
            ana.id, "", Results(today, rounds), lambda answer: refusals.append(answer.refusal)
        )
    assert refusals == ["club_differs"] * 3
    ana.choose("daily")
    while ana.screen.id == "daily":
        assert ana.move()
    own = re.search(r"daily deal, [\d-]+: (.*?hard)", ana.heard)[1]
    assert bob.choose("results") == f"Ana: {own}."
    ana.go()


def test_the_lobby_ranks_first_tries_at_the_daily_deal(evening):
    ana, bob = evening.player("Ana"), evening.player("Bob")
    assert "Nobody has finished" in bob.choose("results")
    ana.choose("daily")
    while ana.screen.id == "daily":
        assert ana.move()
    own = re.search(r"daily deal, [\d-]+: (.*?hard)", ana.heard)[1]
    assert bob.choose("results") == f"Ana: {own}."
