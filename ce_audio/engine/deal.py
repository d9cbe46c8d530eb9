"""The cards as they lie when play begins."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, InitVar, dataclass

from .cards import Card
from .errors import InvalidDeal
from .rules import CLASSIC, MAX_SEATS, MIN_SEATS, Rules, pack_for

Shuffle = Callable[[list[Card]], None]
"""Reorders cards in place, as `random.Random(seed).shuffle` does. The engine's only randomness."""


@dataclass(frozen=True)
class Deal:
    """A fixed deal. `stock` is top card first, and the cards not listed are shuffled in below it.

    It is checked against `rules`, which it does not keep, and again by the match that uses it.
    """

    hands: tuple[tuple[Card, ...], ...]
    starter: Card
    stock: tuple[Card, ...] = ()
    _: KW_ONLY
    rules: InitVar[Rules] = CLASSIC

    def __post_init__(self, rules: Rules) -> None:
        self.check(rules)

    def check(self, rules: Rules) -> None:
        """Raise `InvalidDeal` unless these rules could have dealt it."""
        if not MIN_SEATS <= len(self.hands) <= MAX_SEATS:
            raise InvalidDeal("seats")
        if not all(self.hands):
            raise InvalidDeal("empty_hand")
        pack = Counter(pack_for(len(self.hands), rules))
        for card in _listed(self):
            if card not in pack:
                raise InvalidDeal("not_in_pack", card)
        if self.starter not in rules.book.starters:
            raise InvalidDeal("starter", self.starter)
        for card in _listed(self) - pack:
            raise InvalidDeal("repeated", card)


Layout = tuple[list[list[Card]], Card, list[Card]]
"""Hands, starter and stock, with the top of the stock last."""


def _listed(deal: Deal) -> Counter[Card]:
    return Counter([deal.starter, *deal.stock, *(card for hand in deal.hands for card in hand)])


def lay_out(rules: Rules, deal: Deal, shuffle: Shuffle) -> Layout:
    rest = list((Counter(pack_for(len(deal.hands), rules)) - _listed(deal)).elements())
    shuffle(rest)
    return [list(hand) for hand in deal.hands], deal.starter, [*rest, *reversed(deal.stock)]


def deal_fresh(rules: Rules, sizes: Sequence[int], shuffle: Shuffle) -> Layout:
    stock, starters = list(pack_for(len(sizes), rules)), rules.book.starters
    shuffle(stock)
    if starters.isdisjoint(stock[: -sum(sizes)]):
        # The hands would take every card that can start, so one is held back.
        stock.insert(0, stock.pop(next(place for place, card in enumerate(stock) if card in starters)))
    hands = []
    for size in sizes:
        hands.append(stock[: -size - 1 : -1])
        del stock[len(stock) - size :]
    buried = []
    while (starter := stock.pop()) not in starters:
        buried.append(starter)
    # Burying after the replacement is found cannot turn the same wild up again in a short stock.
    for card in buried:
        stock.insert(len(stock) // 2, card)
    return hands, starter, stock
