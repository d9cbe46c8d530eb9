"""Whether the moves that `review` offers do better than those they replace. The figures in docs/accuracy.md.

    python -m benchmarks.review

A learner plays a round against `normal`, and it is reviewed. Each position that the review picks is then played
out both ways, with the same hands and the same freshly shuffled stock, and with `normal` in every seat.
"""

import argparse
import statistics
from collections.abc import Sequence
from random import Random

from benchmarks.opponents import BY_PENALTIES, CLASSIC, SEED
from ce_audio.bots.advice import Hint, Misstep, hint, review
from ce_audio.bots.levels import BOTS
from ce_audio.bots.moves import values_count
from ce_audio.bots.tournament import Z_95
from ce_audio.engine import Action, Match, Phase, RoundEnded, Rules, View

PLAYOUTS = 10
IN_PLAY = (Phase.PLAY, Phase.NAME_SUIT)


class ReviewedRound:
    def __init__(self, learner: str, rules: Rules, seats: int, number: int) -> None:
        self.rules, self.seats, self.number, self.seat = rules, seats, number, number % seats
        self.moves: list[Action] = []
        match, dice = self._dealt()[0], Random(f"dice {SEED} {number}")
        decisions: dict[int, tuple[View, Action]] = {}
        while match.phase in IN_PLAY:
            view = match.view(match.turn)
            action = BOTS[learner if view.seat == self.seat else "normal"](view, dice)
            if view.seat == self.seat:
                decisions[len(self.moves)] = view, action
            self.moves.append(action)
            match.apply(action)
        when = {id(view): move for move, (view, _) in decisions.items()}
        self.missteps = [
            (when[id(misstep.view)], misstep) for misstep in review([*decisions.values()]).costliest
        ]

    def gains(self, move: int, misstep: Misstep) -> tuple[float, float]:
        """What the better move adds to the chance of winning the round, and to the lead in points."""
        pairs = [
            (self._play_out(move, misstep.better, playout), self._play_out(move, misstep.action, playout))
            for playout in range(PLAYOUTS)
        ]
        won, lead = (statistics.mean(better[i] - made[i] for better, made in pairs) for i in (0, 1))
        return won, lead

    def _dealt(self) -> tuple[Match, Random]:
        cards = Random(f"cards {SEED} {self.number}")
        return Match(self.rules, self.seats, cards.shuffle), cards

    def _play_out(self, move: int, first: Hint | Action, playout: int) -> tuple[float, float]:
        match, cards = self._dealt()
        for action in self.moves[:move]:
            match.apply(action)
        cards.seed(f"playout {self.number} {move} {playout}")
        cards.shuffle(match._round.piles.stock)  # The engine has no reason to offer this.
        events = match.apply(first.action if isinstance(first, Hint) else first)
        # The advice is the whole of the turn that it describes.
        while isinstance(first, Hint) and first.then and match.phase in IN_PLAY and match.turn == self.seat:
            events = match.apply(hint(match.view(self.seat)).action)
        while match.phase in IN_PLAY:
            legal = match.legal_actions()
            events = match.apply(
                legal[0] if len(legal) == 1 else BOTS["normal"](match.view(match.turn), cards)
            )
        end = next(event for event in events if isinstance(event, RoundEnded))
        mine = end.points[self.seat]
        lead = mine - (sum(end.points) - mine) / (self.seats - 1)
        lead *= -1 if self.rules.scoring.counts_against else 1
        return end.winner == self.seat, lead if values_count(match.view(0)) else 0


def measure(label: str, learner: str, games: Sequence[Rules], seats: int, rounds: int) -> None:
    by_round = []
    for number in range(rounds):
        played = ReviewedRound(learner, games[number // seats % len(games)], seats, number)
        by_round.append([played.gains(move, misstep) for move, misstep in played.missteps])
    won, lead = (
        _mean([[gain[i] * scale for gain in gains] for gains in by_round]) for i, scale in enumerate((100, 1))
    )
    found = f"{sum(map(len, by_round)):,} missteps in {rounds:,} rounds"
    print(
        f"{label}, {seats} seats, {learner}: {found}. Rounds won in 100: {won}. Points: {lead}.", flush=True
    )


def _mean(by_round: list[list[float]]) -> str:
    """With a 95% interval that counts a round's missteps together, since they share their cards."""
    count = sum(map(len, by_round))
    mean = sum(map(sum, by_round)) / count
    reach = Z_95 * sum((sum(gains) - mean * len(gains)) ** 2 for gains in by_round) ** 0.5 / count
    return f"{mean:+.1f} ({mean - reach:+.1f} to {mean + reach:+.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure what the review's moves gain.")
    parser.add_argument("--rounds", type=int, default=150, help="for each line (default 150)")
    rounds = parser.parse_args().rounds
    measure("classic", "easy", [CLASSIC], 2, rounds)
    measure("classic", "easy", [CLASSIC], 4, rounds)
    measure("Regional", "easy", [*BY_PENALTIES.values()], 2, rounds)


if __name__ == "__main__":
    main()
