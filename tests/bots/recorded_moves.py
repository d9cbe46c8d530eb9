"""The moves that the released `easy`, `normal` and `plain` make under the presets, as a digest for each table.

`recorded_moves.json` was written by running this file against de4be45. Never record it again.
"""

import json
from hashlib import sha256
from itertools import product
from random import Random

from ce_audio.bots.levels import BOTS
from ce_audio.engine import PRESETS, Match, NextRound, Phase

TABLES = [" ".join(parts) for parts in product(("easy", "normal", "plain"), PRESETS, ("2", "3", "7"))]
MOVES = 1500


def digest(table):
    level, preset, seats = table.split()
    cards, dice, moves = Random(table), Random(1), []
    while len(moves) < MOVES:
        match = Match(PRESETS[preset], int(seats), lambda pile: pile.sort(key=lambda _: cards.random()))
        while not match.winners and len(moves) < MOVES:
            over = match.phase is Phase.ROUND_OVER
            action = NextRound() if over else BOTS[level](match.view(match.turn), dice)
            moves.append(repr((action, match.apply(action))))
    return sha256("".join(moves).encode()).hexdigest()[:16]


if __name__ == "__main__":
    print(json.dumps({table: digest(table) for table in TABLES}, indent=2))
