"""What one seat may know."""

from dataclasses import dataclass

from .actions import Action, Phase
from .cards import Card, Rank, Suit
from .events import Event
from .rules import Rules


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    """A snapshot for one seat. Tuples without a note are indexed by seat."""

    rules: Rules
    seat: int
    phase: Phase
    round: int
    leader: int
    turn: int
    clockwise: bool
    hand: tuple[Card, ...]
    """This seat's cards, oldest first."""
    playable: tuple[Card, ...]
    """The distinct cards of the hand that fit now, whoever's turn it is."""
    legal_actions: tuple[Action, ...]
    """Empty unless it is this seat's turn."""
    call_needed: bool
    """Whether this seat's play must come with a call of "last card"."""
    suit: Suit
    """The suit in force."""
    penalty: int
    """Cards that the player to move must draw, unless they play a 2."""
    discards: tuple[Card, ...]
    """The cards played since the last shuffle, top card last."""
    stock: int
    reshuffles_left: int
    counts: tuple[int, ...]
    scores: tuple[int, ...]
    """In Countdown, the players' numbers."""
    wilds: tuple[Rank, ...]
    history: tuple[Event, ...]
    """This round's events, as an onlooker saw them."""

    @property
    def top(self) -> Card:
        return self.discards[-1]

    @property
    def wild(self) -> Rank:
        """This seat's wild rank."""
        return self.wilds[self.seat]
