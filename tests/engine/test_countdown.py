"""Countdown: one long game, in which each player's number is their wild rank."""

from random import Random

import pytest

from ce_audio.engine import (
    Blocked,
    CountedDown,
    Dealt,
    DoesNotFit,
    Match,
    MatchEnded,
    NotWild,
    PenaltyRaised,
    Phase,
    Played,
    Rank,
    Redealt,
    Reshuffled,
    Reversed,
    RoundEnded,
    Rules,
    Skipped,
    Suit,
    SuitNamed,
)
from tests.engine.players import at_random, first, hoarder, play_round
from tests.engine.positions import card, cards, move, of, position, snapshot, steady_shuffle

SEVEN_MORE = "7d 8d 8h 3s 4s 5s 6s"


def countdown(*hands, **more):
    return position(*hands, scoring="countdown", **more)


def test_going_out_drops_a_number_and_deals_that_many_while_the_others_keep_their_hands():
    match = countdown("3c", "4c 9h", stock=SEVEN_MORE)
    assert match.scores == (8, 8)
    assert move(match, "3c")[1:] == [CountedDown(0, 7), Dealt(0, 7, cards(SEVEN_MORE))]
    view = match.view(1)
    assert (view.phase, view.turn, view.top, view.hand) == (Phase.PLAY, 1, card("3c"), cards("4c 9h"))
    assert (view.scores, view.wilds) == ((7, 8), (Rank.SEVEN, Rank.EIGHT))


def test_each_player_has_only_their_own_wild_rank():
    match = countdown("3c", "4c 7h 8s", stock=SEVEN_MORE)
    move(match, "3c")
    assert match.view(1).playable == cards("4c 8s")
    move(match, "4c")
    assert match.view(0).playable == cards("7d 4s")
    with pytest.raises(DoesNotFit):
        move(match, "8d")
    move(match, "7d s")
    assert match.view(1).playable == cards("7h 8s")


def test_another_players_wild_rank_is_played_as_an_ordinary_card():
    match = countdown("3c", "8s 9h", stock=SEVEN_MORE)
    move(match, "3c", "8s c")
    with pytest.raises(NotWild):
        move(match, "8d s")
    assert move(match, "8d") == [Played(0, card("8d"), wild=False, left=6)]
    assert match.view(1).suit is Suit.DIAMONDS


@pytest.mark.parametrize("play", ["8s", "8s d"])
def test_after_going_out_on_a_wild_the_suit_is_named_with_the_new_cards_in_hand(play):
    match = countdown("8s", "4h", stock=SEVEN_MORE)
    assert not of(SuitNamed, move(match, play))
    assert (match.phase, match.turn, match.view(0).hand) == (Phase.NAME_SUIT, 0, cards(SEVEN_MORE))
    move(match, "h")
    assert (match.turn, match.view(1).suit) == (1, Suit.HEARTS)


def test_going_out_on_the_next_wild_rank_names_no_suit():
    match = countdown("7h", "4h")
    move(match, "7h")
    assert (match.phase, match.turn) == (Phase.PLAY, 1)


@pytest.mark.parametrize(
    ("power", "effect"), [("qc", Skipped(1)), ("ac", Reversed(False)), ("2c", PenaltyRaised(1, 2))]
)
def test_a_power_card_takes_effect_on_going_out(power, effect):
    assert move(countdown(power, "4h", "5h", powers=True), power)[-1] == effect


def test_a_player_is_dealt_as_many_cards_as_there_are():
    match = countdown("3c", "*", stock="4d")
    assert move(match, "3c")[2:] == [Reshuffled(final=False), Dealt(0, 2, cards("4d 7c"))]


def game(seed, seats=2, **rules):
    return Match(Rules(scoring="countdown", **rules), seats, steady_shuffle(seed))


@pytest.mark.parametrize(("rank", "power"), [(Rank.TWO, PenaltyRaised), (Rank.ACE, Reversed)])
def test_a_wild_power_card_is_both(rank, power):
    found = 0
    for seed in range(20):
        match = game(seed, powers=True)
        for events in play_round(match, first):
            played = of(Played, events)
            if played and played[0].wild and played[0].card.rank == rank and not match.winners:
                if match.phase is Phase.NAME_SUIT:
                    events += move(match, "h")
                assert of(SuitNamed, events)[0].suit == match.view(0).suit
                assert of(power, events)
                found += 1
    assert found


def test_the_first_to_reach_zero_wins():
    match = game(1, seats=3)
    events = [event for events in play_round(match, at_random, Random(1)) for event in events]
    (winner,) = match.winners
    assert [each.number for each in of(CountedDown, events) if each.seat == winner] == [
        7,
        6,
        5,
        4,
        3,
        2,
        1,
        0,
    ]
    assert [seat for seat in range(3) if match.scores[seat] == 0] == [winner]
    assert len(of(RoundEnded, events)) == 1
    assert events[-1] == MatchEnded((winner,), match.scores)


def test_the_count_of_reshuffles_starts_again_when_someone_goes_out():
    match = game(0, seats=4, draw=None, free_draw=True)
    used_up = False
    for events in play_round(match, hoarder):
        if of(CountedDown, events) and used_up:
            assert match.view(0).reshuffles_left == 20 - len(of(Reshuffled, events))
            return
        used_up = match.view(0).reshuffles_left == 0
    pytest.fail("nobody went out with the reshuffles used up")


def test_a_block_gathers_the_cards_and_deals_each_player_their_number():
    match = game(2, seats=4, draw=None, free_draw=True)
    for events in play_round(match, at_random, Random(2)):
        if Blocked() in events and len(set(match.scores)) > 1:
            view = match.view(0)
            hands = [Dealt(each.seat, len(each.hand), each.hand) for each in snapshot(match)]
            assert events[-6:] == [Blocked(), Redealt(match.turn, view.top), *hands]
            assert (view.phase, view.counts, view.suit) == (Phase.PLAY, match.scores, view.top.suit)
            assert (len(view.discards), view.stock) == (1, 51 - sum(match.scores))
            assert view.reshuffles_left == 20
            return
    pytest.fail("play was never blocked")
