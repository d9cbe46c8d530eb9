"""Who wins a round or a match, and for how many points."""

from collections.abc import Collection, Iterable, Sequence

from .cards import Card
from .choices import DOUBLE, Scoring
from .rules import CLASSIC, MAX_ROUNDS, Rules


def hand_value(cards: Iterable[Card], rules: Rules = CLASSIC) -> int:
    """What these cards cost when they are left in a hand."""
    return sum(map(rules.book.values.__getitem__, cards))


def blocked_order(
    rules: Rules, hands: Sequence[Sequence[Card]], leader: int, out: Collection[int]
) -> tuple[int, ...]:
    def burden(seat: int) -> tuple[int, int, int]:
        return hand_value(hands[seat], rules), len(hands[seat]), (seat - leader) % len(hands)

    return tuple(sorted((seat for seat in range(len(hands)) if seat not in out), key=burden))


def places(finishers: Sequence[int], seats: int) -> tuple[int, ...]:
    """By seat, from 1. Whoever is still playing has 0."""
    return tuple(finishers.index(seat) + 1 if seat in finishers else 0 for seat in range(seats))


def round_points(
    rules: Rules, hands: Sequence[Sequence[Card]], finishers: Sequence[int], top: Card
) -> tuple[int, ...]:
    if rules.scoring is Scoring.PLACES:
        return places(finishers, len(hands))
    winner, finish = finishers[0], rules.finish_on(top) if not hands[finishers[0]] else 0
    value, times = rules.book.values.__getitem__, 2 if finish == DOUBLE else 1
    points = [sum(map(value, hand)) * times for hand in hands]
    points[winner] = 0
    if not rules.scoring.counts_against:
        prize = 0 if rules.scoring is Scoring.COUNTDOWN else sum(points)
        points = [prize if seat == winner else 0 for seat in range(len(hands))]
    points[winner] += finish if isinstance(finish, int) else 0
    return tuple(points)


def match_winners(
    rules: Rules, scores: Sequence[int], playing: Sequence[int], round_winner: int, rounds: int
) -> tuple[int, ...]:
    """The winners after a round among those `playing`: nobody while the match goes on."""
    if not rules.scoring.has_target:
        return (round_winner,)
    if rules.scoring is Scoring.KNOCKOUT:
        over = sum(scores[seat] <= rules.target for seat in playing) < 2
    else:
        over = max(scores) >= rules.target
    if not over and not (rounds >= MAX_ROUNDS and rules.scores_can_fall):
        return ()
    best = (min if rules.scoring.counts_against else max)(scores[seat] for seat in playing)
    return tuple(seat for seat in playing if scores[seat] == best)
