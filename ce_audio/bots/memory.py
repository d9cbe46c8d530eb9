"""What an attentive onlooker learns about each hand from the round's public events."""

from collections.abc import Iterator
from typing import NamedTuple

from ce_audio.engine import (
    Card,
    CountedDown,
    Dealt,
    Demanded,
    DemandEnded,
    DrawReason,
    Drew,
    Event,
    Kept,
    Passed,
    Played,
    Rank,
    Redealt,
    Reshuffled,
    RoundStarted,
    Rules,
    Shed,
    Suit,
    SuitNamed,
    View,
)


class NewHand(NamedTuple):
    seat: int
    cards: int


class Stuck(NamedTuple):
    """Nothing that `seat` held fitted, and nor did the `kept` cards that they then drew."""

    seat: int
    suit: Suit
    kept: int
    lacks: frozenset[Card]
    """The cards that would have fitted."""


class Took(NamedTuple):
    """Cards drawn freely or as a penalty, which could be anything."""

    seat: int
    cards: int


class Chose(NamedTuple):
    """`card` came out of the hand, not off the stock, when `suit` or `rank` was to be matched."""

    seat: int
    card: Card
    suit: Suit
    rank: Rank
    wild: Rank


class Restocked(NamedTuple):
    """These discards went back into the stock."""

    cards: tuple[Card, ...]


Clue = NewHand | Stuck | Took | Chose | SuitNamed | Restocked


class Onlooker:
    """Follows the events of a round, and says what each shows about the hands."""

    def __init__(self, rules: Rules, seats: int) -> None:
        self._rules, self._book = rules, rules.book
        self._pile: list[Card] = []
        self._suit, self._top_wild = Suit.CLUBS, False
        self._wilds, self._counts = [self._book.wild_ranks[0]] * seats, [0] * seats
        self._drawn = 0  # By a stuck player, who goes on to play or keep the last of them, or to pass.
        self._drew_freely = False
        self._demand: Rank | None = None

    def notice(self, event: Event) -> list[Clue]:
        found: list[Clue] = []
        if type(event) is Played:
            found = [self._played(event)]
        elif type(event) is Drew:
            self._counts[event.seat] += event.count
            self._drew_freely = self._may_be_free(event)
            if event.reason is DrawReason.STUCK and not self._drew_freely:
                self._drawn = event.count
            else:
                found = [Took(event.seat, event.count)]
        elif type(event) is Passed or type(event) is Kept:
            found = [] if self._drew_freely else self._passed(event.seat)
            self._drawn, self._drew_freely = 0, False
        elif type(event) is SuitNamed:
            self._suit, found = event.suit, [event]
        elif type(event) is Demanded or type(event) is DemandEnded:
            self._demand = getattr(event, "rank", None)
        elif type(event) is Shed:
            seat, rank = event.seat, self._pile[-1].rank
            found = [Chose(seat, card, card.suit, rank, self._wilds[seat]) for card in event.cards]
            self._pile[-1:-1] = event.cards
            self._counts[seat] -= event.count
        elif type(event) is Dealt:
            self._counts[event.seat], found = event.count, [NewHand(event.seat, event.count)]
        elif type(event) is CountedDown and event.number:
            self._wilds[event.seat] = Rank(event.number)
        elif type(event) is Reshuffled:
            self._pile, found = self._pile[-1:], [Restocked(tuple(self._pile[:-1]))]
        elif type(event) is RoundStarted or type(event) is Redealt:
            self._pile, self._suit, self._top_wild = [event.starter], event.starter.suit, False
            self._demand = None
        return found

    def drawn_and_held(self, seat: int) -> list[Clue]:
        """What a stuck player's draw shows, while the last card, which may fit, is still in the hand."""
        return [self._stuck(seat, self._drawn - 1), Took(seat, 1)] if self._drawn else []

    def _may_be_free(self, draw: Drew) -> bool:
        """Where a drawn card can be kept, a free draw sounds like any other draw of one card."""
        alike = self._rules.hides_draws and self._rules.free_draw and draw.count == 1
        return draw.reason is DrawReason.FREE or (alike and draw.reason is DrawReason.STUCK)

    def _passed(self, seat: int) -> list[Clue]:
        if self._drawn and self._rules.hides_draws:
            return self.drawn_and_held(seat)
        return [self._stuck(seat, self._drawn)]

    def _played(self, event: Played) -> Clue:
        seat, card = event.seat, event.card
        clue: Clue = Chose(seat, card, self._suit, self._pile[-1].rank, self._wilds[seat])
        if self._drawn:
            clue = self._stuck(seat, self._drawn - 1)
        self._pile.append(card)
        self._suit = self._suit if card.is_joker else card.suit
        self._top_wild, self._counts[seat] = event.wild, event.left
        self._drawn, self._drew_freely = 0, False
        return clue

    def _stuck(self, seat: int, kept: int) -> Stuck:
        book, top = self._book, self._pile[-1]
        lacks = book.required(top, 0, 0, self._demand) or book.fitting(
            top.rank, self._suit, self._top_wild, self._wilds[seat]
        )
        if self._counts[seat] - self._drawn <= 1 and not self._rules.special_finish:
            lacks &= self._book.finishers(self._wilds[seat])
        return Stuck(seat, self._suit, kept, lacks)


def clues(view: View) -> Iterator[Clue]:
    """The round's history, as what it says about the hands."""
    onlooker = Onlooker(view.rules, len(view.counts))
    for event in view.history:
        yield from onlooker.notice(event)
    yield from onlooker.drawn_and_held(view.turn)


def gaps(view: View) -> tuple[frozenset[Suit], ...]:
    """By seat, the suits that the player failed to match and is certain still to have none of."""
    # For each suit a seat has failed on: at most how many of the cards drawn since are still held.
    since: list[dict[Suit, int]] = [{} for _ in view.counts]
    deck = view.rules.book.deck
    for clue in clues(view):
        if type(clue) is NewHand:
            since[clue.seat] = {}
        elif type(clue) is Took:
            since[clue.seat] = {suit: n + clue.cards for suit, n in since[clue.seat].items()}
        elif type(clue) is Stuck:
            since[clue.seat] = {suit: n + clue.kept for suit, n in since[clue.seat].items()}
            # A card of the suit may be held and not fit, such as a wild on a wild.
            if all(card in clue.lacks for card in deck if card.suit == clue.suit):
                since[clue.seat][clue.suit] = 0
        elif type(clue) is Chose and (newest := since[clue.seat].get(clue.card.suit)):
            # It was one of the newest cards, so it is also one fewer for every older gap.
            since[clue.seat] = {suit: n - (n >= newest) for suit, n in since[clue.seat].items()}
    return tuple(frozenset(suit for suit, n in held.items() if not n) for held in since)


def ruled_out(view: View) -> list[list[frozenset[Card]]]:
    """By seat, and for each card held there, the cards that it is known not to be."""
    hands: list[list[frozenset[Card]]] = [[] for _ in view.counts]
    for clue in clues(view):
        if type(clue) is NewHand:
            hands[clue.seat] = [frozenset()] * clue.cards
        elif type(clue) is Took:
            hands[clue.seat] += [frozenset()] * clue.cards
        elif type(clue) is Stuck:
            hands[clue.seat] = [lacks | clue.lacks for lacks in hands[clue.seat]] + [clue.lacks] * clue.kept
        elif type(clue) is Chose and (hand := hands[clue.seat]):
            # More is known of older cards, so taking the oldest that it could be claims nothing untrue.
            hand.pop(next((place for place, lacks in enumerate(hand) if clue.card not in lacks), -1))
    return [(hand + [frozenset()] * count)[:count] for hand, count in zip(hands, view.counts, strict=True)]
