"""The cards under a set of rules, as arrays. A set of cards is a row of counts: `DECK`, then any joker."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ce_audio.engine import DECK, JOKER, Card, EffectKind, Rules, Scoring

from ..moves import prize

Floats = NDArray[np.float32]
Ints = NDArray[np.intp]

INDEX: dict[Card, int] = {card: index for index, card in enumerate((*DECK, JOKER))}


class Deck:
    def __init__(self, rules: Rules) -> None:
        book = rules.book
        self.cards = (*DECK, JOKER) if rules.jokers else DECK
        self._rules, self._copies = rules, self.counted(book.deck)
        self._marked: dict[frozenset[Card], Floats] = {}
        self.suit: Ints = np.array([card.suit for card in self.cards], np.intp)
        self.rank: Ints = np.array([card.rank for card in self.cards], np.intp)
        self.value = self._row(book.values.__getitem__)
        if rules.scoring in (Scoring.SINGLE, Scoring.PLACES):
            # Nothing is at stake, so a large value should not sway a move.
            self.value = np.where(self._having(EffectKind.WILD), self.value, np.minimum(self.value, 10))
        self.ones = self._row(lambda card: 1)

        self.reverses = self._having(EffectKind.REVERSE)
        self.draws = self._having(EffectKind.DRAW)
        self.skips = (
            self._having(EffectKind.SKIP) + self._having(EffectKind.AGAIN) + self._having(EffectKind.COVER)
        )
        self.powers = bool((self.reverses + self.draws + self.skips) @ self._copies)

        self.of_suit: Floats = np.equal.outer(np.arange(4), self.suit).astype(np.float32)
        self.by_suit = np.ascontiguousarray(self.of_suit.T)
        of_rank = np.equal.outer(np.arange(JOKER.rank + 1), self.rank).astype(np.float32)
        self.wild: Floats = np.maximum(of_rank, self._having(EffectKind.WILD) + of_rank[JOKER.rank] > 0)
        """By a seat's wild rank, the cards that fit on anything: its wilds, and the jokers."""
        self.matching: Floats = np.maximum(self.of_suit[:, None], of_rank[None])
        """By suit in force and top rank, the cards that match."""
        if rules.effect(JOKER).kind is not EffectKind.WILD:
            self.matching[:, JOKER.rank] = 1
        self.demanded: Floats = np.maximum(of_rank, self._having(EffectKind.DEMAND))
        """By the rank demanded, the cards that fit."""
        self.follows: Floats = self.matching[self.suit % 4, self.rank]
        self.same_rank: Floats = of_rank[self.rank] - np.eye(len(self.cards), dtype=np.float32)
        """By card, the others of its rank."""
        self.costlier: Floats = np.less.outer(self.value, self.value).astype(np.float32)
        self.eagerness: Floats = np.exp(np.minimum(self.value, 10) / 2)
        """How ready most players are to shed each card."""
        self.having = {kind: self._having(kind) for kind in EffectKind}
        self.cancels = self.having[EffectKind.CANCEL] + self.having[EffectKind.SHIELD]
        self.agains = self.having[EffectKind.AGAIN] + self.having[EffectKind.COVER]
        self.prize = self._row(lambda card: prize(rules, card))
        self.owed = self._row(lambda card: sum(effect.count for effect in rules.effects(card)))
        self.plain = self._having(EffectKind.PLAIN)
        self.answers: Floats = np.array([self.marked(book.answers(card)) for card in self.cards])
        """By card, those that answer its penalty."""
        self.additions: Floats = np.array([self.marked(book.additions(card)) for card in self.cards])

    def counted(self, cards: Iterable[Card]) -> Floats:
        row: Floats = self.each_counted([cards])[0]
        return row

    def each_counted(self, sets: Sequence[Iterable[Card]]) -> Floats:
        width = len(self.cards)
        places = [row * width + INDEX[card] for row, cards in enumerate(sets) for card in cards]
        return np.bincount(places, minlength=len(sets) * width).reshape(-1, width).astype(np.float32)

    def marked(self, cards: frozenset[Card]) -> Floats:
        """One of the rulebook's sets, as a row."""
        if cards not in self._marked:
            self._marked[cards] = self._row(cards.__contains__)
        return self._marked[cards]

    def copies_at(self, seats: int) -> Floats:
        return self._copies * self._rules.decks_for(seats)

    def total(self, cards: Floats, weights: Floats | None = None) -> Floats:
        """Summing short rows is much faster as a product than with `sum`."""
        rows = cards.reshape(-1, len(self.cards))
        return (rows @ (self.ones if weights is None else weights)).reshape(cards.shape[:-1])

    def _row(self, measure: Callable[[Card], float]) -> Floats:
        return np.array([measure(card) for card in self.cards], np.float32)

    def _having(self, kind: EffectKind) -> Floats:
        return self._row(lambda card: any(effect.kind is kind for effect in self._rules.effects(card)))


@lru_cache(maxsize=64)
def deck_for(rules: Rules) -> Deck:
    return Deck(rules)
