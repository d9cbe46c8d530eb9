"""What one seat may know."""

from dataclasses import dataclass

from .actions import Action, Phase
from .cards import Card, Rank, Suit
from .effects import Effect, EffectKind
from .events import Event
from .rules import Rules, pack_for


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
    """Whether a `Play` or `Done` that leaves this seat one card must come with a call of "last card"."""
    suit: Suit
    """The suit in force, which does not matter while `any_card_follows`."""
    penalty: int
    """Cards that the player to move must draw, unless they play one of the `answers`."""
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
    top_wild: bool = False
    """Whether the top card was played as a wild."""
    may_keep: bool = False
    """Whether the player to move is to play or keep a card just drawn."""
    open_play: tuple[Card, ...] = ()
    """The cards of a play so far, while the player to move may add to it."""
    skips: int = 0
    """Turns that the player to move must miss, unless they play one of the `answers`."""
    waits: tuple[int, ...] = ()
    """A seat is here once for each turn that it has still to miss."""
    must_cover: bool = False
    may_demand: bool = False
    """Whether the player to move is to name a rank."""
    demand: Rank | None = None
    """The rank demanded, until the next turn of the `demander` has ended."""
    demander: int | None = None
    out: tuple[int, ...] = ()
    """The seats that have finished or been knocked out, in that order."""

    @property
    def top(self) -> Card:
        return self.discards[-1]

    @property
    def wild(self) -> Rank:
        """This seat's wild rank. Family rules can have several or none, so prefer `is_wild`."""
        return self.wilds[self.seat]

    @property
    def drawn(self) -> Card | None:
        """The card that this seat is to play or keep."""
        return self.hand[-1] if self.may_keep and self.turn == self.seat else None

    @property
    def any_card_follows(self) -> bool:
        """Whether the top card is a joker that is not wild. A penalty is still settled first."""
        return self.top.is_joker and not self.top_wild

    @property
    def answers(self) -> tuple[Card, ...]:
        """The cards of the pack, held or not, that answer the pending penalty, skip or demand."""
        required = self.rules.book.required(self.top, self.penalty, self.skips, self.demand)
        return tuple(sorted(required)) if required and self.turn not in self.waits else ()

    @property
    def order(self) -> tuple[int, ...]:
        """The seats still in play, in order from the one to move."""
        seats, step = len(self.counts), 1 if self.clockwise else -1
        every = ((self.turn + step * place) % seats for place in range(seats))
        return tuple(seat for seat in every if seat not in self.out)

    @property
    def pack(self) -> tuple[Card, ...]:
        return pack_for(len(self.counts), self.rules)

    def is_wild(self, card: Card, seat: int | None = None) -> bool:
        """Whether the card is wild for `seat`, or else for this one."""
        wild = self.wilds[self.seat if seat is None else seat]
        return card.rank == wild or self.rules.has(card, EffectKind.WILD)

    def is_special(self, card: Card, seat: int | None = None) -> bool:
        return self.is_wild(card, seat) or self.rules.effect(card).kind is not EffectKind.PLAIN

    def effect(self, card: Card) -> Effect:
        return self.rules.effect(card)

    def value(self, card: Card) -> int:
        return self.rules.value(card)
