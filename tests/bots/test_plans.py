from copy import deepcopy
from dataclasses import replace

from ce_audio.bots.plans import MOST_PLANS, plans
from ce_audio.engine import REGIONAL_GAMES, Draw, Phase, Suit
from tests.bots.positions import turns
from tests.engine.positions import action, cards, move, position

DUTCH = REGIONAL_GAMES["dutch"].as_data()


def test_the_engine_agrees_with_every_plan():
    several = 0
    for match in turns(45, seed=11, moves=8):
        view = match.view(match.turn)
        found = plans(view)
        assert {plan.action for plan in found} == set(view.legal_actions) - {Draw()}
        for plan in (plan for plan in found[:2] + found[-1:] if not plan.goes_out):
            after = deepcopy(match)
            for step in plan.steps:
                assert after.turn == view.seat
                after.apply(replace(step, last=True) if hasattr(step, "last") else step)
            seen = after.view(view.seat)
            assert sorted(seen.hand) == sorted(plan.left)
            assert (seen.phase, seen.turn, seen.penalty) == (Phase.PLAY, plan.follower, plan.penalty)
            assert (seen.top, seen.top_wild, seen.suit) == (plan.top, plan.wild, plan.suit)
            assert (seen.skips, seen.demand) == (plan.after.skips, plan.after.demand)
            several += len(plan.cards) > 1
    assert several > 10


def test_further_turns_are_searched_to_the_end_of_the_hand():
    view = position("7c kc 7h kh 4h", "2s 9s", top="3c", **DUTCH).view(0)
    assert {plan.cards[-1:] for plan in plans(view) if not plan.left} == {cards("4h")}
    assert {plan.action for plan in plans(view) if not plan.left} == {action("7c"), action("kc")}


def test_a_huge_hand_is_searched_only_so_far():
    view = position("*", "2s", decks=2, follow="run").view(0)
    assert len(view.legal_actions) <= len(plans(view)) + 1 <= MOST_PLANS + 1


def test_a_wild_that_counts_its_player_down_still_names_a_suit():
    match = position("8h", "2s 9s", scoring="countdown")
    move(match, "8h")
    assert [(plan.suit, plan.wild) for plan in plans(match.view(0))] == [(suit, True) for suit in Suit]
