"""How well a computer player plays."""

from .values import one_of

LADDER = ("mouse", "frog", "duck", "squirrel", "bear", "fox", "wolf", "owl")
"""Weakest first. Each is a level, and also the name of a computer that plays at it."""
LEVEL = one_of("easy", "normal", "hard", *LADDER)
