"""The newer rules, at a table with friends."""

import pytest

from ce_audio.engine import Draw


@pytest.mark.parametrize("rules", ["russian", "czech", "polish", "swiss", "french"])
def test_a_regional_game_is_played_to_its_end_with_a_guest(circle, rules):
    sam, ana, ben = circle.table("Sam", "Ana", "Ben", rules=rules, target=30)
    circle.play(sam, ana, ben)
    assert sam.view.scores == ana.view.scores == ben.view.scores


def test_a_friend_who_has_finished_hears_nothing_more_until_the_result(circle):
    people = circle.table("Sam", "Ana", "Ben", scoring="places")
    circle.play(*people, until=lambda: any(person.viewpoint.sits_out for person in people))
    circle.settle()
    first = people.pop([person.viewpoint.sits_out for person in people].index(True))
    assert first("result") == ["No more moves will be told until the match is over."]
    before = len(first.lines)
    circle.play(*people)
    first.expect("wins? the match")
    assert first.lines[before].startswith("Places: ")


def test_friends_who_are_all_knocked_out_skip_the_computers_rounds(circle):
    rules = {"scoring": "knockout", "target": 120, "free_draw": True, "play_drawn": False}
    sam = circle.start("Sam", **rules)
    sam("host 1")
    sam("set opponents 3")
    ana = circle.join("Ana", sam.code())
    ana.expect("^Round 1")
    circle.settle()
    while not (sam.viewpoint.sits_out and ana.viewpoint.sits_out):
        assert not sam.finished
        for person in (person for person in (sam, ana) if person.to_move):
            person("draw" if Draw() in person.view.legal_actions else person.some_move())
        circle.settle()
    heard = len(ana.lines)
    ana("result")
    ana.expect("(wins|share) the match")
    assert not any(" plays " in line for line in ana.lines[heard:])
