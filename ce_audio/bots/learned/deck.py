"""The deck as arrays. A set of cards is a row of 52 counts, in the order of `DECK`."""

import numpy as np
from numpy.typing import NDArray

from ce_audio.engine import DECK, Card

Floats = NDArray[np.float32]
Ints = NDArray[np.intp]

INDEX: dict[Card, int] = {card: index for index, card in enumerate(DECK)}
SUIT: Ints = np.array([card.suit for card in DECK], np.intp)
RANK: Ints = np.array([card.rank for card in DECK], np.intp)
VALUE: Floats = np.array([card.value for card in DECK], np.float32)
# Summing short rows is much faster as a product with this than with `sum`.
ONES: Floats = np.ones(len(DECK), np.float32)

OF_SUIT: Floats = np.equal.outer(np.arange(4), SUIT).astype(np.float32)
OF_RANK: Floats = np.equal.outer(np.arange(14), RANK).astype(np.float32)
MATCHING: Floats = np.maximum(OF_SUIT[:, None], OF_RANK[None])
"""By suit in force and top rank, the cards that match."""
FOLLOWS: Floats = MATCHING[SUIT, RANK]
SAME_RANK: Floats = OF_RANK[RANK] - np.eye(len(DECK), dtype=np.float32)
"""By card, the other three of its rank."""
