"""The computer players, by name."""

from collections.abc import Callable
from random import Random

from ce_audio.engine import Action, View

from . import casual, hard, ladder, simple

Bot = Callable[[View, Random], Action]
"""Chooses for the seat to move. It keeps nothing between moves, so a saved match needs none of it."""

LEVELS = ("easy", "normal", "hard")
BOTS: dict[str, Bot] = {
    "random": simple.at_random,
    "plain": simple.plain,
    "easy": casual.easy,
    "normal": casual.normal,
    "hard": hard.hard,
    **{name: opponent.choose for name, opponent in ladder.OPPONENTS.items()},
}
SLOW = {"hard", *(name for name, opponent in ladder.OPPONENTS.items() if opponent.level is hard.hard)}
"""Those that must think away from the keys."""
