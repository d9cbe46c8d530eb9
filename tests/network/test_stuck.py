"""Nobody need wait for ever."""

import pytest

from tests.rigs.table import Seat


def reminders(person):
    return [message for message in person.heard if message.event == "reminder"]


@pytest.fixture
def anas_turn(circle):
    sam, ana, ben = circle.table("Sam", "Ana", "Ben")
    circle.play(sam, ben, until=lambda: ana.to_move)
    circle.settle()
    return sam, ana, ben


def test_a_computer_plays_from_away_until_here_whatever_is_typed_between(circle, anas_turn):
    sam, ana, ben = anas_turn
    assert ana("here") == ["No computer is playing for you."]
    ana("away")
    ben.expect("^A computer plays for Ana")
    ana.expect("^You (play|draw)")
    ana("scores")
    circle.relay.cut()
    ana.expect("^You are back")
    circle.play(
        sam, ben, until=lambda: sum(line.startswith("Ana ") and " is " not in line for line in ben.lines) > 1
    )
    assert "standing in" in sam("who")[0]
    ana("here")
    ana.expect("^You have your seat back")
    circle.play(sam, ben, until=lambda: ana.viewpoint.own_turn)


def test_someone_silent_gets_a_stand_in_and_their_next_key_ends_it(circle, anas_turn):
    sam, ana, ben = anas_turn
    sam("stand in")
    ana.expect("^A computer is standing in for you")
    ben.expect("^Ana (plays|draws)")
    ana.press("escape")
    ben.expect("^Ana is back")
    circle.play(sam, ben, until=lambda: ana.viewpoint.own_turn)


def test_guests_can_have_a_computer_stand_in_for_the_host_after_a_minute(circle):
    sam, ana = circle.table("Sam", "Ana")
    ana("stand in")
    ana.expect("^A guest can do that only when")
    circle.wait(60)
    ana("stand in Sam")
    ana.expect("^Sam (plays|draws)")
    sam.expect("^A computer is standing in for you")


def test_a_nudge_reaches_whoever_is_to_move_and_cannot_be_used_to_pester(circle, anas_turn):
    sam, ana, ben = anas_turn
    for person in (ben, sam, ben):
        person("nudge")
        person.expect("^You have nudged Ana")
    assert [line for line in ana.lines if "waiting for you" in line] == ["Ben is waiting for you."]
    assert (ana.lines[-1][:9], ana.client.calling) == ("Your turn", True)
    ana("nudge")
    ana.expect("^The table is waiting for nobody else")


def test_remove_asks_first(circle, anas_turn):
    sam, ana, _ = anas_turn
    assert sam("remove Ana") == ["Remove Ana from the table? Yes or no."]
    sam("no")
    circle.settle()
    assert ana.member.connected


def test_a_turn_is_told_again_ever_more_slowly_and_a_key_begins_the_wait_again(circle, anas_turn):
    sam, ana, _ = anas_turn
    turn = ana.lines[-1]
    circle.wait(29)
    ana("scores")
    circle.wait(29)
    assert (reminders(ana), ana.client.calling) == ([], False)
    circle.wait(1)
    assert [(each.text, each.cues) for each in reminders(ana)] == [(turn, ("turn",))]
    assert ana.client.calling
    circle.wait(119)
    assert (len(reminders(ana)), reminders(sam)) == (2, [])
    ana("set remind off")
    circle.wait(600)
    assert (len(reminders(ana)), ana.client.calling) == (2, False)


def test_alone_there_is_no_reminder_unless_it_is_asked_for():
    you = Seat()
    you.scheduler.pass_time()
    assert you.told() == []
    you("set remind 5")
    you.scheduler.pass_time()
    assert you.told() == you.opening[-1:]


def test_without_the_host_a_guest_plays_alone_and_hears_of_their_return(circle):
    sam, ana = circle.table("Sam", "Ana")
    hand = ana("hand")
    sam.leave()
    ana.expect("^The host is away, and the table waits. Type alone")
    assert "Sam is away." not in ana.lines
    assert ana("alone")[-1].startswith("Your turn")
    ana.move()
    ana("new")
    ana("yes")
    circle.wait(3600)
    began = circle.now
    circle.start("Sam")
    ana.expect("^The host has come to your table. To go there, type join Sam")
    ana("join Sam")
    ana.expect("^You are back")
    assert (ana("hand"), circle.now - began < 60) == (hand, True)
    assert len(circle.relay.meetings) == 2
    assert len(circle.relay.calls) < 100


def test_a_guest_who_finds_no_host_is_told_what_they_can_do(circle):
    for person in circle.table("Sam", "Ana"):
        person.leave()
    circle.start("Ana").expect("^The host is away, and the table waits. Type alone")


def test_a_guests_new_asks_the_host_and_no_question(circle):
    sam, ana = circle.table("Sam", "Ana")
    assert ana("new") == ["You have asked the host for a rematch."]
    sam.expect("^Ana would like a rematch")
