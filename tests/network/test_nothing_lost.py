"""Results, moves and chat outlast absences, crashes and full disks, and time gives no card away."""

import os

import pytest

from ce_audio.options.friends import ABSENCE_SECONDS
from ce_audio.storage import table_file
from ce_audio.storage.errors import Cause, Unavailable
from ce_audio.storage.matches import Matches
from tests.rigs.friends import hosting
from tests.rigs.table import deal

SHORT = {"scoring": "single"}


def played(person):
    return person.saved_matches.statistics().overall.matches_played


def finish_without_ana(circle, matches):
    sam, ana = circle.table("Sam", "Ana", **SHORT)
    ana.leave()
    sam.expect("^Ana is away")
    sam("stand in")
    for number in range(matches):
        if number:
            sam("new")
        circle.play(sam)
    return sam


def test_every_missed_result_is_delivered_once_and_counted(circle):
    sam = finish_without_ana(circle, 2)
    results = [
        line.replace("You win", "Sam wins").replace("Ana wins", "You win")
        for line in sam.lines
        if "the match" in line
    ]
    sam("new")
    sam.leave()
    sam, ana = circle.start("Sam"), circle.start("Ana")
    ana.expect("^Round 1")
    assert [line for line in ana.lines if "the match" in line] == results
    assert (played(ana), ana.lines.count("A match ended while you were away.")) == (2, 2)
    circle.relay.cut()
    ana.expect("^You are back")
    for person in (sam, ana):
        person.leave()
    sam, ana = circle.start("Sam"), circle.start("Ana")
    ana.expect("^You are back")
    circle.play(sam, ana, until=lambda: ana.to_move)
    assert (played(ana), [line for line in ana.lines if "the match" in line]) == (2, [])


def test_a_result_from_an_earlier_sitting_is_delivered_while_the_table_gathers(circle):
    finish_without_ana(circle, 1).leave()
    sam = circle.start("Sam")
    sam("host Sam")
    sam("invite")
    ana = circle.start("Ana")
    ana.expect("^A match ended while you were away")
    ana.expect("^Waiting for")
    assert (played(ana), ana.client.busy) == (1, False)


def test_a_closed_table_tells_those_who_were_away_when_its_host_next_plays(circle):
    sam = finish_without_ana(circle, 1)
    sam("say goodbye")
    sam("close table")
    sam("yes")
    sam.leave()
    sam, ana = circle.start("Sam"), circle.start("Ana")
    assert sam("tables")[0].startswith("You are not at a table")
    for line in ("^A match ended while", "^Sam says: goodbye", "^The host has closed the table"):
        ana.expect(line)
    circle.settle()
    assert (played(ana), list(circle.folder.glob("*/friends/*"))) == (1, [])


def leave_while_the_host_is_away(circle):
    sam, ana, ben = circle.table("Sam", "Ana", "Ben", **SHORT)
    circle.play(sam, ana, ben)
    for person in (sam, ben):
        person.leave()
    circle.settle()
    ana("leave")
    assert "The host will be told" in " ".join(ana("yes"))
    assert ana("tables")[0].startswith("You are not at a table")
    return ana


@pytest.mark.parametrize("restarted", [False, True])
def test_a_host_who_was_away_learns_that_a_guest_has_left_and_does_not_wait(circle, restarted):
    ana = leave_while_the_host_is_away(circle)
    if restarted:
        ana.leave()
        circle.start("Ana")
    sam, ben = circle.start("Sam"), circle.start("Ben")
    sam("host Sam")
    ben("join Sam")
    sam.expect("^Ana has left the table")
    sam.expect("^Round 1")
    circle.settle()
    assert sam.viewpoint.setup.names == ("Sam", "Ben")
    assert list(circle.folder.glob("Ana/friends/*")) == []


def test_a_guest_who_has_left_stops_calling_after_a_month(circle):
    leave_while_the_host_is_away(circle).leave()
    circle.now += ABSENCE_SECONDS
    circle.start("Ana")
    assert list(circle.folder.glob("Ana/friends/*")) == []


def test_someone_who_was_removed_while_away_is_told(circle):
    sam, ana, _ = circle.table("Sam", "Ana", "Ben")
    ana.leave()
    sam("remove Ana")
    sam("yes")
    circle.start("Ana").expect("^The host has removed you")


def test_a_launch_gives_up_waiting_for_a_table_after_a_month(circle):
    for person in circle.table("Sam", "Ana"):
        person.leave()
    (file,) = (circle.folder / "Ana" / "friends").glob("*.json")
    os.utime(file, (0, file.stat().st_mtime - 31 * 24 * 3600))
    ana = circle.start("Ana")
    assert (ana.game.friends, ana("join Sam")[0]) == (None, "Going to the table Sam.")


@pytest.fixture
def full_disk(monkeypatch):
    """The homes that are put in it cannot save a match."""
    homes, save = set(), Matches.save

    def failing(matches, record):
        if matches._database.path.parent.name in homes:
            raise Unavailable(Cause.FULL)
        save(matches, record)

    monkeypatch.setattr(Matches, "save", failing)
    return homes


@pytest.mark.parametrize("crash", [False, True])
def test_a_move_that_cannot_be_saved_is_told_to_nobody_until_it_is(circle, full_disk, crash):
    sam, ana, ben = circle.table("Sam", "Ana", "Ben")
    circle.play(sam, ben, until=lambda: ana.to_move)
    circle.settle()
    made = ana.viewpoint.next_move
    full_disk.add("Sam")
    ana.move()
    for person in (sam, ana, ben):
        person.expect("^The table is held, because the host's disk is full")
    circle.wait(20)
    assert ana("draw") == ["The table is held, because the host's disk is full or failing."]
    assert {person.viewpoint.next_move for person in (sam, ana, ben)} == {made}
    if crash:
        sam.leave()
    full_disk.clear()
    sam = circle.start("Sam") if crash else sam
    ben.expect("^Ana (plays|draws)")
    circle.settle()
    assert {person.viewpoint.next_move for person in (sam, ana, ben)} == {made + 1}


def test_a_deal_that_cannot_be_saved_is_shown_to_nobody(circle, full_disk):
    sam = circle.start("Sam")
    sam("host")
    full_disk.add("Sam")
    ana = circle.join("Ana", sam.code())
    ana.expect("^The table is held")
    circle.wait(30)
    assert (sam.game.friends.match, ana.game.friends.match) == (None, None)
    full_disk.clear()
    ana.expect("^Round 1")


def test_chat_for_someone_away_outlasts_the_hosts_restart_and_is_then_forgotten(circle):
    sam, ana = circle.table("Sam", "Ana")
    ana.leave()
    for number in range(25):
        sam(f"say {number}")
    sam.leave()
    sam, ana = circle.start("Sam"), circle.start("Ana")
    ana.expect("^Sam says: 24")
    circle.settle()
    assert list(ana.game.friends.chat) == [f"Sam says: {number}" for number in range(25)]
    assert sam.tables.hosted.state.chat == []


def test_fast_chat_is_delayed_and_what_is_refused_is_not_listed(circle):
    sam, ana = circle.table("Sam", "Ana")
    for number in range(111):
        ana(f"say {number}")
    ana.expect("^That came too soon")
    assert len(sam.game.friends.chat) == 10
    circle.wait(101)
    assert list(sam.game.friends.chat) == [f"Ana says: {number}" for number in range(110)]
    assert list(ana.game.friends.chat) == [f"You say: {number}" for number in range(110)]


def test_chat_that_was_on_its_way_is_sent_again_and_said_once(circle):
    sam, ana = circle.table("Sam", "Ana")
    ana("say one")
    circle.settle()
    circle.relay.cut(noticed=False)
    ana("say two")
    sam.expect("^Ana says: two")
    assert list(sam.game.friends.chat) == ["Ana says: one", "Ana says: two"]


def test_a_guest_whose_folder_is_read_only_still_goes_back_to_the_table(circle, monkeypatch):
    def refuse(path, *_):
        raise PermissionError(13, "Permission denied")

    _, ana = circle.table("Sam", "Ana")
    hand = ana("hand")
    ana.leave()
    monkeypatch.setattr(table_file, "take_lock", refuse)
    monkeypatch.setattr(table_file.durable, "write", refuse)
    ana = circle.start("Ana")
    ana.expect("^This table cannot be saved")
    ana.expect("^You are back")
    assert ana("hand") == hand


def test_a_wild_that_awaits_its_suit_is_kept_for_the_host_too(circle):
    sam = circle.start("Sam", begin=hosting(deal("8h 2s 3s", "8d 4d 5d")))
    circle.join("Ana", sam.code()).expect("^Round 1")
    sam("8h")
    sam.leave()
    assert circle.start("Sam").opening[-1].startswith("Name a suit")


@pytest.mark.parametrize(("stock", "then"), [("9s", ""), ("9c", "keep")])
def test_a_forced_pass_and_a_kept_card_both_reach_the_others_after_a_pause(circle, stock, then):
    sam = circle.start("Sam", keep_drawn=True, begin=hosting(deal("2s 3s", "4d 5d", stock=stock)))
    ana = circle.join("Ana", sam.code())
    ana.expect("^Round 1")
    circle.settle()
    sent, began = len(circle.relay.sent), circle.now
    sam("draw")
    assert sam(then)[-1] == "Ana's turn."
    circle.wait(1)
    assert len(circle.relay.sent) == sent
    ana.expect("^Sam draws")
    assert 1 < circle.now - began < 6


def test_a_drawn_card_that_is_played_reaches_the_others_at_once(circle):
    sam = circle.start("Sam", keep_drawn=True, begin=hosting(deal("2s 3s", "4d 5d", stock="9c")))
    ana = circle.join("Ana", sam.code())
    ana.expect("^Round 1")
    began = circle.now
    sam("draw")
    sam("play")
    ana.expect("^Sam .*9 of clubs")
    assert circle.now == began
