"""The house rules that are a choice among names."""

from enum import StrEnum


class Scoring(StrEnum):
    PENALTY = "penalty"
    WINNER = "winner"
    SINGLE = "single"
    COUNTDOWN = "countdown"


class Stack(StrEnum):
    """Which `draw` cards pass a penalty on."""

    SAME = "same"
    ANY = "any"
    OFF = "off"


class Follow(StrEnum):
    """What may be added to a card in the same turn."""

    OFF = "off"
    RANK = "rank"
    RUN = "run"
