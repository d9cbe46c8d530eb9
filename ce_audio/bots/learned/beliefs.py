"""What each hand could hold, kept up to date from public events alone."""

import numpy as np

from ce_audio.engine import DECK

from .deck import MATCHING, OF_RANK, OF_SUIT, RANK, VALUE, Floats, Ints

KNOWN, GUESSED = 0, 1
# How much of a card's chance is left once a player has passed over it, or has named its suit.
PASSED_OVER = 0.1
NAMED = 2.0

_COSTLIER: Floats = np.less.outer(VALUE, VALUE).astype(np.float32)

Which = Ints | int


class Beliefs:
    """`room[table, seat, kind, card]` is how many places in that hand could hold that card.

    The KNOWN kind uses only the rules. The GUESSED kind also supposes the usual habits: costly cards
    go first, a wild goes last, and a named suit is held. Training settles how far to trust each.
    Every argument is one number, or an array with an entry for each table in `tables`.
    """

    def __init__(self, tables: int, seats: int) -> None:
        self.room: Floats = np.zeros((tables, seats, 2, len(DECK)), np.float32)

    def new_hand(self, tables: Which, seat: Which, cards: Which) -> None:
        self.room[tables, seat] = np.asarray(cards)[..., None, None]

    def took(self, tables: Which, seat: Which, cards: Which) -> None:
        self.room[tables, seat] += np.asarray(cards, np.float32)[..., None, None]

    def stuck(self, tables: Which, seat: Which, suit: Which, rank: Which, wild: Which, kept: Which) -> None:
        misfits = 1 - np.maximum(MATCHING[suit, rank], OF_RANK[wild])
        room = self.room[tables, seat] + np.asarray(kept, np.float32)[..., None, None]
        self.room[tables, seat] = room * misfits[..., None, :]

    def chose(self, tables: Which, seat: Which, card: Which, suit: Which, rank: Which, wild: Which) -> None:
        room = self.room[tables, seat]
        preferred = np.maximum(_COSTLIER[card], np.asarray(RANK[card] == wild)[..., None])
        passed_over = preferred * MATCHING[suit, rank] * (1 - OF_RANK[wild])
        room[..., GUESSED, :] *= 1 - (1 - PASSED_OVER) * passed_over
        # The card left one of the places that could hold it. Newer places can hold all that older ones can.
        places = np.maximum(self.room[tables, seat, :, card], 1)[..., None]
        self.room[tables, seat] = room - np.minimum(room, places) / places

    def named(self, tables: Which, seat: Which, suit: Which) -> None:
        self.room[tables, seat, GUESSED] *= 1 + (NAMED - 1) * OF_SUIT[suit]

    def restocked(self, table: int, discards: Floats, decks: int) -> None:
        """Nobody can hold a card when every copy of it has just gone into the stock."""
        self.room[table] *= discards < decks
