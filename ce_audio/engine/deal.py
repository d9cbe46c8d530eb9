"""The cards as they lie when play begins."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .cards import Card, Rank
from .errors import InvalidDeal
from .rules import MAX_SEATS, MIN_SEATS, pack_for

Shuffle = Callable[[list[Card]], None]
"""Reorders cards in place, as `random.Random(seed).shuffle` does. The engine's only randomness."""


@dataclass(frozen=True)
class Deal:
    """A fixed deal. `stock` is top card first, and the cards not listed are shuffled in below it."""

    hands: tuple[tuple[Card, ...], ...]
    starter: Card
    stock: tuple[Card, ...] = ()

    def __post_init__(self) -> None:
        if not MIN_SEATS <= len(self.hands) <= MAX_SEATS:
            raise InvalidDeal("seats")
        if not all(self.hands):
            raise InvalidDeal("empty_hand")
        if self.starter.rank == Rank.EIGHT:
            raise InvalidDeal("starter", self.starter)
        for card in _listed(self) - Counter(pack_for(len(self.hands))):
            raise InvalidDeal("repeated", card)


Layout = tuple[list[list[Card]], Card, list[Card]]
"""Hands, starter and stock, with the top of the stock last."""


def _listed(deal: Deal) -> Counter[Card]:
    return Counter([deal.starter, *deal.stock, *(card for hand in deal.hands for card in hand)])


def lay_out(deal: Deal, shuffle: Shuffle) -> Layout:
    rest = list((Counter(pack_for(len(deal.hands))) - _listed(deal)).elements())
    shuffle(rest)
    return [list(hand) for hand in deal.hands], deal.starter, [*rest, *reversed(deal.stock)]


def deal_fresh(sizes: Sequence[int], shuffle: Shuffle) -> Layout:
    stock = list(pack_for(len(sizes)))
    shuffle(stock)
    hands = [[stock.pop() for _ in range(size)] for size in sizes]
    buried = []
    while (starter := stock.pop()).rank == Rank.EIGHT:
        buried.append(starter)
    # Burying after the replacement is found cannot turn the same 8 up again in a short stock.
    for card in buried:
        stock.insert(len(stock) // 2, card)
    return hands, starter, stock
