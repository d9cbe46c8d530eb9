"""Why a move is good, or was not. Each is a fact about the position, which `narration` puts into words."""

from dataclasses import dataclass

from ce_audio.engine import Card, Rank, Suit


@dataclass(frozen=True)
class NothingFits:
    penalty: int


@dataclass(frozen=True)
class GoesOut:
    pass


@dataclass(frozen=True)
class OnlyCard:
    pass


@dataclass(frozen=True)
class ShedsWild:
    """`seat` is down to `cards`, and could leave the player holding the wild."""

    seat: int
    cards: int


@dataclass(frozen=True)
class ShedsMore:
    """The turn gets rid of this many `cards`, and another way gets rid of fewer."""

    cards: int


@dataclass(frozen=True)
class KeepsFinisher:
    """A card that may be the last one played is still held."""


@dataclass(frozen=True)
class Skips:
    seat: int


@dataclass(frozen=True)
class PassesSkip:
    """`seat` must answer, or miss a turn."""

    seat: int


@dataclass(frozen=True)
class AllDraw:
    cards: int


@dataclass(frozen=True)
class HoldsDemanded:
    """The player demands a `rank` that they hold."""

    rank: Rank


@dataclass(frozen=True)
class Penalises:
    """`seat` must answer, or draw this many `cards`."""

    seat: int
    cards: int


@dataclass(frozen=True)
class Cancels:
    cards: int


@dataclass(frozen=True)
class HitsGap:
    """`seat` has to follow, and has none of `suit`."""

    seat: int
    suit: Suit


@dataclass(frozen=True)
class KeepsWild:
    pass


@dataclass(frozen=True)
class KeepsJoker:
    pass


@dataclass(frozen=True)
class ShedsPoints:
    """No other way of playing ordinary cards sheds more."""

    points: int


@dataclass(frozen=True)
class HoldsMore:
    """The player keeps this many ordinary `cards` of the suit left in force."""

    suit: Suit
    cards: int


@dataclass(frozen=True)
class OnlyWildsLeft:
    pass


@dataclass(frozen=True)
class CoversSuits:
    """The ordinary cards that are left span this many `suits`."""

    suits: int


@dataclass(frozen=True)
class FewFollow:
    """This many `cards` that the player has not seen match the move, wilds apart."""

    cards: int


@dataclass(frozen=True)
class AvoidsDraw:
    """The player drew by choice, while a card fitted."""


@dataclass(frozen=True)
class CallsLast:
    """Forgetting the call costs this many `cards`."""

    cards: int


@dataclass(frozen=True)
class PlayedOut:
    """No one fact sets the move apart, but it did better when both were played out."""

    gain: float
    in_points: bool
    """Otherwise the gain is in rounds won out of 100."""


Reason = (
    NothingFits
    | GoesOut
    | OnlyCard
    | ShedsWild
    | ShedsMore
    | KeepsFinisher
    | Skips
    | PassesSkip
    | AllDraw
    | HoldsDemanded
    | Penalises
    | Cancels
    | HitsGap
    | KeepsWild
    | KeepsJoker
    | ShedsPoints
    | HoldsMore
    | OnlyWildsLeft
    | CoversSuits
    | FewFollow
    | AvoidsDraw
    | CallsLast
    | PlayedOut
)


@dataclass(frozen=True)
class WastedWild:
    instead: Card


@dataclass(frozen=True)
class HeldWild:
    """The player kept a wild worth `points` while `seat` had one card."""

    seat: int
    points: int


@dataclass(frozen=True)
class EmptySuit:
    named: Suit
    instead: Suit


@dataclass(frozen=True)
class KeptCostly:
    card: Card
    points: int


@dataclass(frozen=True)
class IgnoredGap:
    seat: int
    suit: Suit


Mistake = WastedWild | HeldWild | EmptySuit | KeptCostly | IgnoredGap
