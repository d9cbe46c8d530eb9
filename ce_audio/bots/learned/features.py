"""Numbers that describe each possible move. None of them depends on which suit is called what."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ce_audio.engine import Rules, Scoring

from .beliefs import GUESSED, KNOWN
from .deck import Deck, Floats, Ints, deck_for
from .standing import standing

NEIGHBOURS = np.array([1, 2, -1])
"""The seats that can follow a move: the next, the next after a skip, and the next after a reverse."""

_TINY = np.float32(1e-4)

Column = NDArray[np.generic] | float


@dataclass(frozen=True, kw_only=True)
class Positions:
    """What the player to move knows, a table to a row. Seats run in order of play from that player."""

    rules: Rules
    seats: int
    """At the table. Those who are out have no column."""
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

    @property
    def deck(self) -> Deck:
        return deck_for(self.rules)

    @property
    def unseen(self) -> Floats:
        return self.deck.copies_at(self.seats) - self.hand - self.discards


@dataclass(frozen=True, kw_only=True)
class Options:
    """The moves to describe, by the top `card` and the `suit` that each leaves."""

    table: Ints
    card: Ints
    suit: Ints
    spent: NDArray[np.bool_]
    """False where the card is already down."""
    acts: NDArray[np.bool_]
    """Whether the card's effect falls on the other players."""
    demand: Ints
    """The rank left demanded, or 0."""
    left: Floats
    follower: Ints
    """Which of the `NEIGHBOURS` moves next."""


def features(positions: Positions, options: Options) -> Floats:
    """One row for each option."""
    deck, seats = positions.deck, positions.counts.shape[1]
    table, left, follower = options.table, options.left, options.follower
    unseen = positions.unseen
    held, wilds_held = expected_hands(deck, positions, unseen)
    ordinary = left * (1 - deck.wild[positions.wilds[table, 0]])
    unseen = unseen[table]

    theirs = held[table, follower]
    matching = deck.matching[options.suit, deck.rank[options.card]]
    demanded = options.demand > 0
    matching[demanded] = deck.demanded[options.demand[demanded]]
    replies = theirs[:, GUESSED] * matching
    counts = np.maximum(positions.counts[:, NEIGHBOURS % seats], 1).astype(np.float32)[table, :, None]
    fits = np.einsum("nskc,nc->nsk", held[table], matching)
    stuck = np.maximum(1 - (fits + wilds_held[table] * ~demanded[:, None, None]) / counts, 0) ** counts
    columns = [
        *_move(deck, positions, options, ordinary, unseen),
        *_answers(stuck, fits, counts, follower),
        *_stakes(deck, positions, table, left, stuck, counts),
        *_comeback(deck, ordinary, unseen, matching, replies),
    ]
    others = (held[:, 1:, GUESSED].reshape(-1, len(deck.cards)) @ deck.by_suit).reshape(-1, 2, 4)[table]
    suits = _suits(deck, options.suit, ordinary, unseen, theirs, others, replies)
    context = stack(_table(deck, positions, held, wilds_held), len(positions.hand))[table]
    return np.concatenate([context, stack(columns, len(table)), suits], axis=1)


def stack(columns: list[Column], rows: int) -> Floats:
    block = np.empty((len(columns), rows), np.float32)
    for index, column in enumerate(columns):
        block[index] = column
    return block.T


def expected_hands(deck: Deck, positions: Positions, unseen: Floats) -> tuple[Floats, Floats]:
    """By table, neighbour and kind of belief: the expected copies of each ordinary card, and of wilds."""
    neighbours = NEIGHBOURS % positions.counts.shape[1]
    counts = (positions.counts[:, neighbours] * (neighbours != 0)).astype(np.float32)
    weights = (positions.room + _TINY) * unseen[:, None, None]
    held = weights * (counts[..., None] / (deck.total(weights) + _TINY))[..., None]
    held *= 1 - deck.wild[positions.wilds[:, neighbours]][:, :, None]
    return held, counts[..., None] - deck.total(held)


def _table(deck: Deck, positions: Positions, held: Floats, wilds_held: Floats) -> list[Column]:
    """What is the same for every move: the rules, the counts and the scores."""
    rules, counts, scores = positions.rules, positions.counts, positions.scores
    seats, fewest = counts.shape[1], counts[:, 1:].min(1)
    chances = standing(rules, scores)
    countdown = rules.scoring is Scoring.COUNTDOWN
    # Points still to go, squashed so that any target looks like one met in training.
    to_go = scores / 8 if countdown else np.tanh((rules.target - scores) / 60)
    columns: list[Column] = [
        rules.scoring.counts_against,
        rules.scoring is Scoring.WINNER,
        rules.scoring in (Scoring.SINGLE, Scoring.PLACES),
        countdown,
        deck.powers,
        1 / rules.draw if rules.draw else 0,
        rules.reshuffle,
        2 / seats,
        rules.decks_for(positions.seats) > 1,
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
    costs = deck.total(held[:, :, GUESSED], deck.value)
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
    deck: Deck, positions: Positions, options: Options, ordinary: Floats, unseen: Floats
) -> list[Column]:
    """The card itself, and the hand that it leaves."""
    card, table, left = options.card, options.table, options.left
    wild = deck.wild[positions.wilds[table, 0], card] > 0
    powers = (deck.reverses, deck.draws, deck.skips)
    wilds = deck.total(left) - deck.total(ordinary)
    return [
        wild & options.spent,
        ~options.spent,
        np.where(wild, 0, deck.value[card] - 6) / 3,
        options.suit == positions.suit[table],
        *(power[card] * options.acts for power in powers),
        *(deck.total(left, power) for power in powers),
        deck.total(unseen, deck.draws) / 3,
        wilds > 0,
        np.minimum(wilds, 4),
        deck.total(ordinary) == 0,
        deck.total(ordinary) == 1,
        np.log1p(deck.total(ordinary, deck.value) / 5) - 1.5,
        deck.total(ordinary * deck.same_rank[card]),
        deck.total(unseen * deck.same_rank[card]) / 2 - 1,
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


def _stakes(
    deck: Deck, positions: Positions, table: Ints, left: Floats, stuck: Floats, counts: Floats
) -> list[Column]:
    """The danger that someone goes out before the next turn, and what that would cost."""
    rules, scores, cost = positions.rules, positions.scores[table], deck.total(left, deck.value)
    neighbours = NEIGHBOURS % scores.shape[1]
    distinct = [index for index, seat in enumerate(neighbours) if seat and seat not in neighbours[:index]]
    danger = 1 - np.where(counts == 1, stuck, 1)[:, distinct, GUESSED].prod(1)
    before = standing(rules, positions.scores)[table, 0]
    if rules.scoring is not Scoring.COUNTDOWN:
        scores[:, 0 if rules.scoring.counts_against else 1] += cost.astype(np.intp)
    loss, points = 5 * (before - standing(rules, scores)[:, 0]), np.minimum(cost, 150) / 40
    return [2 * danger, points, loss, 4 * danger * points, 4 * danger * loss, scores.max(1) >= rules.target]


def _comeback(
    deck: Deck, ordinary: Floats, unseen: Floats, matching: Floats, replies: Floats
) -> list[Column]:
    """How likely the cards left are to fit whatever comes back."""
    covered = np.minimum(ordinary @ deck.follows, 1)
    columns: list[Column] = [
        3 * deck.total(cards * covered) / (deck.total(cards) + _TINY) - 1.5
        for cards in (unseen, unseen * matching, replies, replies * deck.eagerness)
    ]
    return [
        *columns,
        deck.total(replies, deck.value) / (deck.total(replies) + _TINY) / 3 - 2,
        deck.total(unseen * matching) / (deck.total(unseen) + _TINY) * 8 - 2,
        deck.total(ordinary * matching) > 0,
    ]


def _suits(
    deck: Deck, named: Ints, ordinary: Floats, unseen: Floats, theirs: Floats, others: Floats, replies: Floats
) -> Floats:
    """Each suit in turn: the one left in force, then the others from the longest held."""
    rows = np.arange(len(named))
    length, cost, out = ordinary @ deck.by_suit, (ordinary * deck.value) @ deck.by_suit, unseen @ deck.by_suit
    replied = (replies * deck.eagerness) @ deck.by_suit
    measures = [
        length > 0,
        np.log1p(length),
        np.log1p(cost / 8),
        out / (deck.total(unseen)[:, None] + _TINY) * 8 - 2,
        np.log1p(theirs[:, KNOWN] @ deck.by_suit) * 2 - 1,
        np.log1p(theirs[:, GUESSED] @ deck.by_suit) * 2 - 1,
        np.log1p(others[:, 0]) * 2 - 1,
        np.log1p(others[:, 1]) * 2 - 1,
        replied / (replied @ deck.ones[:4] + _TINY)[:, None] * 2,
        np.log1p((ordinary * (ordinary @ deck.same_rank)) @ deck.by_suit),
        np.log1p((ordinary * (unseen @ deck.same_rank)) @ deck.by_suit / 2),
    ]
    priority = length * 1000 + cost + out / 32
    priority[rows, named] = np.inf
    order = np.argsort(-priority, axis=1, kind="stable") + 4 * rows[:, None]
    block = np.stack([measure.ravel() for measure in measures], axis=1, dtype=np.float32)
    return block.take(order.ravel(), axis=0).reshape(len(named), -1)
