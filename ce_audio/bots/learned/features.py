"""Numbers that describe each possible move. None of them depends on which suit is called what."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ce_audio.engine import Rank, Rules, Scoring, pack_for

from .beliefs import GUESSED, KNOWN
from .deck import FOLLOWS, MATCHING, OF_RANK, OF_SUIT, ONES, RANK, SAME_RANK, VALUE, Floats, Ints
from .standing import standing

NEIGHBOURS = np.array([1, 2, -1])
"""The seats that can follow a move: the next, the next after a queen, and the next after an ace."""

_TINY = np.float32(1e-4)
_BY_SUIT = np.ascontiguousarray(OF_SUIT.T)
_EAGERNESS = np.exp(np.minimum(VALUE, 10) / 2)

Column = NDArray[np.generic] | float


@dataclass(frozen=True, kw_only=True)
class Positions:
    """What the player to move knows, a table to a row. Seats run in order of play from that player."""

    rules: Rules
    hand: Floats
    discards: Floats
    suit: Ints
    stock: Ints
    penalty: Ints
    counts: Ints
    scores: Ints
    wilds: Ints
    room: Floats
    """`Beliefs.room` for the `NEIGHBOURS`."""


@dataclass(frozen=True, kw_only=True)
class Options:
    """The moves to describe. `spent` is False where the card is already down and only needs its suit."""

    table: Ints
    card: Ints
    suit: Ints
    spent: NDArray[np.bool_]


def features(positions: Positions, options: Options) -> Floats:
    """One row for each option."""
    table, seats = options.table, positions.counts.shape[1]
    unseen = len(pack_for(seats)) // len(ONES) - positions.hand - positions.discards
    held, wilds_held = _expected_hands(positions, unseen)
    left = positions.hand[table]
    left[np.arange(len(table)), options.card] -= options.spent
    ordinary = left * (1 - OF_RANK[positions.wilds[table, 0]])
    unseen = unseen[table]

    rank = RANK[options.card]
    follower = ((rank == Rank.QUEEN) + 2 * (rank == Rank.ACE)) * positions.rules.powers
    theirs = held[table, follower]
    matching = MATCHING[options.suit, rank]
    replies = theirs[:, GUESSED] * matching
    counts = np.maximum(positions.counts[:, NEIGHBOURS % seats], 1).astype(np.float32)[table, :, None]
    fits = np.einsum("nskc,nc->nsk", held[table], matching)
    stuck = np.maximum(1 - (fits + wilds_held[table]) / counts, 0) ** counts
    columns = [
        *_move(positions, options, left, ordinary, unseen),
        *_answers(stuck, fits, counts, follower),
        *_stakes(positions, table, left, stuck, counts),
        *_comeback(ordinary, unseen, matching, replies),
    ]
    others = (held[:, 1:, GUESSED].reshape(-1, len(ONES)) @ _BY_SUIT).reshape(-1, 2, 4)[table]
    suits = _suits(options.suit, ordinary, unseen, theirs, others, replies)
    context = _stack(_table(positions, held, wilds_held), len(positions.hand))[table]
    return np.concatenate([context, _stack(columns, len(table)), suits], axis=1)


def _stack(columns: list[Column], rows: int) -> Floats:
    block = np.empty((len(columns), rows), np.float32)
    for index, column in enumerate(columns):
        block[index] = column
    return block.T


def _expected_hands(positions: Positions, unseen: Floats) -> tuple[Floats, Floats]:
    """By table, neighbour and kind of belief: the expected copies of each ordinary card, and of wilds."""
    neighbours = NEIGHBOURS % positions.counts.shape[1]
    counts = (positions.counts[:, neighbours] * (neighbours != 0)).astype(np.float32)
    weights = (positions.room + _TINY) * unseen[:, None, None]
    held = weights * (counts[..., None] / (_total(weights) + _TINY))[..., None]
    held *= 1 - OF_RANK[positions.wilds[:, neighbours]][:, :, None]
    return held, counts[..., None] - _total(held)


def _total(cards: Floats, weights: Floats = ONES) -> Floats:
    return (cards.reshape(-1, len(ONES)) @ weights).reshape(cards.shape[:-1])


def _table(positions: Positions, held: Floats, wilds_held: Floats) -> list[Column]:
    """What is the same for every move: the rules, the counts and the scores."""
    rules, counts, scores = positions.rules, positions.counts, positions.scores
    seats, fewest = counts.shape[1], counts[:, 1:].min(1)
    chances = standing(rules, scores)
    countdown = rules.scoring is Scoring.COUNTDOWN
    # Points still to go, squashed so that any target looks like one met in training.
    to_go = scores / 8 if countdown else np.tanh((rules.target - scores) / 60)
    columns: list[Column] = [
        *(rules.scoring is scoring for scoring in Scoring),
        rules.powers,
        1 / rules.draw if rules.draw else 0,
        rules.reshuffle,
        2 / seats,
        seats >= 6,
        np.minimum(positions.stock, 30) / 20,
        positions.penalty > 0,
        *(counts[:, 0] == n for n in (1, 2, 3)),
        np.log1p(counts[:, 0]) - 1.5,
        fewest == 1,
        fewest == 2,
        np.log1p(fewest) - 1.3,
        2 * chances[:, 0],
        2 * chances[:, 1:].max(1),
        to_go[:, 0],
        to_go[:, 1:].min(1),
    ]
    costs = _total(held[:, :, GUESSED], VALUE)
    for index, seat in enumerate(NEIGHBOURS % seats):
        columns += [
            2 / np.maximum(counts[:, seat], 1) - 0.7,
            2 * chances[:, seat],
            to_go[:, seat],
            2 * wilds_held[:, index, KNOWN],
            np.log1p(costs[:, index] / 10) - 1,
        ]
    return columns


def _move(
    positions: Positions, options: Options, left: Floats, ordinary: Floats, unseen: Floats
) -> list[Column]:
    """The card itself, and the hand that it leaves."""
    card, table = options.card, options.table
    rank = RANK[card]
    wild = rank == positions.wilds[table, 0]
    powers = positions.rules.powers
    wilds = _total(left) - _total(ordinary)
    return [
        wild & options.spent,
        ~options.spent,
        np.where(wild, 0, VALUE[card] - 6) / 3,
        options.suit == positions.suit[table],
        *((rank == power) * powers for power in (Rank.ACE, Rank.TWO, Rank.QUEEN)),
        *(_total(left, OF_RANK[power]) * powers for power in (Rank.ACE, Rank.TWO, Rank.QUEEN)),
        _total(unseen, OF_RANK[Rank.TWO]) * powers / 3,
        wilds > 0,
        np.minimum(wilds, 4),
        _total(ordinary) == 0,
        _total(ordinary) == 1,
        np.log1p(_total(ordinary, VALUE) / 5) - 1.5,
        _total(ordinary * SAME_RANK[card]),
        _total(unseen * SAME_RANK[card]) / 2 - 1,
    ]


def _answers(stuck: Floats, fits: Floats, counts: Floats, follower: Ints) -> list[Column]:
    """How likely each neighbour is to be stuck on the move, and the one who has to follow it above all."""
    rows = np.arange(len(follower))
    only_wilds = np.maximum(1 - fits[rows, follower] / counts[rows, follower], 0) ** counts[rows, follower]
    return [
        *(3 * stuck.reshape(len(rows), -1).T - 1),
        *(3 * stuck[rows, follower].T - 1),
        *(3 * only_wilds.T - 1),
        counts[rows, follower, 0] == 1,
        counts[rows, follower, 0] == 2,
    ]


def _stakes(positions: Positions, table: Ints, left: Floats, stuck: Floats, counts: Floats) -> list[Column]:
    """The danger that someone goes out before the next turn, and what that would cost."""
    rules, scores, cost = positions.rules, positions.scores[table], _total(left, VALUE)
    neighbours = NEIGHBOURS % scores.shape[1]
    distinct = [index for index, seat in enumerate(neighbours) if seat and seat not in neighbours[:index]]
    danger = 1 - np.where(counts == 1, stuck, 1)[:, distinct, GUESSED].prod(1)
    before = standing(rules, positions.scores)[table, 0]
    if rules.scoring is not Scoring.COUNTDOWN:
        scores[:, 0 if rules.scoring is Scoring.PENALTY else 1] += cost.astype(np.intp)
    loss, points = 5 * (before - standing(rules, scores)[:, 0]), np.minimum(cost, 150) / 40
    return [2 * danger, points, loss, 4 * danger * points, 4 * danger * loss, scores.max(1) >= rules.target]


def _comeback(ordinary: Floats, unseen: Floats, matching: Floats, replies: Floats) -> list[Column]:
    """How likely the cards left are to fit whatever comes back."""
    covered = np.minimum(ordinary @ FOLLOWS, 1)
    columns: list[Column] = [
        3 * _total(cards * covered) / (_total(cards) + _TINY) - 1.5
        for cards in (unseen, unseen * matching, replies, replies * _EAGERNESS)
    ]
    return [
        *columns,
        _total(replies, VALUE) / (_total(replies) + _TINY) / 3 - 2,
        _total(unseen * matching) / (_total(unseen) + _TINY) * 8 - 2,
        _total(ordinary * matching) > 0,
    ]


def _suits(
    named: Ints, ordinary: Floats, unseen: Floats, theirs: Floats, others: Floats, replies: Floats
) -> Floats:
    """Each suit in turn: the one left in force, then the others from the longest held."""
    rows = np.arange(len(named))
    length, cost, out = ordinary @ _BY_SUIT, (ordinary * VALUE) @ _BY_SUIT, unseen @ _BY_SUIT
    replied = (replies * _EAGERNESS) @ _BY_SUIT
    measures = [
        length > 0,
        np.log1p(length),
        np.log1p(cost / 8),
        out / (_total(unseen)[:, None] + _TINY) * 8 - 2,
        np.log1p(theirs[:, KNOWN] @ _BY_SUIT) * 2 - 1,
        np.log1p(theirs[:, GUESSED] @ _BY_SUIT) * 2 - 1,
        np.log1p(others[:, 0]) * 2 - 1,
        np.log1p(others[:, 1]) * 2 - 1,
        replied / (replied @ ONES[:4] + _TINY)[:, None] * 2,
        np.log1p((ordinary * (ordinary @ SAME_RANK)) @ _BY_SUIT),
        np.log1p((ordinary * (unseen @ SAME_RANK)) @ _BY_SUIT / 2),
    ]
    priority = length * 1000 + cost + out / 32
    priority[rows, named] = np.inf
    order = np.argsort(-priority, axis=1, kind="stable") + 4 * rows[:, None]
    block = np.stack([measure.ravel() for measure in measures], axis=1, dtype=np.float32)
    return block.take(order.ravel(), axis=0).reshape(len(named), -1)
