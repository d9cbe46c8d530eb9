"""The stock and the discards."""

from .cards import Card
from .deal import Shuffle
from .events import Event, Reshuffled
from .rules import MAX_RESHUFFLES


class Piles:
    """Both piles keep their top card last."""

    def __init__(self, stock: list[Card], starter: Card, shuffle: Shuffle, *, reshuffle: bool) -> None:
        self.stock = stock
        self.discards = [starter]
        self.reshuffles_left = MAX_RESHUFFLES if reshuffle else 0
        self.shuffle = shuffle

    def copy(self) -> "Piles":
        twin = Piles(self.stock[:], self.discards[0], self.shuffle, reshuffle=False)
        twin.discards, twin.reshuffles_left = self.discards[:], self.reshuffles_left
        return twin

    @property
    def can_draw(self) -> bool:
        return bool(self.stock or (self.reshuffles_left and len(self.discards) > 1))

    def draw(self, events: list[Event]) -> Card:
        """Take one card, which `can_draw` must allow. A reshuffle is added to `events`."""
        if not self.stock:
            self.stock, self.discards = self.discards[:-1], self.discards[-1:]
            self.shuffle(self.stock)
            self.reshuffles_left -= 1
            events.append(Reshuffled(final=not self.reshuffles_left))
        return self.stock.pop()

    def draw_up_to(self, count: int, events: list[Event]) -> tuple[Card, ...]:
        cards: list[Card] = []
        while len(cards) < count and self.can_draw:
            cards.append(self.draw(events))
        return tuple(cards)
