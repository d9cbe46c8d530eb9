"""Train one of the networks behind `hard`, by proximal policy optimisation in plain numpy.

    python -m training.train_hard duel --batches 2000

The network plays itself, `plain` and a careless `plain`, and is rewarded with its standing in the match
when a round ends. A critic that sees every hand takes the luck out of that reward, and is then thrown away.
"""

import argparse
import time
from dataclasses import dataclass, replace
from itertools import cycle, pairwise
from pathlib import Path

from ce_audio.bots import learned  # Before numpy, so that BLAS keeps to one thread.

# isort: split
import numpy as np

from ce_audio.bots.learned.deck import MATCHING, OF_RANK, OF_SUIT, ONES, RANK, VALUE, Floats, Ints
from ce_audio.bots.learned.features import NEIGHBOURS, features
from ce_audio.bots.learned.network import Weights, layers
from ce_audio.engine import PRESETS, Rules, Scoring
from training.batch_tables import Flags, Tables

CLASSIC, TRADITIONAL, SWITCH, COUNTDOWN = PRESETS.values()
LESSONS: dict[str, list[tuple[Rules, int]]] = {
    "duel": [(CLASSIC, 2)] * 9 + [(Rules(reshuffle=False), 2)],
    "table": [(CLASSIC, seats) for seats in (4, 4, 3, 4, 4, 5, 4, 4, 7, 4, 4, 3, 4, 4, 10, 4, 4)]
    + [(Rules(reshuffle=False), 4)],
    "house": [
        *((rules, seats) for seats in (2, 4, 3, 7) for rules in (TRADITIONAL, SWITCH, COUNTDOWN)),
        (Rules(powers=True), 2),
        (Rules(powers=True, draw=3), 5),
        (Rules(draw=None), 4),
        (Rules(draw=2, reshuffle=False), 2),
        (Rules(scoring=Scoring.SINGLE), 2),
        (Rules(scoring=Scoring.WINNER), 4),
        (replace(SWITCH, scoring=Scoring.SINGLE, reshuffle=False), 4),
        (replace(COUNTDOWN, powers=True, draw=None), 3),
        (replace(TRADITIONAL, reshuffle=False), 3),
    ],
}
TABLES, TURNS, MINIBATCH = 2048, 64, 1024
CARELESS = 0.1
"""The share of tables where the other seats ignore card values."""
TRACE, CLIP, CURIOSITY = 0.6, 0.2, 0.01


class Learner:
    """A network with its Adam optimiser."""

    def __init__(self, weights: Weights) -> None:
        self.weights, self._steps = weights, 0
        self._mean = [np.zeros_like(array) for array in weights]
        self._square = [np.zeros_like(array) for array in weights]

    @classmethod
    def fresh(cls, sizes: list[int], rng: np.random.Generator) -> "Learner":
        weights = []
        for inputs, outputs in pairwise([*sizes, 1]):
            scale = (1 if outputs > 1 else 0.05) / inputs**0.5
            weights += [rng.normal(0, scale, (inputs, outputs)), np.zeros(outputs)]
        return cls([array.astype(np.float32) for array in weights])

    def __call__(self, rows: Floats) -> Floats:
        return layers(self.weights, rows)[-1][:, 0]

    def climb(self, outputs: list[Floats], slope: Floats, rate: float) -> None:
        """One step up `slope`, the objective's gradient at the last of `outputs`."""
        slope = slope[:, None].astype(np.float32)
        gradients: Weights = []
        for layer in reversed(range(len(outputs) - 1)):
            gradients[:0] = [outputs[layer].T @ slope, np.ones(len(slope), np.float32) @ slope]
            if layer:
                matrix = self.weights[2 * layer]
                slope = slope * matrix.T if matrix.shape[1] == 1 else slope @ matrix.T
                slope *= outputs[layer] > 0
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for array, mean, square, gradient in zip(
            self.weights, self._mean, self._square, gradients, strict=True
        ):
            # The tiny terms keep idle weights clear of subnormal numbers, which are very slow.
            mean += 0.1 * (gradient + 1e-20 - mean)
            square += 0.001 * (gradient**2 + 1e-20 - square)
            array += rate * mean / (np.sqrt(square) + 1e-6)


@dataclass
class Decisions:
    """The choices made in one turn across the tables. `rows` and `chosen` have an entry for each option."""

    tables: Ints
    seats: Ints
    widths: Ints
    rows: Floats
    chosen: Flags
    chance: Floats
    revealed: Floats
    value: Floats


def softmax(liking: Floats, widths: Ints) -> Floats:
    starts = widths.cumsum() - widths
    odds = np.exp(np.maximum(liking - np.maximum.reduceat(liking, starts).repeat(widths), -20))
    return (odds / np.add.reduceat(odds, starts).repeat(widths)).astype(np.float32)


def best_of_each(liking: Floats, widths: Ints) -> Ints:
    starts = widths.cumsum() - widths
    best = liking == np.maximum.reduceat(liking, starts).repeat(widths)
    return np.maximum.reduceat(best * np.arange(len(liking)), starts)


def hidden_cards(game: Tables, tables: Ints, card: Ints, suit: Ints) -> Floats:
    """For the critic alone: the neighbours' real hands, and the next cards in the stock."""
    seats = game.order(tables)[:, NEIGHBOURS % game.seats]
    hands, wild = game.hands[tables[:, None], seats], OF_RANK[game.wilds[tables[:, None], seats]]
    ordinary, matching = hands * (1 - wild), MATCHING[suit, RANK[card]]
    coming = game.stock[tables[:, None], np.maximum(game.in_stock[tables, None] - np.arange(1, 5), 0)]
    fits = (ordinary * matching[:, None]) @ ONES
    columns = [
        np.log1p(hands @ VALUE / 10) - 1,
        (hands * wild) @ ONES,
        fits > 0,
        np.log1p(fits),
        np.minimum(ordinary @ OF_SUIT.T, 1) @ ONES[:4] / 2 - 1,
        RANK[coming] == game.wilds[tables, game.turn[tables], None],
        np.take_along_axis(matching, coming, 1),
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)


class Classroom:
    """Tables under one set of rules, and who sits at them."""

    def __init__(self, rules: Rules, seats: int, rng: np.random.Generator) -> None:
        self.game, self.rng = Tables(rules, seats, TABLES, rng), rng
        share = np.arange(TABLES) / TABLES
        self_play = 1 / (1 + 2 * seats)  # Which makes a third of the decisions, whatever the table size.
        self.learning = (share < self_play)[:, None] | (np.arange(seats) == 0)
        self.whim = np.where(share >= 1 - CARELESS, 50, 0.5).astype(np.float32)
        self.against_plain = (share >= self_play) & (share < 1 - CARELESS)
        self.results: list[float] = []

    def play(self, policy: Learner, critic: Learner) -> tuple[list[Decisions], Floats]:
        """Play on for a while. Returns the decisions, and how much better than expected each turned out."""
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
            self.results += chances[over & self.against_plain[ended], 0].tolist()
            turns.append((decisions, ended, chances))

        outcome = np.full((TABLES, game.seats), np.nan, np.float32)
        advantages = []
        for decisions, ended, chances in reversed(turns):
            outcome[ended] = chances
            # A seat's last decision has no outcome yet. Its value stands in for one, for those before it.
            advantage = np.nan_to_num(outcome[decisions.tables, decisions.seats] - decisions.value)
            outcome[decisions.tables, decisions.seats] = decisions.value + TRACE * advantage
            advantages.append(advantage)
        return [decisions for decisions, _, _ in turns], np.concatenate(advantages[::-1])

    def _decide(
        self, policy: Learner, critic: Learner, tables: Ints, legal: Flags, widths: Ints
    ) -> tuple[Decisions, Ints]:
        game = self.game
        row, moves = np.nonzero(legal)
        options = game.options(tables, row, moves)
        rows = features(game.positions(tables), options)
        liking = policy(rows)
        picks = best_of_each(liking + self.rng.gumbel(size=len(rows)).astype(np.float32), widths)
        # The critic is shown the favourite move, not the one picked, so that it judges only the position.
        best = best_of_each(liking, widths)
        revealed = np.hstack([rows[best], hidden_cards(game, tables, options.card[best], options.suit[best])])
        chosen = np.zeros(len(rows), bool)
        chosen[picks] = True
        chance = softmax(liking, widths)[picks]
        seats = game.turn[tables]
        return Decisions(tables, seats, widths, rows, chosen, chance, revealed, critic(revealed)), moves[
            picks
        ]


def learn(policy: Learner, critic: Learner, turns: list[Decisions], advantage: Floats, rate: float) -> None:
    whole = Decisions(*map(np.concatenate, zip(*(vars(turn).values() for turn in turns), strict=True)))
    target, advantage = whole.value + advantage, advantage / advantage.std()
    ends = np.concatenate([[0], whole.widths.cumsum()])
    for start in range(0, len(advantage) - MINIBATCH, MINIBATCH):
        these, theirs = slice(start, start + MINIBATCH), slice(ends[start], ends[start + MINIBATCH])
        widths, chosen = whole.widths[these], whole.chosen[theirs]
        outputs = layers(policy.weights, whole.rows[theirs])
        chances = softmax(outputs[-1][:, 0], widths)
        ratio = chances[chosen] / whole.chance[these]
        push = np.minimum(ratio, 2) * advantage[these] * ((ratio - 1) * np.sign(advantage[these]) < CLIP)
        # A pull towards even chances that, unlike entropy's, does not fade as a move falls out of favour.
        # Without it the network stops trying wilds early on, and never learns when to let one go.
        slope = push.repeat(widths) * (chosen - chances) + CURIOSITY * (1 / widths.repeat(widths) - chances)
        policy.climb(outputs, slope, rate)
        outputs = layers(critic.weights, whole.revealed[these])
        critic.climb(outputs, target[these] - outputs[-1][:, 0], rate)


def input_sizes(rng: np.random.Generator) -> tuple[int, int]:
    """How many numbers the policy sees, and how many the critic does."""
    game, first = Tables(CLASSIC, 2, 1, rng), np.zeros(1, np.intp)
    card = game.hands[first, game.turn].argmax(1)
    seen = features(game.positions(first), game.options(first, first, card)).shape[1]
    return seen, seen + hidden_cards(game, first, first, first).shape[1]


def main() -> None:
    parser = argparse.ArgumentParser(description="Train one of the networks behind the hard level.")
    parser.add_argument("network", choices=LESSONS)
    parser.add_argument("--batches", type=int, default=2000, help="of about 130,000 turns each")
    parser.add_argument("--hidden", type=int, nargs="*", default=[96, 48], help="layer sizes; none is linear")
    parser.add_argument("--rate", type=float, default=1e-3)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--out", type=Path, help="default: the weights that the game uses")
    args = parser.parse_args()

    rng = np.random.default_rng(args.seed)
    seen, revealed = input_sizes(rng)
    policy, critic = Learner.fresh([seen, *args.hidden], rng), Learner.fresh([revealed, 96, 48], rng)
    if args.start:
        policy = Learner(list(np.load(args.start).values()))
    rooms = {lesson: Classroom(*lesson, rng) for lesson in LESSONS[args.network]}
    for batch, lesson in zip(range(1, args.batches + 1), cycle(LESSONS[args.network])):
        to_go = 1 - (batch - 1) / args.batches
        learn(policy, critic, *rooms[lesson].play(policy, critic), args.rate * to_go)
        if batch % max(args.batches // 10, 1) == 0:
            shares = ", ".join(f"{np.mean(room.results):.1%}" for room in rooms.values() if room.results)
            print(f"Batch {batch}, {time.process_time():.0f} s. Against plain: {shares}.", flush=True)
            for room in rooms.values():
                room.results.clear()
    np.savez(args.out or Path(learned.__file__).with_name(f"{args.network}.npz"), *policy.weights)


if __name__ == "__main__":
    main()
