"""Friends at a table, over connections in memory."""

import stat
import sys

import pytest

from ce_audio.engine import Phase
from ce_audio.narration.message import Cue
from ce_audio.network import protocol
from tests.rigs.damage import zero_page
from tests.rigs.friends import hosting
from tests.rigs.table import deal

SHORT = {"scoring": "single"}


def stats(person):
    return person.saved_matches.statistics().overall


def test_guests_are_told_the_rules_and_the_deal_waits_for_all(circle):
    sam = circle.start("Sam", rules="switch")
    sam("host 2")
    first, second = sam.code(), sam.code()
    ana = circle.join("Ana", first)
    ana.expect("^Switch rules, 3 players")
    ana.expect("^Waiting for 1 more player")
    assert ana("hand") == ["No cards have been dealt yet."]
    assert sam("code")[0].startswith(f"Your code is {second}. Digit by digit: {' '.join(second[:3])}, ")
    ben = circle.join("Ben", second.replace(" ", "-"))
    for person in (sam, ana):
        person.expect("^Ben has joined")
    ben.expect("^Round 1. Sam leads")
    assert ben("who") == ["Sam is hosting. Ana is here. You are playing, as Ben."]


def test_each_hears_the_match_in_their_own_way_and_counts_it_once(circle):
    sam, ana = circle.table("Sam", "Ana", **SHORT)
    ana("set verbosity terse")
    circle.play(sam, ana)
    assert sam.view.scores == ana.view.scores
    assert any("Your turn. " in line for line in sam.lines[sam.lines.index("Ana has joined.") :])
    assert not any("Your turn. " in line for line in ana.lines[ana.lines.index("Sam's turn.") :])
    assert [(stats(each).matches_played, stats(each).rounds_played) for each in (sam, ana)] == [
        (1, 1),
        (1, 1),
    ]
    assert stats(sam).matches_won + stats(ana).matches_won == 1
    assert stats(ana).matches_won == (ana.view.counts[1] == 0)

    assert ana("new") == ["Rematch asked for."]
    sam.expect("^Ana would like a rematch")
    sam("set last-card on")
    sam("set opponents 1")
    sam("new")
    circle.until(lambda: not ana.finished)
    assert (ana.viewpoint.setup.names, ana.viewpoint.setup.rules.last_card) == (("Sam", "Ana", "North"), True)
    circle.play(sam, ana)
    assert [stats(each).matches_played for each in (sam, ana)] == [2, 2]


def test_people_here_people_elsewhere_and_computers_play_by_family_rules(circle):
    sam = circle.start(
        "Sam", humans=2, names=("Sam", "Kim"), rules="dutch", follow="rank", keep_drawn=True, **SHORT
    )
    sam("menu")
    sam.choose("Friends", "Host a table")
    sam.press("down down right right")
    sam.choose("Start")
    ana = circle.join("Ana", sam.code())
    ana.expect("^Round 1")
    assert ana.viewpoint.setup.names == ("Sam", "Kim", "Ana", "West", "East")
    circle.play(sam, ana)
    assert sam.view.scores == ana.view.scores


def test_a_replay_shows_only_ones_own_cards_even_to_the_host(circle):
    sam, ana = circle.table("Sam", "Ana", terminal=False)
    for person in (sam, ana):
        hands = [line for line in person.lines if line.startswith("Your hand")][-1:]
        person("replay last")
        if person is ana:
            assert person("hand") == hands
        assert [line for line in person.lines if " hand" in line][-1:] == hands


def test_a_guest_is_refused_at_once_and_out_of_turn(circle):
    sam, ana = circle.table("Sam", "Ana")
    assert ana("draw") == ["It is not your turn. Sam's turn."]
    circle.play(sam, until=lambda: ana.to_move)
    lacking = next(card for card in ana.view.pack if card not in ana.view.hand)
    assert "hold" in ana(str(lacking))[0]
    assert not ana.member.unanswered


def test_chat_keeps_its_spelling_has_a_cue_and_can_be_muted_and_read_later(circle):
    sam, ana, ben = circle.table("Sam", "Ana", "Ben")
    assert ana("say Good LUCK, 7h... :)") == ["You say: Good LUCK, 7h... :)"]
    for person in (sam, ben):
        person.expect(r"^Ana says: Good LUCK, 7h\.\.\. :\)$")
        assert person.heard[-1].cues == (Cue.CHAT,)
    ben("mute chat")
    sam("say ?")
    circle.until(lambda: len(ben.game.friends.chat) == 2)
    assert "Sam says: ?" not in ben.lines
    assert ben("chat")[0] == "Chat so far. Sam says: ? 2 of 2."


def test_the_host_can_turn_hints_off_for_everyone(circle):
    sam, ana = circle.table("Sam", "Ana")
    assert ana("hints off") == ["Only the host can do that."]
    sam("hints off")
    ana.expect("^Hints are off")
    assert sam("hint") == ana("why") == ["Hints are off at this table."]
    sam("hints on")
    circle.play(sam, until=lambda: ana.to_move)
    assert "are off" not in ana("hint")[0]


def test_an_onlooker_comes_late_hears_no_hand_and_counts_nothing(circle):
    sam, ana = circle.table("Sam", "Ana", **SHORT)
    circle.play(sam, ana, until=lambda: sam.viewpoint.next_move > 3)
    sam("invite onlooker")
    oli = circle.start("Oli")
    oli.heard.clear()
    oli(f"join {sam.code()}")
    ana.expect("^Oli has joined as an onlooker")
    oli.expect("^Resuming round 1")
    for command in (
        "hand",
        "playable",
        "points",
        "draw",
        "next",
        "hint",
        "review",
        "help",
        "top",
        "counts",
        "gone",
    ):
        assert oli(command)
    for key in ("left", "tab", "enter", "space", "escape"):
        oli.press(key)
    circle.play(sam, ana, oli)
    assert not [line for line in oli.lines if "Your " in line or line.startswith("You play")]
    assert stats(oli).matches_played == 0


def test_a_latecomer_watches_and_then_plays_the_rematch(circle):
    sam, ana = circle.table("Sam", "Ana")
    sam("invite")
    ben = circle.join("Ben", sam.code(), name="ana")
    ben.expect("^At this table you are called Alpha")
    assert "Alpha is watching until the next match." in sam("who")[0]
    sam("new")
    sam("yes")
    ben.expect("^Your hand")
    circle.until(lambda: ana.viewpoint.setup.names == ("Sam", "Ana", "Alpha"))


def test_the_table_waits_for_someone_away_until_a_computer_stands_in(circle):
    sam, ana, ben = circle.table("Sam", "Ana", "Ben")
    ana.leave()
    ben.expect("^Ana is away")
    circle.play(sam, ben, until=lambda: "Waiting for Ana, who is away." in ben.lines)
    sam.expect("^Waiting for Ana, who is away. Type stand in")
    sam("say we went on")
    sam("stand in")
    ben.expect("^A computer plays for Ana until")
    ben.expect("^Ana (plays|draws)")

    ana = circle.start("Ana")
    ana.expect("^You are back")
    ana.expect("^Sam says: we went on")
    ana.expect("^You (play|draw)")
    ben.expect("^Ana is back")
    assert ana.view.counts == sam.view.counts
    circle.play(sam, ben, until=lambda: ana.viewpoint.own_turn)


def test_a_host_who_quits_comes_back_to_the_same_turn_and_a_half_made_move_is_kept(circle):
    sam = circle.start("Sam", begin=hosting(deal("7h 2s 3s", "8d 4d 5d")))
    ana = circle.join("Ana", sam.code())
    ana.expect("^Round 1")
    sam("7h")
    ana.expect("^Your turn")
    assert ana("8d")[0].startswith("Name a suit")
    sam.leave()
    ana.expect("^The host is away")
    assert ana("diamonds") == ["Waiting for the host. Type alone to play alone meanwhile."]
    assert ana("say hello") == ["That was not sent, because the host is away."]
    ana.leave()

    ana, sam = circle.start("Ana"), circle.start("Sam")
    ana.expect("^Name a suit")
    ana("diamonds")
    sam.expect("^Ana plays wild 8 of diamonds.* names diamonds")


def test_silence_is_noticed_and_the_call_is_made_again(circle):
    sam, ana = circle.table("Sam", "Ana")
    circle.wait(3600)
    assert "Ana is away." not in sam.lines
    circle.relay.cut(noticed=False)
    sam.move()
    began = circle.now
    sam.expect("^Ana is away")
    sam.expect("^Ana is back")
    ana.expect("^Sam (plays|draws)")
    assert circle.now - began < 45


def test_a_removed_guest_is_told_and_a_computer_finishes_for_them(circle):
    sam, ana = circle.table("Sam", "Ana", **SHORT)
    assert sam("remove Bob") == ["Put one of these names after the command: Ana."]
    sam("remove ANA")
    sam("yes")
    ana.expect("^The host has removed you")
    assert ana("leave")[0].startswith("Resuming round 1")
    circle.play(sam)
    assert sam.view.phase is Phase.MATCH_OVER
    assert not list((circle.folder / "Ana" / "friends").iterdir())


def test_leaving_goes_back_to_the_match_played_alone(circle):
    sam = circle.start("Sam")
    alone = sam("hand")
    sam("host")
    ana = circle.join("Ana", sam.code())
    sam.expect("^Ana has joined")
    sam("leave")
    assert alone[0] in sam("yes")
    ana.expect("^The host has closed the table")
    assert sam("resume 2") == ["That match was played with friends, so it cannot be taken up alone."]
    sam.leave()
    assert alone[0] in circle.start("Sam").opening


def test_someone_with_no_name_is_asked_for_one(circle):
    sam = circle.start("Sam", name="")
    assert sam("host")[0].startswith("Your name, as your friends will hear it.")
    sam("Sammy")
    ana = circle.start("Ana", name="", terminal=False)
    ana(f"join {sam.code()}")
    ana.expect("^You have joined the table of Sammy")
    sam.expect("^Alpha has joined")


def test_a_wrong_code_is_spent_and_replaced(circle):
    sam, ana = circle.start("Sam"), circle.start("Ana")
    sam("host")
    code = sam.code()
    ana(f"join {code[:-1]}{(int(code[-1]) + 1) % 10}")
    ana.expect("^That code is wrong")
    sam.expect(f"^A try at the code {code} failed")
    assert ana.game.friends is None
    circle.join("Ben", sam.code())


def test_a_code_that_nobody_is_at_is_given_up_and_keys_are_answered_meanwhile(circle):
    ana = circle.start("Ana")
    assert ana("join 012 345 678") == ["Joining."]
    assert ana.press("enter") == ["Joining."]
    ana.expect("^Nobody is waiting at that code")


def test_a_mismatch_of_versions_says_who_must_update(circle):
    sam, ana = circle.start("Sam"), circle.start("Ana")
    sam("host")
    for change, told in ((1, "you need to update yours"), (-1, "^The host has an older version")):
        code = sam.code()
        circle.relay.meetings[-1].version = protocol.VERSION + change
        ana(f"join {code}")
        ana.expect(told)


@pytest.mark.skipif(sys.platform == "win32", reason="files have no modes there")
def test_secrets_are_for_their_owner_alone(circle):
    people = circle.table("Sam", "Ana")
    secret = people[1].member.state.secret
    for person in people:
        (file,) = (circle.folder / person.person / "friends").glob("*.json")
        assert [stat.S_IMODE(path.stat().st_mode) for path in (file, file.parent)] == [0o600, 0o700]
        assert secret.hex() not in repr(person.member.state)
        assert repr(secret) not in repr(person.member.state)


def test_a_damaged_table_is_named_and_play_goes_on_alone(circle):
    folder = circle.folder / "Sam" / "friends"
    folder.mkdir(parents=True)
    (folder / "1.json").write_text('{"type": "Hosting", "relay"')
    opening = circle.start("Sam").opening
    assert opening[0] == "Your saved table with friends cannot be opened."
    assert opening[-1].startswith("Your turn")


@pytest.mark.parametrize("damaged", ["Sam", "Ana"])
@pytest.mark.parametrize(("page", "outcome"), [(0, "No match was lost"), (4, "2 matches were lost")])
def test_whoever_comes_back_to_a_damaged_database_is_told_and_plays_on(circle, damaged, page, outcome):
    people = circle.table("Sam", "Ana", **SHORT)
    hand = people[1].view.hand
    for person in people:
        person.leave()
    zero_page(circle.folder / damaged / "matches.sqlite3", page)
    people = {name: circle.start(name) for name in ("Sam", "Ana")}
    people[damaged].expect(f"set aside as matches-damaged-1.sqlite3.* {outcome}")
    sam, ana = people.values()
    circle.until(lambda: ana.member.connected and sam.member.state.match == ana.member.state.match)
    # Only the host's own loss of the match needs a new deal.
    assert ana.view.hand == hand or (damaged, page) == ("Sam", 4)
    circle.play(sam, ana)
    assert [stats(each).matches_played for each in (sam, ana)] == [1, 1]
