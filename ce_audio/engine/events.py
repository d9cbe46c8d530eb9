"""What happens at the table. `seen_by` takes out what is private."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from .cards import Card, Rank, Suit
from .rules import CLASSIC, Rules


class DrawReason(Enum):
    STUCK = auto()
    FREE = auto()
    PENALTY = auto()
    FORGOT = auto()


@dataclass(frozen=True, slots=True)
class _OfSeat:
    """Shared, since making each dataclass slows every launch."""

    seat: int


@dataclass(frozen=True, slots=True)
class _OfTotal:
    seat: int
    total: int


@dataclass(frozen=True, slots=True)
class _OfNumber:
    seat: int
    number: int


@dataclass(frozen=True, slots=True)
class _OfCards:
    seat: int
    count: int
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True, slots=True)
class RoundStarted:
    number: int
    leader: int
    starter: Card


@dataclass(frozen=True, slots=True)
class Redealt:
    """A blocked Countdown was gathered up and dealt again."""

    leader: int
    starter: Card


class Dealt(_OfCards):
    __slots__ = ()


class Shed(_OfCards):
    """These `cards` went under the top card, for all to see."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Drew:
    """`count` can be less than was due, even 0, when the cards run out."""

    seat: int
    reason: DrawReason
    count: int
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True, slots=True)
class Played:
    """`left` is the size of the hand afterwards. A wild's suit comes in a later `SuitNamed`."""

    seat: int
    card: Card
    wild: bool
    left: int


@dataclass(frozen=True, slots=True)
class SuitNamed:
    seat: int
    suit: Suit


class Passed(_OfSeat):
    __slots__ = ()


class Kept(_OfSeat):
    """`seat` drew a card that fits, and ended the turn without playing it."""

    __slots__ = ()


class Stopped(_OfSeat):
    """`seat` ended a play to which they could have added."""

    __slots__ = ()


class AnotherTurn(_OfSeat):
    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Reshuffled:
    """The discards became a new stock. `final` marks the last reshuffle that the limit allows."""

    final: bool


class Skipped(_OfSeat):
    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Reversed:
    clockwise: bool


class PenaltyRaised(_OfTotal):
    """`seat` must answer or draw `total`."""

    __slots__ = ()


class PenaltyCancelled(_OfTotal):
    """`seat` wiped out a penalty of `total`."""

    __slots__ = ()


class SkipRaised(_OfTotal):
    """`seat` must answer or miss `total` turns."""

    __slots__ = ()


class OthersDraw(_OfTotal):
    """Everyone but `seat` is to draw `total`. A `Drew` follows for each."""

    __slots__ = ()


class MustCover(_OfSeat):
    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Demanded:
    seat: int
    rank: Rank | None


class DemandEnded(_OfSeat):
    __slots__ = ()


class KnockedOut(_OfSeat):
    __slots__ = ()


class ScoreReset(_OfSeat):
    """`seat` landed exactly on the target, and is back at 0."""

    __slots__ = ()


class LastCardCalled(_OfSeat):
    __slots__ = ()


class LastCardForgotten(_OfSeat):
    __slots__ = ()


class CountedDown(_OfNumber):
    __slots__ = ()


class WentOut(_OfNumber):
    """`seat` took the place with this `number`, and the others play on."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Blocked:
    """Everyone has passed with nothing left to draw."""


@dataclass(frozen=True, slots=True)
class RoundEnded:
    """By seat: the `hands` left, the `points` just added, and the `scores` with them."""

    winner: int
    hands: tuple[tuple[Card, ...], ...]
    points: tuple[int, ...]
    scores: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class MatchEnded:
    winners: tuple[int, ...]
    scores: tuple[int, ...]


Event = (
    RoundStarted
    | Redealt
    | Dealt
    | Drew
    | Played
    | SuitNamed
    | Passed
    | Kept
    | Stopped
    | AnotherTurn
    | Reshuffled
    | Skipped
    | Reversed
    | PenaltyRaised
    | PenaltyCancelled
    | LastCardCalled
    | LastCardForgotten
    | CountedDown
    | SkipRaised
    | OthersDraw
    | MustCover
    | Demanded
    | DemandEnded
    | Shed
    | WentOut
    | KnockedOut
    | ScoreReset
    | Blocked
    | RoundEnded
    | MatchEnded
)


def seen_by(event: Event, seat: int | None, rules: Rules = CLASSIC) -> Event:
    """The event as `seat` may know it. None stands for an onlooker.

    To others, a card that is kept is a pass. Where `rules` allow that, a free draw is like any other.
    """
    if type(event) is Drew and event.seat != seat:
        unknown = rules.hides_draws and event.reason is DrawReason.FREE
        return Drew(event.seat, DrawReason.STUCK if unknown else event.reason, event.count)
    if type(event) is Dealt and event.seat != seat:
        return Dealt(event.seat, event.count)
    if type(event) is Kept and event.seat != seat:
        return Passed(event.seat)
    return event


def as_history(events: Iterable[Event], rules: Rules) -> tuple[Event, ...]:
    """As an onlooker saw them, who cannot tell that a play could have gone on."""
    return tuple(seen_by(event, None, rules) for event in events if type(event) is not Stopped)
