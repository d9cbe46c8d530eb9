"""Under every rule set in which a drawn card can be kept, nobody else can tell that from a pass."""

from dataclasses import replace

import pytest

from ce_audio.bots.memory import clues, gaps
from ce_audio.engine import Card, Done, Draw, Keep, Match, Play, Rules, Stopped, Suit, seen_by
from tests.rigs.table import deal

KEEPING = Rules(keep_drawn=True)


def after_a_draw(rules, hand, drawn):
    """What seat 1 is told of seat 0's turn, and its view afterwards."""
    match = Match(rules, 2, list.sort, deal=deal(hand, "9d 4c 8s", stock=drawn, rules=rules))
    events = match.apply(Draw())
    if match.turn == 0:
        events += match.apply(Keep())
    return [seen_by(event, 1, rules) for event in events], match.view(1)


@pytest.mark.parametrize("rules", [KEEPING, replace(KEEPING, free_draw=True)])
def test_a_kept_card_leaves_the_same_view_as_a_pass(rules):
    kept, passed = (after_a_draw(rules, "5h 6h", drawn) for drawn in ("2c", "2h"))
    assert kept == passed
    assert gaps(kept[1])[0] == frozenset()


@pytest.mark.parametrize("drawn", ["2c", "2h"])
def test_nor_does_a_view_show_that_the_player_could_have_played(drawn):
    rules = replace(KEEPING, free_draw=True)
    freely, stuck = (after_a_draw(rules, hand, drawn) for hand in ("5c 6h", "5h 6h"))
    assert freely == stuck
    assert "Stuck" not in {type(clue).__name__ for clue in clues(freely[1])}


def test_a_pass_still_shows_a_gap_where_nothing_can_be_kept():
    assert gaps(after_a_draw(Rules(), "5h 6h", "2h")[1])[0] == {Suit.CLUBS}


def test_a_play_ended_early_leaves_the_same_view_as_one_that_could_not_go_on():
    def view(hand):
        match = Match(Rules(follow="rank"), 2, list.sort, deal=deal(hand, "9d 4c"))
        match.apply(Play(Card.from_code("5C")))
        if match.turn == 0:
            assert match.apply(Done()) == [Stopped(0)]
        return match.view(1)

    assert view("5c 5h 2d") == view("5c 6h 2d")
