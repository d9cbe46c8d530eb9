"""A table outlives its matches, its sittings and its members' computers."""

from contextlib import closing

import pytest

from ce_audio.client.equipment import Network
from ce_audio.client.friends import starting
from ce_audio.network.in_process import connect_in_process
from ce_audio.network.phone_tables import PhoneTables
from ce_audio.network.state import new_secret
from ce_audio.web.seats import device_client, seated
from ce_audio.web.session import Arrival

SHORT = {"scoring": "single"}
WEEK = 7 * 24 * 3600


def sunday(circle, *guests, **options):
    """After one match, with everyone gone home."""
    people = circle.table("Sam", *guests, **SHORT, **options)
    people[0]("rename table Sunday")
    circle.play(*people)
    wins = {person.person: int(person.view.counts[seat] == 0) for seat, person in enumerate(people)}
    for person in people:
        person.leave()
    circle.now += WEEK
    return wins


def ranked(wins):
    return ", ".join(f"{name} {count}" for name, count in sorted(wins.items(), key=lambda each: -each[1]))


def test_next_week_each_chooses_the_table_and_it_deals_with_the_next_leader(circle):
    wins = sunday(circle, "Ana", "Ben", rules="switch")
    meetings = len(circle.relay.meetings)
    sam, ana, ben = map(circle.start, ("Sam", "Ana", "Ben"))
    assert [person.game.friends for person in (sam, ana, ben)] == [None] * 3
    sam("menu")
    assert sam.choose("Friends", "Sunday, which you host") == [
        "Going to the table Sunday.",
        "Waiting for Ana and Ben.",
        "Type start to deal without waiting.",
    ]
    ana("tables")
    ana.choose("Sunday, hosted by Sam")
    ana.expect(r"^Waiting for Ben\.")
    assert ana("standings") == [f"Standings: {ranked(wins)}.", "This evening: Sam 0, Ana 0, Ben 0."]
    ben("join SUNDAY")
    sam.expect("^Round 1. Ana leads")
    assert sam.view.rules.powers
    circle.play(sam, ana, ben)
    evening = {person.person: int(sam.view.counts[seat] == 0) for seat, person in enumerate((sam, ana, ben))}
    total = {name: wins[name] + evening[name] for name in wins}
    for person in (sam, ana, ben):
        told = [line for line in person.lines if line.startswith(("Standings", "This evening"))]
        assert told[-2:] == [f"Standings: {ranked(total)}.", f"This evening: {ranked(evening)}."]
    sam("new")
    sam.expect("^Round 1. Ben leads")
    assert len(circle.relay.meetings) == meetings


def test_the_host_can_change_the_rules_and_start_without_those_who_have_not_come(circle):
    sunday(circle, "Ana", "Ben")
    sam, ana = circle.start("Sam"), circle.start("Ana")
    sam("host Sunday")
    assert "seats" in sam("start")[0] or "players" in sam.lines[-1]
    ana("join Sunday")
    sam.expect("^Ana has joined")
    sam("set rules switch")
    sam("start")
    ana.expect("^Switch rules, 2 players")
    assert ana.viewpoint.setup.names == ("Sam", "Ana")
    ben = circle.start("Ben")
    ben("join Sunday")
    ben.expect("^Round 1")
    assert "Ben is watching until the next match." in sam("who")[0]


def test_someone_belongs_to_several_tables_and_is_asked_which_of_two_with_one_name(circle):
    for host in ("Sam", "Kim"):
        person = circle.start(host)
        person("host Sunday")
        ana = circle.join("Ana", person.code(), new=True)
        ana.expect("^Round 1")
        ana.leave()
    ana = circle.start("Ana", new=True)
    assert ana("join Monday")[0].endswith("a table of yours: Sunday or Sunday.")
    ana("join Sunday")
    ana.choose("Sunday, hosted by Sam")
    ana.expect("^You are back")
    assert ana("who")[0].startswith("Sam is hosting")


@pytest.mark.parametrize("asker", ["Sam", "Ana"])
def test_a_member_moves_to_another_computer_with_their_hand_and_their_wins(circle, asker):
    people = dict(zip(("Sam", "Ana"), circle.table("Sam", "Ana", **SHORT), strict=True))
    sam, ana = people.values()
    circle.play(sam, ana)
    sam("new")
    circle.until(lambda: not ana.finished)
    circle.play(sam, ana, until=lambda: ana.viewpoint.next_move > 2)
    hand, standings = ana("hand"), ana("standings")
    people[asker]("invite ana")
    code = people[asker].expect(r"seat of Ana to another computer is ([\d ]+)")[1]
    laptop = circle.join("Laptop", code)
    laptop.expect("^Resuming round 1")
    ana.expect("^Your seat has moved")
    assert (laptop("hand"), laptop("standings")) == (hand, standings)
    assert not list((circle.folder / "Ana" / "friends").iterdir())
    circle.play(sam, laptop)


def test_a_guest_cannot_take_anothers_seat(circle):
    _, ana, _ = circle.table("Sam", "Ana", "Ben")
    assert ana("invite Ben") == ["Only the host can do that."]
    ana.game.friends.order("invite", "Ben", as_host=False)
    circle.settle()
    assert circle.friends[0].tables.hosted.state.invitations == []


def test_a_phones_statistics_count_its_match_at_the_table(circle, tmp_path):
    def step():
        phone.take()
        if (
            phone.screen.waiting == "you"
            and phone.screen.asks not in ("nothing", "rematch")
            and not phone.busy
        ):
            phone.choose(next(item.id for item in phone.screen.items if item.move and item.enabled))
        return sam.finished and phone.screen.asks == "rematch"

    def network(keep):
        tables = PhoneTables(lambda: sam.tables.hosted, "phone", lambda: "Pia", keep, sam.scheduler)
        return Network(tables.saved, lambda: tables, lambda _: "")

    sam = circle.start("Sam", **SHORT)
    starting.host_from_here(sam.game, 1, 0, phone=True)
    with closing(
        seated(device_client(tmp_path / "phone", Arrival("phone"), sam.scheduler, network))
    ) as phone:
        for line in ("yes", "Pia"):
            phone.type(line)
        sam.expect("^Round 1")
        circle.play(sam, until=step)
        overall = phone.equipment.matches.statistics().overall
    assert (overall.matches_played, overall.matches_won) == (1, "Pia wins the match." in sam.lines)


def test_a_client_in_the_hosts_process_plays_chats_and_comes_back_by_its_secret(circle):
    secret = new_secret()

    def phone(host):
        def begin(game):
            table, scheduler = host.tables.hosted, game.equipment.scheduler
            starting.enter(game, connect_in_process(table, secret, "Pia", scheduler, circle.clock))

        return circle.start("Pia", begin=begin, stranger=True)

    sam, ana = circle.table("Sam", "Ana", **SHORT)
    pia = phone(sam)
    pia("say hallo")
    ana.expect("^Pia says: hallo")
    sam("new")
    sam("yes")
    circle.settle()
    circle.play(sam, ana, pia)
    for person in (sam, ana, pia):
        person.leave()
    assert secret not in [call.secret for call in circle.relay.calls]

    sam, ana = circle.start("Sam"), circle.start("Ana")
    sam("host Sam")
    ana("join Sam")
    pia = phone(sam)
    pia.expect("^Round 1")
    assert pia.viewpoint.setup.names == ("Sam", "Ana", "Pia")


def test_joining_tells_the_rules_once(circle):
    _, ana = circle.table("Sam", "Ana", rules="switch")
    assert [line for line in ana.lines if "Switch rules" in line] == ["Switch rules, 2 players."]


def test_statistics_know_saved_rules_by_their_name(circle):
    sam = circle.start("Sam", keep_drawn=True, **SHORT)
    for line in ("save rules Grandma", "set rules Grandma", "host"):
        sam(line)
    ana = circle.join("Ana", sam.code())
    circle.play(sam, ana, until=lambda: ana.game.friends.match and sam.finished and ana.finished)
    assert [list(each.saved_matches.statistics().by_rules) for each in (sam, ana)] == [["Grandma"]] * 2
