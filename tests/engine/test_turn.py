"""Playing, drawing and reshuffling. The top card is the 7 of clubs unless a test says otherwise."""

import pytest

from ce_audio.engine import (
    DoesNotFit,
    Draw,
    DrawLimitReached,
    DrawReason,
    Drew,
    IllegalAction,
    Match,
    MustPlay,
    NotHeld,
    NothingToDraw,
    NotWild,
    Passed,
    Phase,
    Played,
    Reshuffled,
    Rules,
    Suit,
    SuitNamed,
    SuitNeeded,
    WrongPhase,
)
from tests.engine.players import hoarder, play_round
from tests.engine.positions import action, card, cards, move, of, position, snapshot, steady_shuffle


def stuck(codes, seat=0):
    return Drew(seat, DrawReason.STUCK, len(cards(codes)), cards(codes))


def test_a_card_fits_by_suit_by_rank_or_as_a_wild():
    match = position("3c 7h 8s 9d kh", "4d")
    assert match.view(0).playable == cards("3c 7h 8s")
    assert set(match.legal_actions()) == set(map(action, ["3c", "7h", "8s c", "8s d", "8s h", "8s s"]))


def test_an_ordinary_card_puts_its_own_suit_in_force():
    match = position("7h 9d", "3c 3h", "4d")
    assert move(match, "7h") == [Played(0, card("7h"), wild=False, left=1)]
    view = match.view(1)
    assert (view.turn, view.suit, view.playable) == (1, Suit.HEARTS, cards("3h"))


def test_a_wild_puts_the_named_suit_in_force_and_not_its_own():
    match = position("8s 9d", "3c 3h 3s 8d")
    assert move(match, "8s h") == [Played(0, card("8s"), wild=True, left=1), SuitNamed(0, Suit.HEARTS)]
    assert match.view(1).playable == cards("3h 8d")


def test_a_named_suit_outlasts_a_pass():
    match = position("8s 9h 9s", "3c", stock="4d")
    move(match, "8s h", "draw")
    assert match.view(0).playable == cards("9h")


def test_two_copies_of_a_card_are_one_choice_and_leave_one_at_a_time():
    match = position("3c 3c 9d", "4d", "5d", "6d", "jd", "qd")
    assert match.legal_actions() == (action("3c"),)
    assert match.view(0).playable == cards("3c")
    move(match, "3c")
    assert match.view(0).hand == cards("3c 9d")


@pytest.mark.parametrize("last", ["8s", "8s h"])
def test_going_out_on_a_wild_asks_for_no_suit(last):
    match = position("8s", "4d")
    assert match.legal_actions() == (action("8s"),)
    assert not of(SuitNamed, move(match, last))
    assert match.phase is Phase.ROUND_OVER


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        ("4c", NotHeld),
        ("9d", DoesNotFit),
        ("8s", SuitNeeded),
        ("3c h", NotWild),
        ("draw", MustPlay),
        ("h", WrongPhase),
        ("next", WrongPhase),
    ],
)
def test_each_refusal_has_its_own_cause(attempt, cause):
    match = position("3c 8s 9d", "4c")
    before = snapshot(match)
    with pytest.raises(IllegalAction) as refusal:
        move(match, attempt)
    assert refusal.type is cause
    assert getattr(refusal.value, "card", None) == getattr(action(attempt), "card", None)
    assert snapshot(match) == before


@pytest.mark.parametrize(("limit", "drawn"), [(1, "2d"), (2, "2d 3d"), (3, "2d 3d 4d")])
def test_a_stuck_player_draws_to_the_limit_and_passes(limit, drawn):
    match = position("9d", "4h", stock="2d 3d 4d 5c", draw=limit)
    assert match.legal_actions() == (Draw(),)
    assert move(match, "draw") == [stuck(drawn), Passed(0)]
    assert (match.turn, match.view(0).hand) == (1, cards(f"9d {drawn}"))


@pytest.mark.parametrize("limit", [3, 4, None])
@pytest.mark.parametrize("free_draw", [False, True])
def test_a_stuck_player_stops_at_a_card_that_fits_and_plays_it(limit, free_draw):
    match = position("9d", "4h", stock="2d 3d 7s 5c", draw=limit, free_draw=free_draw)
    assert move(match, "draw") == [stuck("2d 3d 7s"), Played(0, card("7s"), wild=False, left=3)]
    assert (match.turn, match.view(0).hand, match.view(0).suit) == (1, cards("9d 2d 3d"), Suit.SPADES)


def test_a_drawn_wild_is_played_and_waits_for_its_suit():
    match = position("9s", "4h", stock="8s")
    assert move(match, "draw") == [stuck("8s"), Played(0, card("8s"), wild=True, left=1)]
    assert (match.phase, match.turn) == (Phase.NAME_SUIT, 0)
    assert match.legal_actions() == tuple(map(action, "cdhs"))
    for attempt in ("draw", "9s"):
        with pytest.raises(WrongPhase):
            move(match, attempt)
    assert move(match, "h") == [SuitNamed(0, Suit.HEARTS)]
    assert (match.turn, match.view(1).playable) == (1, cards("4h"))


def test_a_free_draw_takes_one_card_and_does_not_play_it():
    match = position("3c 9d", "4h", stock="5c 6d", free_draw=True, draw=None)
    assert move(match, "draw") == [Drew(0, DrawReason.FREE, 1, cards("5c"))]
    assert (match.turn, match.view(0).playable) == (0, cards("3c 5c"))


@pytest.mark.parametrize("limit", [1, 3])
def test_free_draws_end_at_the_limit_in_a_play_and_start_again_next_turn(limit):
    match = position("3c 9d", "4c 4h", free_draw=True, draw=limit)
    for play in ("3c", "4c"):
        move(match, *["draw"] * limit)
        with pytest.raises(DrawLimitReached):
            move(match, "draw")
        move(match, play)


def test_a_free_draw_needs_a_card_to_draw():
    match = position("3c 9d", "*", free_draw=True)
    with pytest.raises(NothingToDraw):
        move(match, "draw")


def test_the_last_card_of_the_stock_is_drawn_without_a_reshuffle():
    match = position("3c 9d", "9h", "*", stock="4d")
    assert move(match, "3c", "draw") == [stuck("4d", seat=1), Passed(1)]
    view = match.view(1)
    assert (view.hand, view.stock, view.discards) == (cards("9h 4d"), 0, cards("7c 3c"))


def test_an_empty_stock_is_refilled_by_shuffling_all_but_the_top_discard():
    firsts = set()
    for seed in range(8):
        match = position("3c 9d 9h", "5c *", "8s 9s", draw=None, seed=seed)
        events = move(match, "3c", "5c", "8s s", "draw")
        assert events[0] == Reshuffled(final=False)
        assert sorted(events[1].cards) == sorted(cards("7c 3c 5c"))
        view = match.view(0)
        assert (events[2], view.discards, view.suit) == (Passed(0), cards("8s"), Suit.SPADES)
        firsts.add(events[1].cards[0])
    assert len(firsts) > 1


def test_drawing_goes_on_through_a_reshuffle():
    match = position("3c 9d", "9h", "*", stock="4d", draw=None)
    events = move(match, "3c", "draw")
    assert events == [Reshuffled(final=False), stuck("4d 7c", seat=1), Played(1, card("7c"), False, 2)]


def test_without_reshuffling_drawing_stops_with_the_stock():
    match = position("3c 9d", "9h", "*", stock="4d", draw=None, reshuffle=False)
    assert move(match, "3c", "draw") == [stuck("4d", seat=1), Passed(1)]


def test_with_no_discards_to_shuffle_a_stuck_player_just_passes():
    assert move(position("9d", "*"), "draw") == [Passed(0)]


def test_a_round_has_twenty_reshuffles_and_the_next_has_twenty_more():
    match = Match(Rules(draw=None, free_draw=True, target=10_000), 4, steady_shuffle(0))
    for _ in range(2):
        events = [event for events in play_round(match, hoarder) for event in events]
        assert of(Reshuffled, events) == [Reshuffled(final=False)] * 19 + [Reshuffled(final=True)]
        assert match.view(0).reshuffles_left == 0
        move(match, "next")
