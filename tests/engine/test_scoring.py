"""Points, blocked rounds and the end of a match."""

from random import Random

import pytest

from ce_audio.engine import (
    Blocked,
    Match,
    MatchEnded,
    Passed,
    Phase,
    RoundEnded,
    Rules,
    WrongPhase,
    hand_value,
)
from tests.engine.players import at_random, play_round
from tests.engine.positions import cards, move, of, position, steady_shuffle


def test_card_values():
    suit = cards("ah 2h 3h 4h 5h 6h 7h 8h 9h 10h jh qh kh")
    assert [each.value for each in suit] == [1, 2, 3, 4, 5, 6, 7, 50, 9, 10, 10, 10, 10]
    assert hand_value(suit) == 127


@pytest.mark.parametrize(
    ("scoring", "target", "points", "winners"),
    [
        ("penalty", 52, (0, 51, 14), ()),
        ("penalty", 51, (0, 51, 14), (0,)),
        ("winner", 66, (65, 0, 0), ()),
        ("winner", 65, (65, 0, 0), (0,)),
        ("single", 100, (65, 0, 0), (0,)),
    ],
)
def test_a_round_is_scored_and_the_match_ends_on_reaching_the_target(scoring, target, points, winners):
    match = position("3c", "8d ah", "kd 4s", scoring=scoring, target=target)
    events = move(match, "3c")
    assert events[1] == RoundEnded(0, ((), cards("8d ah"), cards("kd 4s")), points, points)
    assert events[2:] == ([MatchEnded(winners, points)] if winners else [])
    assert (match.scores, match.winners) == (points, winners)
    assert match.phase is (Phase.MATCH_OVER if winners else Phase.ROUND_OVER)


@pytest.mark.parametrize("attempt", ["next", "draw", "4c", "h"])
def test_nothing_follows_the_end_of_a_match(attempt):
    match = position("3c", "4c", scoring="single")
    move(match, "3c")
    assert match.legal_actions() == ()
    with pytest.raises(WrongPhase):
        move(match, attempt)


def results(rules, seats, seed):
    """Play a match at random, and yield it after each round with that round's last events."""
    match, rng = Match(rules, seats, steady_shuffle(seed)), Random(seed)
    while not match.winners:
        *_, events = play_round(match, at_random, rng)
        yield match, events
        if not match.winners:
            move(match, "next")


def test_the_lowest_total_wins_on_penalties_and_a_tie_is_shared():
    shared = overtaken = 0
    for seed in range(200):
        *_, (match, events) = results(Rules(), 5, seed)
        assert match.winners == tuple(s for s in range(5) if match.scores[s] == min(match.scores))
        shared += len(match.winners) > 1
        overtaken += of(RoundEnded, events)[0].winner not in match.winners
    assert shared
    assert overtaken


def whole(suit, but=""):
    """A suit without its 8."""
    return " ".join(rank + suit for rank in [*"a2345679", "10", *"jqk"] if rank not in but.split())


def dead_end(*kept, **rules):
    """Three players use up every heart and every 8, with no stock, and are left with `kept`."""
    plays = [*whole("h", but="a").split(), "8h h", "8c h", "8d h", "8s h"]
    hands = [" ".join([kept[seat], *(play.split()[0] for play in plays[seat::3])]) for seat in range(3)]
    match = position(*hands, top="ah", reshuffle=False, **rules)
    move(match, *plays)
    return match


@pytest.mark.parametrize(
    ("kept", "winner"),
    [
        pytest.param([whole("c") + " ks", whole("d"), whole("s", but="k")], 2, id="lowest value"),
        pytest.param(
            [whole("c", but="k") + " as 2s", whole("d") + " kc", whole("s", but="a 2")],
            0,
            id="value before number of cards",
        ),
        pytest.param(
            [whole("c", but="k") + " ad 9d", whole("d", but="a 9") + " kc", whole("s")], 1, id="fewer cards"
        ),
        pytest.param([whole("c"), whole("d"), whole("s")], 0, id="the leader"),
        pytest.param([whole("c") + " kd ks", whole("d", but="k"), whole("s", but="k")], 1, id="clockwise"),
    ],
)
def test_a_round_is_blocked_once_everyone_has_passed(kept, winner):
    match = dead_end(*kept)
    assert [move(match, "draw"), move(match, "draw")] == [[Passed(0)], [Passed(1)]]
    passed, blocked, ended = move(match, "draw")
    assert (passed, blocked, ended.winner) == (Passed(2), Blocked(), winner)


@pytest.mark.parametrize(("scoring", "points"), [("penalty", (87, 77, 0)), ("winner", (0, 0, 164))])
def test_the_winner_of_a_blocked_round_does_not_count_their_own_hand(scoring, points):
    match = dead_end(whole("c") + " ks", whole("d"), whole("s", but="k"), scoring=scoring)
    move(match, "draw", "draw", "draw")
    assert match.scores == points


def test_passes_count_towards_a_block_only_once_the_stock_is_empty():
    # The king and queen of spades are in no hand, so they are the stock.
    match = dead_end(whole("c"), whole("d"), whole("s", but="k q"))
    assert [bool(of(Blocked, move(match, "draw"))) for _ in range(4)] == [False, False, False, True]


def test_a_play_starts_the_count_of_passes_again():
    match = position("9d", "*", reshuffle=False)
    move(match, "draw", "3c", "draw", "4c", "draw")
    assert match.phase is Phase.PLAY


def test_a_blocked_tie_is_counted_from_the_rounds_own_leader():
    for match, events in results(Rules(reshuffle=False, free_draw=True, target=300), 5, seed=33):
        (ended,) = of(RoundEnded, events)
        standing = [(hand_value(hand), len(hand)) for hand in ended.hands]
        tied = [seat for seat in range(5) if standing[seat] == min(standing)]
        leader = match.view(0).leader
        if tied[0] < leader <= tied[-1]:
            assert ended.winner == min(seat for seat in tied if seat >= leader)
            return
    pytest.fail("this seed no longer leads to such a tie")


@pytest.mark.parametrize(("scoring", "scores"), [("winner", (99, 0, 0, 0)), ("penalty", (0, 34, 50, 15))])
def test_the_worked_round(scoring, scores):
    hands = ["7h kc 8s 3d qh", "9d 4h 9s js 5s", "4c jd 10h ah 8d", "3c 6d kh qs 5d"]
    match = position(*hands, stock="10s 6c 6h 2h", draw=None, free_draw=True, last_card=True, scoring=scoring)
    move(match, "kc", "draw", "4c", "3c", "3d", "9d", "jd", "6d", "8s h", "4h", "10h", "kh")
    move(match, "7h last", "draw", "ah last", "draw", "qh")
    assert (match.phase, match.scores) == (Phase.ROUND_OVER, scores)
