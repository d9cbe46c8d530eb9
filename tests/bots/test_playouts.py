from collections import Counter
from itertools import islice
from random import Random

from ce_audio.bots.memory import ruled_out
from ce_audio.bots.playouts import possible_rounds, trial
from ce_audio.engine import Suit
from tests.bots.positions import turns
from tests.engine.positions import action, move, position


def test_a_possible_round_has_the_whole_pack_and_can_be_played_out():
    for match in turns(12, seed=4, moves=20):
        view = match.view(match.turn)
        at = next(possible_rounds(view, Random(1)))
        assert tuple(map(len, at.hands)) == view.counts
        assert Counter([*sum(at.hands, []), *at.piles.stock, *view.discards]) == Counter(view.pack)  # noqa: RUF017
        if len(view.history) % 7 == 0:
            same = view.legal_actions[:1]
            assert abs(trial(view, same, same, 0).gain) < 200


def test_what_is_ruled_out_is_never_more_than_the_real_hand_allows():
    for match in turns(30, seed=5, moves=40):
        for seat, places in enumerate(ruled_out(match.view(0))):
            hand = match.view(seat).hand
            for lacks in places:
                assert sum(held not in lacks for held in hand) >= sum(other >= lacks for other in places)


def test_nobody_is_dealt_a_suit_that_they_failed_to_match():
    match = position("kh 8c 4h 4s", "3s 5s", top="7h", stock="2d")
    move(match, "kh", "draw")
    rounds = islice(possible_rounds(match.view(0), Random(1)), 50)
    assert {held.suit for at in rounds for held in at.hands[1]} == set(Suit) - {Suit.HEARTS}


def test_hidden_cards_make_no_difference():
    views = [position("kc ac 8s 4h", other).view(0) for other in ("2s 9s 3d", "8d 8h qc")]
    first, second = (trial(view, [action("kc")], [action("8s d")], 8000) for view in views)
    assert first == second
    assert first.gain > first.noise
