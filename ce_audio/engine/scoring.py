"""Who wins a round or a match, and for how many points."""

from collections.abc import Iterable, Sequence

from .cards import Card
from .choices import Scoring
from .rulebook import rulebook
from .rules import CLASSIC, Rules


def hand_value(cards: Iterable[Card], rules: Rules = CLASSIC) -> int:
    """What these cards cost when they are left in a hand."""
    return sum(map(rulebook(rules).values.__getitem__, cards))


def blocked_winner(rules: Rules, hands: Sequence[Sequence[Card]], leader: int) -> int:
    seats = len(hands)
    return min(range(seats), key=lambda s: (hand_value(hands[s], rules), len(hands[s]), (s - leader) % seats))


def round_points(rules: Rules, hands: Sequence[Sequence[Card]], winner: int) -> tuple[int, ...]:
    values = [0 if seat == winner else hand_value(hand, rules) for seat, hand in enumerate(hands)]
    if rules.scoring is Scoring.PENALTY:
        return tuple(values)
    prize = 0 if rules.scoring is Scoring.COUNTDOWN else sum(values)
    return tuple(prize if seat == winner else 0 for seat in range(len(hands)))


def match_winners(rules: Rules, scores: Sequence[int], round_winner: int) -> tuple[int, ...]:
    """The winners after a round: nobody while the match goes on."""
    if rules.scoring in (Scoring.SINGLE, Scoring.COUNTDOWN):
        return (round_winner,)
    if max(scores) < rules.target:
        return ()
    if rules.scoring is Scoring.WINNER:
        return (round_winner,)
    return tuple(seat for seat, score in enumerate(scores) if score == min(scores))
