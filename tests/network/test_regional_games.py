"""The newer rules, at a table with friends."""

import pytest


@pytest.mark.parametrize("rules", ["russian", "czech", "polish", "swiss", "french"])
def test_a_regional_game_is_played_to_its_end_with_a_guest(circle, rules):
    sam, ana, ben = circle.table("Sam", "Ana", "Ben", rules=rules, target=30)
    assert any(line.startswith("Unlike classic") for line in ana.lines)
    circle.play(sam, ana, ben)
    assert sam.view.scores == ana.view.scores == ben.view.scores


def test_a_friend_who_has_finished_hears_nothing_more_until_the_result(circle):
    people = circle.table("Sam", "Ana", "Ben", scoring="places", opponents=1, level="easy")
    circle.play(*people, until=lambda: any(person.viewpoint.sits_out for person in people))
    circle.settle()
    first = people.pop([person.viewpoint.sits_out for person in people].index(True))
    assert first("result") == ["No more moves will be told until the match is over."]
    before = len(first.lines)
    circle.play(*people)
    first.expect("wins? the match")
    assert first.lines[before].startswith("Places: ")
