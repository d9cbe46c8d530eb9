"""More numbers for each move, which only matter under family rules. They name no card either."""

from collections.abc import Sequence

import numpy as np

from ce_audio.engine import AnswerSkip, Demand, EffectKind, Follow, Keep, OthersDraw, Scoring, Stack

from ..plans import Plan
from .beliefs import KNOWN
from .deck import Floats
from .features import NEIGHBOURS, Column, Options, Positions, expected_hands, stack


def family_features(
    positions: Positions, options: Options, plans: Sequence[Plan], seat: Sequence[int]
) -> Floats:
    """One row for each option. `seat` is the mover at each table."""
    columns = [*_turn(positions, options, plans, seat), *_penalty(positions, options, plans)]
    columns += [*_hand(positions, options), *_rules(positions), *_powers(positions, options, plans)]
    return stack(columns, len(plans))


def _turn(positions: Positions, options: Options, plans: Sequence[Plan], seat: Sequence[int]) -> list[Column]:
    deck, table = positions.deck, options.table
    shed = positions.hand[table] - options.left
    return [
        np.minimum(deck.total(shed), 10) - 1,
        np.array([plan.follower for plan in plans]) == np.array(seat)[table],
        np.array([isinstance(plan.action, Keep) for plan in plans]),
        np.minimum(deck.total(shed * deck.wild[positions.wilds[table, 0]]), 3),
        np.minimum(deck.total(shed, deck.value), 100) / 25,
        np.array([plan.top.is_joker and not plan.wild for plan in plans]),
        np.array([plan.wild for plan in plans]) * (not positions.rules.wild_on_wild),
    ]


def _penalty(positions: Positions, options: Options, plans: Sequence[Plan]) -> list[Column]:
    """What the next player will owe, and how likely it is to be answered and to come back."""
    deck, table = positions.deck, options.table
    owed, owing = np.minimum([plan.penalty for plan in plans], 16), np.minimum(positions.penalty[table], 16)
    answers = deck.answers[options.card] * (owed > 0)[:, None]
    theirs = expected_hands(deck, positions, positions.unseen)[0][table, options.follower, KNOWN]
    answered = 1 - np.exp(-deck.total(theirs * answers))
    counts = positions.counts[:, NEIGHBOURS % positions.counts.shape[1]][table, options.follower]
    return [
        owed / 3,
        owed / (owed + np.maximum(counts, 1)) * 2,
        owing / 4,
        (owing > 0) & (owed == 0),
        2 * answered,
        answered * owed / 3,
        np.minimum(deck.total(options.left * answers), 2),
    ]


def _hand(positions: Positions, options: Options) -> list[Column]:
    """What is left: whether it can go out, what it can do, and how much of it can go down together."""
    deck, left = positions.deck, options.left
    held, wild = deck.total(left), deck.wild[positions.wilds[options.table, 0]]
    finishers = deck.total(left * (1 - wild), deck.plain)
    restricted = not positions.rules.special_finish
    links = left * (left @ deck.additions - deck.additions.diagonal())
    alone = held - deck.total(left * (links > 0))
    return [
        (finishers == 0) * restricted,
        (finishers == 0) * restricted / np.maximum(held, 1),
        (finishers == 1) * restricted,
        *(held == count for count in (1, 2, 3)),
        np.log1p(held) - 1.5,
        np.log1p(alone) - 1.3,
        alone == 0,
        np.log1p(deck.total(links) / 2),
        np.log1p(deck.total(left, deck.owed) / 2),
        np.minimum(deck.total(left, deck.cancels), 2),
        np.minimum(deck.total(left, deck.agains), 3),
        np.minimum(deck.total(left * wild, deck.value), 150) / 50,
    ]


def _rules(positions: Positions) -> list[Column]:
    rules, deck = positions.rules, positions.deck
    copies = deck.copies_at(positions.seats)
    shares = copies / copies.sum()
    return [
        rules.follow is not Follow.OFF,
        rules.follow is Follow.RUN,
        rules.stack is Stack.ANY,
        rules.stack is Stack.OFF,
        rules.keep_drawn,
        rules.play_after_penalty,
        not rules.special_finish,
        1 - rules.pack / 52,
        5 * float(shares @ deck.wild[positions.wilds[0, 0]]),
        2 * float(shares @ deck.owed),
    ]


def _powers(positions: Positions, options: Options, plans: Sequence[Plan]) -> list[Column]:
    """Skips that can be answered, demands, covers, and what going out may score."""
    rules, deck, left, table = positions.rules, positions.deck, options.left, options.table
    skips = np.minimum([plan.after.skips for plan in plans], 4)
    covering = np.array([plan.after.must_cover for plan in plans])
    everyone = [sum(event.total for event in plan.events if type(event) is OthersDraw) for plan in plans]
    demanded = (options.demand > 0)[:, None] * deck.demanded[options.demand] * deck.plain
    held, prizes = np.maximum(deck.total(left), 1), np.clip(deck.total(left, deck.prize) / 20, -3, 3)
    kinds = (EffectKind.SKIP, EffectKind.SHIELD, EffectKind.COVER, EffectKind.DEMAND, EffectKind.SHED)
    return [
        skips,
        (skips > 0) * deck.total(positions.unseen[table], deck.having[EffectKind.SKIP]) / 2,
        covering,
        np.minimum(everyone, 4) / 2,
        options.demand > 0,
        np.array([isinstance(plan.steps[-1], Demand) for plan in plans]),
        np.minimum(deck.total(left * demanded), 3),
        deck.total(positions.unseen[table] * demanded) / 3,
        *(np.minimum(deck.total(left, deck.having[kind]), 3) for kind in kinds),
        deck.total(left, deck.having[EffectKind.COVER]) / held * 2,
        prizes,
        prizes / held,
        rules.answer_skip is not AnswerSkip.OFF,
        not rules.play_drawn,
        rules.finish_acts,
        rules.scoring is Scoring.KNOCKOUT,
    ]
