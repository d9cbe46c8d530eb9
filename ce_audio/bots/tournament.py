"""Matches between computer players, and what their results add up to."""

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt
from random import Random

from ce_audio.engine import Match, Rules

from .levels import Bot

Z_95 = 1.96


def play_match(players: Sequence[Bot], rules: Rules, seed: int, number: int) -> list[Fraction]:
    """Each player's share of the win in match `number`, which depends on no other match.

    Everyone moves one seat along from one match to the next.
    """
    seats = len(players)
    # Apart, so that one player's dice do not change the cards that are dealt.
    cards, dice = Random(f"cards {seed} {number}"), Random(f"dice {seed} {number}")
    match = Match(rules, seats, cards.shuffle)
    while not match.winners:
        legal, seat = match.legal_actions(), match.turn
        # A move that needs the call is never forced, since a player may forget it.
        forced = len(legal) == 1 and not getattr(legal[0], "last", False)
        match.apply(legal[0] if forced else players[(seat - number) % seats](match.view(seat), dice))
    won = [(player + number) % seats in match.winners for player in range(seats)]
    return [Fraction(wins, len(match.winners)) for wins in won]


def interval(share: float, matches: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest for few matches and for shares near 0 or 1."""
    prior = Z_95**2 / matches
    middle = (share + prior / 2) / (1 + prior)
    reach = Z_95 * sqrt((share * (1 - share) + prior / 4) / matches) / (1 + prior)
    return max(middle - reach, 0.0), min(middle + reach, 1.0)
