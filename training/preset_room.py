"""Tables for training under the house rules of the presets, thousands at once."""

import numpy as np

from ce_audio.bots.learned.deck import Floats, Ints
from ce_audio.bots.learned.features import NEIGHBOURS, features
from ce_audio.engine import Rules
from training.batch_tables import Tables
from training.learner import Decisions, Flags, Learner, Lesson, Step, advantages, choose

TABLES, TURNS = 2048, 64
CARELESS = 0.1
"""The share of tables where the other seats ignore card values."""


def hidden_cards(game: Tables, tables: Ints, card: Ints, suit: Ints) -> Floats:
    """For the critic alone: the neighbours' real hands, and the next cards in the stock."""
    seats = game.order(tables)[:, NEIGHBOURS % game.seats]
    hands, wild = game.hands[tables[:, None], seats], game.deck.wild[game.wilds[tables[:, None], seats]]
    ordinary, matching = hands * (1 - wild), game.deck.matching[suit, game.deck.rank[card]]
    coming = game.stock[tables[:, None], np.maximum(game.in_stock[tables, None] - np.arange(1, 5), 0)]
    fits = (ordinary * matching[:, None]) @ game.deck.ones
    columns = [
        np.log1p(hands @ game.deck.value / 10) - 1,
        (hands * wild) @ game.deck.ones,
        fits > 0,
        np.log1p(fits),
        np.minimum(ordinary @ game.deck.of_suit.T, 1) @ game.deck.ones[:4] / 2 - 1,
        game.deck.rank[coming] == game.wilds[tables, game.turn[tables], None],
        np.take_along_axis(matching, coming, 1),
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)


class PresetRoom:
    """Tables under one set of rules, and who sits at them."""

    def __init__(self, rules: Rules, seats: int, rng: np.random.Generator) -> None:
        self.game, self.rng = Tables(rules, seats, TABLES, rng), rng
        share = np.arange(TABLES) / TABLES
        self_play = 1 / (1 + 2 * seats)  # Which makes a third of the decisions, whatever the table size.
        self.learning = (share < self_play)[:, None] | (np.arange(seats) == 0)
        self.whim = np.where(share >= 1 - CARELESS, 50, 0.5).astype(np.float32)
        self.against_plain = (share >= self_play) & (share < 1 - CARELESS)
        self.results: list[float] = []

    def play(self, policy: Learner, critic: Learner) -> Lesson:
        game, turns = self.game, []
        for _ in range(TURNS):
            legal = game.legal()
            widths = np.count_nonzero(legal, axis=1)
            moves = np.where(widths > 0, legal.argmax(1), -1)
            learning = self.learning[game.all, game.turn]
            others, tables = np.flatnonzero((widths > 1) & ~learning), np.flatnonzero((widths > 1) & learning)
            moves[others] = game.plain(others, legal[others], self.whim[others])
            decisions, moves[tables] = self._decide(policy, critic, tables, legal[tables], widths[tables])
            game.step(moves)
            ended, chances, over = game.settle()
            self.results += (game.seats * chances[over & self.against_plain[ended], 0]).tolist()
            turns.append(Step(decisions, ended, chances))

        return Lesson([step.decisions for step in turns], advantages(turns, TABLES, game.seats))

    def _decide(
        self, policy: Learner, critic: Learner, tables: Ints, legal: Flags, widths: Ints
    ) -> tuple[Decisions, Ints]:
        game = self.game
        row, moves = np.nonzero(legal)
        options = game.options(tables, row, moves)
        rows = features(game.positions(tables), options)
        picks, best, chance = choose(policy, rows, widths, self.rng)
        # The critic is shown the favourite move, not the one picked, so that it judges only the position.
        revealed = np.hstack([rows[best], hidden_cards(game, tables, options.card[best], options.suit[best])])
        chosen = np.zeros(len(rows), bool)
        chosen[picks] = True
        seats = game.turn[tables]
        return Decisions(tables, seats, widths, rows, chosen, chance, revealed, critic(revealed)), moves[
            picks
        ]


def input_sizes(rng: np.random.Generator) -> tuple[int, int]:
    """How many numbers the policy sees, and how many the critic does."""
    game, first = Tables(Rules(), 2, 1, rng), np.zeros(1, np.intp)
    card = game.hands[first, game.turn].argmax(1)
    seen = features(game.positions(first), game.options(first, first, card)).shape[1]
    return seen, seen + hidden_cards(game, first, first, first).shape[1]
