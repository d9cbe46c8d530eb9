"""Positions from seeded play under many rules."""

from random import Random

from ce_audio.bots.levels import BOTS
from ce_audio.engine import PRESETS, REGIONAL_GAMES, Done, Match, NameSuit, Phase, Play, Rules
from tests.engine.random_rules import random_rules


def tables(count, seed):
    """Every named game at two sizes, then random rules and sizes."""
    rng = Random(seed)
    usual = [(rules, seats) for seats in (2, 4) for rules in (*PRESETS.values(), *REGIONAL_GAMES.values())]
    sizes = [rng.choice([2, 2, 3, 4, 7, 10]) for _ in range(count - len(usual))]
    return usual[:count] + [(random_rules(rng, seats), seats) for seats in sizes]


def turns(count, seed, moves=120):
    """Yield the match before each of the first moves at `count` tables."""
    rng = Random(seed)
    for rules, seats in tables(count, seed):
        match = Match(rules, seats, rng.shuffle)
        for _ in range(moves):
            if match.phase is Phase.MATCH_OVER:
                break
            if match.phase is Phase.ROUND_OVER:
                match.apply(match.legal_actions()[0])
            yield match
            match.apply(BOTS[rng.choice(["random", "easy", "normal"])](match.view(match.turn), rng))


def close_finishes(count, seed):
    """Yield the rare positions where a wild and an ordinary card fit, and an opponent has one card."""
    rng = Random(seed)
    while count:
        match = Match(Rules(), rng.choice([2, 4]), rng.shuffle)
        while match.phase in (Phase.PLAY, Phase.NAME_SUIT):
            view = match.view(match.turn)
            if count and 1 in view.counts and len({card.rank == view.wild for card in view.playable}) == 2:
                count -= 1
                yield match
            match.apply(BOTS["plain"](view, rng))


def carry_out(match, first, cards, suit):
    """Make a move, put down the rest of `cards`, and end the play, naming `suit` if one is wanted."""
    seat = match.turn
    match.apply(first)
    for card in cards[isinstance(first, Play) :]:
        if card not in match.view(seat).playable:
            _end_play(match, card.suit if not card.is_joker else suit)
        assert match.turn == seat
        ways = [move for move in match.legal_actions() if isinstance(move, Play) and move.card == card]
        match.apply(next(move for named in (None, suit) for move in ways if move.suit == named))
    if match.turn == seat:
        _end_play(match, suit)


def _end_play(match, suit):
    if match.view(match.turn).open_play:
        match.apply(Done(last=True))
    if match.phase is Phase.NAME_SUIT:
        match.apply(NameSuit(suit))
