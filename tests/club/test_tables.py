"""Tables at a club, among friends and among strangers."""

import asyncio
import random

from ce_audio.client.friends.lobby import FOLLOW_SECONDS
from ce_audio.club import limits
from ce_audio.club.scheduling import THOUGHT_AT_ONCE, Share
from ce_audio.network.club_messages import Make, Sit, read_request
from ce_audio.network.connection import in_memory
from ce_audio.network.protocol import Hello, Terms, encode
from ce_audio.table.packing import Unreadable


def strangers(evening):
    ana, bob = evening.player("Ana"), evening.player("Bob")
    for each in (ana, bob):
        each.choose("find-seat")
    return ana, bob


def mover_first(players):
    return sorted(players, key=lambda each: each.screen.waiting != "you")


def test_strangers_find_each_other_and_play_a_match_to_its_end(evening):
    players = strangers(evening)
    assert all("2 minutes" in each.heard for each in players)
    while any(each.move() for each in players):
        pass
    assert [each.screen.asks for each in players] == ["rematch"] * 2
    ana, bob = players
    ana.go()
    bob.type("new")
    assert bob.screen.position.view.scores == (0, 0)


def test_a_browsers_statistics_count_a_match_at_a_table_once_even_if_it_ended_without_them(evening):
    def tally(visitor):
        overall = visitor.client.equipment.matches.statistics().overall
        return overall.matches_played, overall.matches_won

    ana = evening.player("Ana")
    ana.choose("alone")
    ana.type("set scoring single", "host")
    evening.player("Bob", ana.code).go()
    ana.type("stand in Bob")
    while ana.move():
        pass
    (table,) = evening.club.tables.entries.values()
    won = [table.state.standings.all_time.get(name, 0) for name in ("Ana", "Bob")]
    for _ in range(2):
        bob = evening.visit("Bob")
        assert [tally(ana), tally(bob)] == [(1, each) for each in won]
        bob.go()


def test_only_an_opened_table_is_listed(evening):
    ana, bob = evening.player("Ana"), evening.player("Bob")
    ana.type("host 2")
    bob.type("lobby")
    assert not any("Ana" in label for label in bob.labels)
    ana.choose("menu", "open-table")
    bob.type("lobby")
    assert "Open table Ana, classic, 2 free seats" in bob.labels


def test_the_host_menu_makes_an_open_table_with_a_turn_limit(evening):
    ana = evening.player("Ana")
    ana.choose("host", "open", "start")
    assert "Open table Ana, classic, 1 free seat, 2 minutes a turn" in evening.player("Bob").labels


def test_the_maker_of_an_open_table_chooses_its_turn_limit(evening):
    ana, bob = evening.player("Ana"), evening.player("Bob")
    ana.choose("host", "open", "timed", "10", "start")
    bob.choose("find-seat")
    assert "takes 10 minutes over a turn" in bob.heard
    _, other = mover_first((ana, bob))
    evening.wait(595)
    assert "A computer plays for" not in other.heard
    evening.wait(6)
    assert "A computer plays for" in other.heard


def test_a_pages_lobby_follows_in_silence_and_takes_away_no_table_that_may_be_being_read(evening):
    ana, bob, cy = map(evening.player, ("Ana", "Bob", "Cy"))
    heard = cy.heard
    for player, seats in ((ana, "1 free seat"), (bob, "0 free seats")):
        player.choose("find-seat")
        evening.wait(FOLLOW_SECONDS)
        assert f"Open table Ana, classic, {seats}, 2 minutes a turn" in cy.labels
    assert cy.heard == heard
    cy.type("lobby")
    assert not any("Ana" in label for label in cy.labels)


def test_after_a_crash_the_lobby_says_whose_turn_it_is_and_the_match_goes_on(evening):
    players = dict(zip(("Ana", "Bob"), evening.table("Ana", "Bob"), strict=True))
    mover_first(players.values())[0].move()
    views = {name: each.screen.position.view for name, each in players.items()}
    for each in players.values():
        each.type("lobby")
    evening.crash()
    for name, view in views.items():
        again = evening.visit(name)
        assert again.labels[0].startswith("Your turn at Ana") == (view.turn == view.seat)
        again.choose(next(item.id for item in again.screen.items if item.id.startswith("table-")))
        assert again.screen.position.view == view


def test_a_table_passes_on_when_its_maker_leaves_and_ends_with_its_last_player(evening):
    ana, bob = evening.table("Ana", "Bob")
    ana.type("leave", "yes")
    assert ana.screen.id == "lobby"
    assert "You are hosting, as Bob" in bob.type("who")
    bob.type("leave", "yes")
    assert evening.file.tables() == {}


def test_closing_tells_everyone(evening):
    ana, bob = evening.table("Ana", "Bob")
    ana.type("close table", "yes")
    assert ("closed the table" in bob.heard, bob.screen.id, evening.file.tables()) == (True, "lobby", {})


def test_someone_removed_cannot_come_back(evening):
    ana, bob = strangers(evening)
    ana.type("remove Bob", "yes")
    assert "removed you" in bob.heard
    assert not any("Ana" in label for label in bob.labels)
    assert "no seat for you" in bob.type(f"join {ana.code}")


def test_muting_stops_a_guest_and_blocking_stops_one_listener(evening):
    ana, bob, cy = evening.table("Ana", "Bob", "Cy")
    cy.type("block Bob")
    bob.type("say first")
    ana.type("mute guest Bob")
    assert "not passed on" in bob.type("say second")
    ana.type("mute guest Bob")
    bob.type("say third")
    cy.go()
    heard = [ana.heard, cy.heard + evening.visit("Cy").heard]
    assert [[word in each for word in ("says: first", "says: second", "says: third")] for each in heard] == [
        [True, False, True],
        [False, False, False],
    ]


def test_a_blocked_player_is_not_seated_with_whoever_blocked_them(evening):
    ana, bob = evening.player("Ana"), evening.player("Bob")
    ana.type("block Bob", "lobby")
    for each in (ana, bob):
        each.choose("find-seat")
    assert len(evening.file.tables()) == 2


def test_a_computer_stands_in_after_the_turn_limit_and_only_at_an_open_table(evening):
    (slow, other), friends = mover_first(strangers(evening)), evening.table("Cy", "Di")
    evening.wait(115)
    assert "A computer plays for" not in other.heard
    evening.wait(6)
    assert "A computer plays for" in other.heard
    assert "You have your seat back" in slow.type("top")
    assert not any("A computer" in each.heard for each in friends)


def test_a_second_device_takes_the_seat_and_the_first_keeps_the_table(evening):
    ana, _ = evening.table("Ana", "Bob")
    hand = ana.screen.position.view.hand
    assert evening.visit("Ana").screen.position.view.hand == hand
    assert "moved" in ana.heard
    assert any("Ana, classic" in label for label in ana.labels)


def test_a_full_disk_holds_the_table_and_says_why(evening):
    mover, other = mover_first(evening.table("Ana", "Bob"))
    with evening.file.transaction() as connection:
        pages = connection.execute("PRAGMA page_count").fetchone()[0]
        # The next move needs a page that cannot be had.
        connection.execute(f"PRAGMA max_page_count = {pages}")
        connection.execute(
            "CREATE TEMP TRIGGER fill AFTER INSERT ON moves BEGIN INSERT INTO tables VALUES ('x', zeroblob(1e6)); END"
        )
    before = other.screen.position.view
    while "held" not in mover.heard:
        assert mover.move()
    evening.wait(3)
    assert "the club's disk is full" in other.heard
    assert (other.screen.position.view, evening.club.tables.held) == (before, True)
    connection.execute("DROP TRIGGER fill")
    evening.wait(1)
    assert other.screen.position.view != before


def test_guesses_are_limited_for_each_address(evening):
    ana, eve = evening.player("Ana"), evening.player("Eve", address="192.0.2.66")
    ana.type("host")
    for _ in range(10):
        assert "no such code" in eve.type("join 000000000")
    assert "too many tries" in eve.type(f"join {ana.code}")
    assert evening.player("Bob", ana.code).screen.id == "match"


def test_a_player_has_only_so_many_tables(evening):
    ana = evening.player("Ana")
    for _ in range(limits.MOST_OWN_TABLES):
        ana.type("host", "lobby")
    assert "as many tables" in ana.type("host")


def test_a_table_tells_a_stranger_nothing(evening):
    evening.table("Ana", "Bob")
    eve, (id,), told = evening.player("Eve"), evening.file.tables(), []
    clubs_end, own_end = in_memory(evening)
    own_end.on_message = told.append
    evening.club.connect(eve.id, id, clubs_end)
    own_end.send(encode(Hello("Ana", 2)))
    evening.club.answer(eve.id, "192.0.2.1", Sit(table=id), lambda answer: told.append(answer.refusal))
    evening.settle()
    assert told == ["no_free_seat", b'{"type":"Bye","why":"table_closed"}']


def test_any_request_is_answered_or_found_unreadable(evening):
    ana, _ = evening.table("Ana", "Bob")
    terms, dice, answers = Terms.of(ana.client._game.friends.plan), random.Random(23), []
    samples = [
        encode(Make(terms, "Friday", 3, 1)),
        encode(Sit("123456789", "ab")),
        b'{"type":"Block","name":"Bob"}',
    ]
    pieces = [
        b"0",
        b"-1",
        b"99999999999999999999",
        b"9",
        b'"',
        b"[" * 2000,
        b"null",
        b"\xff",
        b"\\ud800",
        b"x",
        b"",
    ]
    read = 0
    for number in range(3000):
        data = bytearray(dice.choice(samples))
        at = dice.randrange(len(data))
        data[at : at + dice.randrange(3)] = dice.choice(pieces)
        try:
            request = read_request(bytes(data))
        except Unreadable:
            continue
        read += 1
        evening.club.answer(ana.id, str(number), request, answers.append)
    assert 100 < read == len(answers) < 2900


def test_thought_past_its_budget_waits_and_that_of_others_does_not(evening, monkeypatch):
    spent, done = iter([0, THOUGHT_AT_ONCE + 1, *[0] * 4]), []
    monkeypatch.setattr("time.thread_time", lambda: next(spent))
    greedy, other = Share(evening, lambda: evening.now), Share(evening, lambda: evening.now)
    greedy.background(lambda: "first", done.append)
    greedy.background(lambda: "second", done.append)
    other.background(lambda: "other", done.append)
    evening.wait(1)
    assert done == ["first", "other"]
    evening.wait(10)
    assert done[2:] == ["second"]


def test_an_address_that_has_had_its_share_of_work_waits_and_others_do_not(monkeypatch):
    async def run():
        with effort.counting("greedy"):
            pass
        greedy = asyncio.create_task(effort.wait_turn("greedy"))
        for _ in range(3):
            await effort.wait_turn("other")
        assert not greedy.done()
        now[0] += 10
        await greedy

    now, spent = [0], iter([0, limits.WORK_AT_ONCE / 1000 + 1])
    monkeypatch.setattr("time.thread_time", lambda: next(spent))
    effort = limits.LimitedEffort(lambda: now[0])
    asyncio.run(run())
