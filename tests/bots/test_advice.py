from collections import Counter
from dataclasses import replace
from itertools import chain
from typing import get_args

import pytest

from ce_audio.bots import reasons as r
from ce_audio.bots.advice import hint, review
from ce_audio.engine import Draw, NameSuit, Phase, Play, Rank, Suit, pack_for
from tests.bots.positions import close_finishes, turns
from tests.engine.positions import action, card, move, position


def follower(view, rank):
    step = 1 if view.clockwise else -1
    if view.rules.powers and rank in (Rank.ACE, Rank.QUEEN):
        step *= -1 if rank == Rank.ACE else 2
    return (view.seat + step) % len(view.counts)


def holds(match, seat, suit):
    return any(each.suit == suit for each in match.view(seat).hand)


def reason_is_true(match, view, made, reason):
    """Judged from the real hands, without the helpers that the advice uses."""
    if made == Draw():
        return not view.playable and reason == r.NothingFits(view.penalty)
    left, played = list(view.hand), made.card if isinstance(made, Play) else view.top
    if isinstance(made, Play):
        left.remove(played)
    suit = played.suit if made.suit is None else made.suit
    ordinary = [each for each in left if each.rank != view.wild]
    fitting = [each for each in view.playable if each.rank != view.wild]
    scored = view.rules.scoring in ("penalty", "winner")
    after = follower(view, played.rank)
    match reason:
        case r.GoesOut():
            return not left
        case r.OnlyCard():
            return view.playable == (played,)
        case r.ShedsWild(seat, cards):
            return scored and played.value == 50 and seat != view.seat and view.counts[seat] == cards <= 2
        case r.Hinders(seat, rank):
            return view.rules.powers and played.rank == rank and seat == follower(view, None)
        case r.HitsGap(seat, lacked):
            return (seat, lacked) == (after, suit) and seat != view.seat and not holds(match, seat, suit)
        case r.KeepsWild():
            return played.rank != view.wild and len(ordinary) < len(left)
        case r.ShedsPoints(points):
            return scored and 1 < points == played.value == max(each.value for each in fitting)
        case r.HoldsMore(kept, cards):
            return kept == suit and 0 < cards == sum(each.suit == suit for each in ordinary)
        case r.OnlyWildsLeft():
            return bool(left) and not ordinary
        case r.CoversSuits(suits):
            return 0 < suits == len({each.suit for each in ordinary})
        case r.FewFollow(cards):
            unseen = Counter(pack_for(match.seats)) - Counter(view.hand + view.discards)
            tame = [each for each in unseen.elements() if each.rank != view.wilds[after]]
            return cards == sum(each.suit == suit or each.rank == played.rank for each in tame)
    return False


def mistake_is_true(match, view, made, mistake):
    left = list(view.hand)
    if isinstance(made, Play):
        left.remove(made.card)
    suit = made.card.suit if made.suit is None else made.suit
    match mistake:
        case r.WastedWild(instead):
            return made.card.rank == view.wild != instead.rank and instead in view.playable
        case r.HeldWild(seat, points):
            kept = made.card.rank != view.wild and any(each.value == points == 50 for each in view.playable)
            return kept and seat != view.seat and view.counts[seat] == 1
        case r.EmptySuit(named, instead):
            suits = {each.suit for each in left}
            return named == made.suit and named not in suits and instead in suits
        case r.KeptCostly(kept):
            return kept in view.playable and kept.value > made.card.value
        case r.IgnoredGap(seat, lacked):
            possible = made.suit is not None or lacked in {each.suit for each in view.playable}
            return possible and lacked != suit and seat != view.seat and not holds(match, seat, lacked)
    return False


@pytest.mark.system
def test_every_hint_is_legal_true_steady_and_passes_the_coach():
    given = set()
    for match in chain(turns(50, seed=8, moves=80), close_finishes(20, seed=8)):
        view = match.view(match.turn)
        advice = hint(view)
        assert advice.action in view.legal_actions
        assert reason_is_true(match, view, advice.action, advice.reason), (view, advice)
        if type(advice.reason) not in given:
            assert hint(match.view(match.turn)) == advice
        assert review(view, advice.action) is None
        given.add(type(advice.reason))
    assert given == set(get_args(r.Reason))


def test_the_hint_for_a_wild_already_picked_is_a_suit_with_a_true_reason():
    asked = 0
    for match in turns(30, seed=9, moves=60):
        view = match.view(match.turn)
        for wild in (each for each in view.playable if each.rank == view.wild and len(view.hand) > 1):
            advice = hint(view, wild=wild)
            assert isinstance(advice.action, NameSuit)
            assert reason_is_true(match, view, Play(wild, advice.action.suit), advice.reason), (view, advice)
            asked += 1
    assert asked > 100


@pytest.mark.system
def test_every_remark_is_true_and_forced_moves_get_none():
    made = set()
    for match in chain(turns(30, seed=10, moves=80), close_finishes(20, seed=10)):
        view = match.view(match.turn)
        for legal in view.legal_actions:
            if mistake := review(view, legal):
                assert len(set(view.legal_actions) - {Draw()}) > 1
                assert mistake_is_true(match, view, legal, mistake), (view, legal, mistake)
                made.add(type(mistake))
    assert made == set(get_args(r.Mistake))


def test_a_drawn_wild_gets_a_suit_hint():
    match = position("4h 5h 9h", "2s 9s 3d 4d", stock="8d")
    move(match, "draw")
    assert match.phase is Phase.NAME_SUIT
    advice = hint(match.view(0))
    assert (advice.action, advice.reason) == (NameSuit(Suit.HEARTS), r.HoldsMore(Suit.HEARTS, 3))


OPPONENTS = ("2s 9s 3d 4d 5d", "3s 4s 6d 9d 10d", "5s 6s js jd qd")


@pytest.mark.parametrize(
    ("hand", "made", "mistake"),
    [
        ("kc 8s 4h 5h 2d", "8s h", r.WastedWild(card("kc"))),
        ("8s 4h 5h 9h", "8s d", r.EmptySuit(Suit.DIAMONDS, Suit.HEARTS)),
        ("kc ac 4h 5h 2d", "ac", r.KeptCostly(card("kc"))),
        ("kc qc 4h 5h 2d", "qc", None),
        ("kc qc 4h 5h 2d", "kc", None),
        ("ac kh 4h", "ac", None),
        ("8s 8d 4h 5h 9h", "8d h", None),
        ("8s 8d 4h 5h 9h", "8s h", None),
    ],
)
def test_the_coach_in_plain_positions(hand, made, mistake):
    assert review(position(hand, *OPPONENTS).view(0), action(made)) == mistake


def test_the_coach_minds_a_wild_kept_while_someone_has_one_card():
    view = position("3c 8s 4h 5h 9h", "2s", *OPPONENTS[1:]).view(0)
    assert review(view, action("3c")) == r.HeldWild(1, 50)
    assert review(view, hint(view).action) is None


def test_the_coach_minds_a_known_gap():
    match = position("kh 8c 4h 4s", "3s", top="7h", stock="kd")
    move(match, "kh", "draw")
    assert review(match.view(0), action("8c s")) == r.IgnoredGap(1, Suit.HEARTS)


def test_the_call_of_last_card_does_not_change_the_review():
    view = position("8s 4h", *OPPONENTS, last_card=True).view(0)
    for last in (False, True):
        assert review(view, replace(action("8s d"), last=last)) == r.EmptySuit(Suit.DIAMONDS, Suit.HEARTS)
