"""House rules, and the presets made of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from types import MappingProxyType

from .cards import DECK, Card
from .errors import InvalidRules

MIN_SEATS = 2
MAX_SEATS = 10
# Without a limit, players can hand the last few cards round for ever.
MAX_RESHUFFLES = 20
FORGOTTEN_CALL_COST = 2
COUNTDOWN_START = 8


class Scoring(StrEnum):
    PENALTY = "penalty"
    WINNER = "winner"
    SINGLE = "single"
    COUNTDOWN = "countdown"


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The rules of a match. The defaults are the `classic` preset."""

    draw: int | None = 1
    """The most cards drawn in a turn. None draws until a card fits."""
    free_draw: bool = False
    last_card: bool = False
    powers: bool = False
    reshuffle: bool = True
    scoring: Scoring = Scoring.PENALTY
    target: int = 100

    def __post_init__(self) -> None:
        if self.scoring not in tuple(Scoring):
            raise InvalidRules("scoring")
        object.__setattr__(self, "scoring", Scoring(self.scoring))
        if self.draw is not None and self.draw < 1:
            raise InvalidRules("draw")
        if self.target < 1:
            raise InvalidRules("target")
        if self.scoring is Scoring.COUNTDOWN and not self.reshuffle:
            raise InvalidRules("reshuffle")


PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "classic": Rules(),
        "traditional": Rules(draw=None, free_draw=True, last_card=True, scoring=Scoring.WINNER),
        "switch": Rules(draw=None, free_draw=True, last_card=True, powers=True, scoring=Scoring.WINNER),
        "countdown": Rules(free_draw=True, scoring=Scoring.COUNTDOWN),
    }
)


def pack_for(seats: int) -> tuple[Card, ...]:
    """Every card in play: one deck, or two from six seats."""
    return DECK * 2 if seats >= 6 else DECK
