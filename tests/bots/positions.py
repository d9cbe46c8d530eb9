"""Positions from seeded play under many rules."""

from random import Random

from ce_audio.bots.levels import BOTS
from ce_audio.engine import PRESETS, Match, Phase, Rules, Scoring


def any_rules(rng):
    scoring = rng.choice(list(Scoring))
    return Rules(
        draw=rng.choice([1, 1, 3, None]),
        free_draw=rng.random() < 0.5,
        last_card=rng.random() < 0.5,
        powers=rng.random() < 0.5,
        reshuffle=scoring is Scoring.COUNTDOWN or rng.random() < 0.8,
        scoring=scoring,
        target=rng.choice([1, 30, 100]),
    )


def tables(count, seed):
    """Every preset at a few sizes, then random house rules and sizes."""
    rng = Random(seed)
    usual = [(rules, seats) for seats in (2, 4, 7) for rules in PRESETS.values()]
    return (usual + [(any_rules(rng), rng.randint(2, 10)) for _ in range(count)])[:count]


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
