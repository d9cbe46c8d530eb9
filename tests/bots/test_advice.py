from collections import Counter
from copy import deepcopy
from dataclasses import replace
from itertools import chain
from typing import get_args

import pytest

from ce_audio.bots import reasons as r
from ce_audio.bots.advice import Hint, Verdict, compare, explain, hint, mistake_in, recurring_mistake, review
from ce_audio.bots.hard import weigh
from ce_audio.engine import (
    REGIONAL_GAMES,
    Draw,
    NameSuit,
    OthersDraw,
    PenaltyCancelled,
    Phase,
    Play,
    Skipped,
    Suit,
)
from tests.bots.positions import carry_out, close_finishes, turns
from tests.engine.positions import action, card, cards, move, position

GERMAN, DUTCH, BRITISH = (REGIONAL_GAMES[name].as_data() for name in ("german", "dutch", "british"))
OPPONENTS = ("2s 9s 3d 4d 5d", "3s 4s 6d 9d 10d", "5s 6s js jd qd")


def costliest(decisions, most=3):
    return review(decisions, most).costliest


def holds(match, seat, suit):
    return any(each.suit == suit for each in match.view(seat).hand)


def reason_is_true(match, view, plan, reason):
    """Judged by playing the plan out on the real table, without the helpers that the advice uses."""
    if reason == r.GoesOut():
        return sorted(plan.cards) == sorted(view.hand)
    played = deepcopy(match)
    carry_out(played, plan.action, plan.cards, plan.suit)
    after = played.view(view.seat)
    events = after.history[len(view.history) :]
    shed = list((Counter(view.hand) - Counter(after.hand)).elements())
    ordinary = [each for each in after.hand if not view.is_wild(each) and not each.is_joker]
    scored = view.rules.scoring in ("penalty", "winner")
    match reason:
        case r.OnlyCard():
            return view.playable == (plan.action.card,)
        case r.ShedsWild(seat, count):
            return scored and any(map(view.is_wild, shed)) and view.counts[seat] == count <= 2
        case r.ShedsMore(count):
            return 0 < count == len(shed)
        case r.KeepsFinisher():
            return not view.rules.special_finish and not all(map(view.is_special, after.hand))
        case r.Skips(seat):
            return Skipped(seat) in events
        case r.PassesSkip(seat):
            return after.turn == seat and after.skips > 0
        case r.AllDraw(count):
            return any(
                isinstance(event, OthersDraw) and event == OthersDraw(view.seat, count) for event in events
            )
        case r.HoldsDemanded(rank):
            return any(each.rank == rank for each in after.hand)
        case r.Penalises(seat, count):
            return (after.turn, after.penalty) == (seat, count)
        case r.Cancels(count):
            return PenaltyCancelled(view.seat, count) in events
        case r.HitsGap(seat, lacked):
            return (seat, lacked) == (after.turn, after.suit) and not holds(played, seat, lacked)
        case r.KeepsWild():
            return not any(map(view.is_wild, shed)) and any(map(view.is_wild, after.hand))
        case r.KeepsJoker():
            return any(each.is_joker for each in after.hand)
        case r.ShedsPoints(points):
            return scored and points == sum(map(view.value, shed))
        case r.HoldsMore(kept, count):
            return kept == after.suit and 0 < count == sum(each.suit == kept for each in ordinary)
        case r.OnlyWildsLeft():
            return all(map(view.is_wild, after.hand))
        case r.CoversSuits(suits):
            return 0 < suits == len({each.suit for each in ordinary})
        case r.FewFollow(count):
            unseen = Counter(view.pack) - Counter(view.hand + view.discards)
            tame = [each for each in unseen.elements() if not view.is_wild(each, after.turn)]
            matching = (c.is_joker or c.suit == after.suit or c.rank == after.top.rank for c in tame)
            return count == (len(tame) if after.any_card_follows else sum(matching))
    return False


def mistake_is_true(match, view, made, mistake):
    left = list(view.hand)
    if isinstance(made, Play):
        left.remove(made.card)
    match mistake:
        case r.WastedWild(instead):
            return view.is_wild(made.card) and not view.is_wild(instead) and instead in view.playable
        case r.HeldWild(seat, points):
            kept = any(view.is_wild(each) and view.value(each) == points for each in view.playable)
            return kept and not view.is_wild(made.card) and seat != view.seat and view.counts[seat] == 1
        case r.EmptySuit(named, instead):
            suits = {each.suit for each in left}
            return named == made.suit and named not in suits and instead in suits
        case r.KeptCostly(kept, points):
            return kept in view.playable and points == view.value(kept) > view.value(made.card)
        case r.IgnoredGap(seat, lacked):
            return seat != view.seat and not holds(match, seat, lacked)
    return False


@pytest.mark.system
def test_every_hint_is_legal_true_steady_and_passes_review():
    given = Counter()
    for match in chain(turns(30, seed=8, moves=25), close_finishes(10, seed=8)):
        view = match.view(match.turn)
        explanation = explain(view)
        advice = explanation.hint
        assert advice.action in view.legal_actions
        if advice.action == Draw():
            assert not view.playable
            assert advice.reason == r.NothingFits(view.penalty)
            continue
        for reason in (advice.reason, *explanation.further):
            given[type(reason)] += 1
            if given[type(reason)] <= 25:
                assert reason_is_true(match, view, next(iter(weigh(view))), reason), (view, advice, reason)
        if given[type(advice.reason)] <= 3:
            assert hint(match.view(match.turn)) == advice
            assert mistake_in(view, advice.action) is None
            assert costliest([(view, advice.action)]) == []
    rare = {r.NothingFits, r.AvoidsDraw, r.CallsLast, r.PlayedOut, r.Cancels, r.KeepsFinisher}
    assert set(given) >= set(get_args(r.Reason)) - rare


@pytest.mark.system
def test_every_remark_is_true_and_forced_moves_get_none():
    made = set()
    for match in chain(turns(20, seed=10, moves=12), close_finishes(10, seed=10)):
        view = match.view(match.turn)
        for legal in view.legal_actions[:5]:
            if mistake := mistake_in(view, legal):
                assert len(set(view.legal_actions) - {Draw()}) > 1
                assert mistake_is_true(match, view, legal, mistake), (view, legal, mistake)
                made.add(type(mistake))
    assert made >= set(get_args(r.Mistake)) - {r.IgnoredGap}


@pytest.mark.parametrize("rules", [{}, {"follow": "rank"}])
def test_the_hint_for_a_wild_already_picked_is_a_suit(rules):
    view = position("8s 8d 4c 5h 9h 10h", *OPPONENTS, **rules).view(0)
    assert hint(view, wild=card("8s")) == Hint(NameSuit(Suit.HEARTS), r.HoldsMore(Suit.HEARTS, 3))


def test_a_drawn_wild_gets_a_suit_hint():
    match = position("4h 5h 9h", "2s 9s 3d 4d", stock="8d")
    move(match, "draw")
    assert match.phase is Phase.NAME_SUIT
    assert hint(match.view(0)) == Hint(NameSuit(Suit.HEARTS), r.HoldsMore(Suit.HEARTS, 3))


def test_a_hint_gives_the_rest_of_a_run():
    view = position("4c 5c 4d 3d", "9s 10s qs", **BRITISH).view(0)
    assert hint(view) == Hint(action("5c"), r.GoesOut(), cards("4c 4d 3d"))


def test_a_hint_cancels_a_penalty():
    match = position("jc 4s 5s", "jh 9d 3d", **BRITISH)
    move(match, "jc")
    assert explain(match.view(1)).further == (r.Cancels(5),)


def test_a_hint_keeps_a_card_to_go_out_on():
    view = position("2c 4c", "9d 10d qd", top="3c", **DUTCH).view(0)
    assert hint(view) == Hint(action("2c last"), r.KeepsFinisher())


@pytest.mark.parametrize(
    ("hand", "made", "mistake"),
    [
        ("kc 8s 4h 5h 2d", "8s h", r.WastedWild(card("kc"))),
        ("8s 4h 5h 9h", "8s d", r.EmptySuit(Suit.DIAMONDS, Suit.HEARTS)),
        ("kc ac 4h 5h 2d", "ac", r.KeptCostly(card("kc"), 10)),
        ("kc qc 4h 5h 2d", "qc", None),
        ("kc qc 4h 5h 2d", "kc", None),
        ("ac kh 4h", "ac", None),
        ("8s 8d 4h 5h 9h", "8d h", None),
        ("8s 8d 4h 5h 9h", "8s h", None),
    ],
)
def test_the_coach_in_plain_positions(hand, made, mistake):
    assert mistake_in(position(hand, *OPPONENTS).view(0), action(made)) == mistake


def test_the_coach_minds_a_wild_kept_while_someone_has_one_card():
    view = position("3c 8s 4h 5h 9h", "2s", *OPPONENTS[1:]).view(0)
    assert mistake_in(view, action("3c")) == r.HeldWild(1, 50)
    assert mistake_in(view, hint(view).action) is None


def test_the_coach_minds_a_known_gap():
    match = position("kh 8c 4h 4s", "3s", top="7h", stock="kd")
    move(match, "kh", "draw")
    assert mistake_in(match.view(0), action("8c s")) == r.IgnoredGap(1, Suit.HEARTS)


def test_the_call_of_last_card_does_not_change_the_coachs_remark():
    view = position("8s 4h", *OPPONENTS, last_card=True).view(0)
    for last in (False, True):
        assert mistake_in(view, replace(action("8s d"), last=last)) == r.EmptySuit(Suit.DIAMONDS, Suit.HEARTS)


def test_a_card_is_compared_with_the_hint():
    view = position("kc qc ac 8s 4h 5h", *OPPONENTS).view(0)
    found = {code: compare(view, card(code)) for code in ("kc", "qc", "ac", "8s", "4h", "9h")}
    assert {found["kc"].verdict, found["qc"].verdict} == {Verdict.THE_HINT, Verdict.ABOUT_EQUAL}
    assert (found["ac"].verdict, found["ac"].hint.reason) == (Verdict.CLEARLY_WORSE, r.ShedsPoints(10))
    assert (found["8s"].verdict, found["8s"].hint.reason) == (Verdict.CLEARLY_WORSE, r.KeepsWild())
    assert found["4h"].verdict == found["9h"].verdict == Verdict.UNPLAYABLE


def test_the_costliest_decisions_come_worst_first():
    view = position("kc qc ac 8s 4h 5h", *OPPONENTS, free_draw=True).view(0)
    made = [(view, action(code)) for code in ("kc", "ac", "draw", "8s d", "qc", "next")]
    missteps = costliest(made)
    assert {misstep.action for misstep in missteps} == {action("ac"), Draw(), action("8s d")}
    assert [m.cost for m in missteps] == sorted((m.cost for m in missteps), reverse=True)
    assert {m.better.reason for m in missteps} == {r.ShedsPoints(10), r.AvoidsDraw(), r.KeepsWild()}
    assert costliest(made, most=1) == missteps[:1]


def test_a_forced_draw_is_no_misstep():
    assert costliest([(position("4h 5h", *OPPONENTS).view(0), Draw())]) == []


def test_a_forgotten_call_is_a_misstep_once_the_play_has_ended():
    view = position("kc 4h", *OPPONENTS, last_card=True).view(0)
    [misstep] = costliest([(view, action("kc"))])
    assert misstep.better == Hint(action("kc last"), r.CallsLast(2))
    view = position("kc kh", *OPPONENTS, last_card=True, follow="rank").view(0)
    assert costliest([(view, action("kc"))]) == []


def test_a_draw_that_saves_a_wild_is_no_misstep():
    assert costliest([(position("8s 4h 5h", *OPPONENTS, free_draw=True).view(0), Draw())]) == []


def test_with_no_single_reason_both_moves_are_played_out():
    verdicts = Counter()
    for match in turns(6, seed=3, moves=8):
        view = match.view(match.turn)
        for held in view.playable:
            found = compare(view, held)
            if isinstance(found.hint.reason, r.PlayedOut):
                assert found.hint.reason.gain > 0
                assert (getattr(found.hint.action, "card", None) == held) == (found.verdict is Verdict.BETTER)
                assert compare(view, held) == found
                verdicts[found.verdict] += 1
        if verdicts:
            break
    assert verdicts


def test_a_mistake_is_a_habit_once_it_is_in_two_matches():
    view = position("kc ac 8s 4h 5h", *OPPONENTS).view(0)
    wasted, kept = (view, action("8s h")), (view, action("ac"))
    assert recurring_mistake([[wasted, wasted], [kept]]) is None
    assert recurring_mistake([[wasted], [kept, wasted], []]) == (r.WastedWild, 2)
