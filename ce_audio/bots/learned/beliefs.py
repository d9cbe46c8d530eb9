"""What each hand could hold, kept up to date from public events alone."""

import numpy as np

from ce_audio.engine import SuitNamed

from ..memory import Chose, Clue, NewHand, Restocked, Stuck, Took
from .deck import INDEX, Deck, Floats, Ints

KNOWN, GUESSED = 0, 1
# How much of a card's chance is left once a player has passed over it, or has named its suit.
PASSED_OVER = 0.1
NAMED = 2.0

Which = Ints | int


class Beliefs:
    """`room[table, seat, kind, card]` is how many places in that hand could hold that card.

    The KNOWN kind uses only the rules. The GUESSED kind also supposes the usual habits: costly cards
    go first, a wild goes last, and a named suit is held. Training settles how far to trust each.
    Every argument is one number, or an array with an entry for each table in `tables`.
    """

    def __init__(self, deck: Deck, tables: int, seats: int) -> None:
        self._deck, self._copies = deck, deck.copies_at(seats)
        self.room: Floats = np.zeros((tables, seats, 2, len(deck.cards)), np.float32)

    def learn(self, table: int, clue: Clue) -> None:
        match clue:
            case Chose(seat, card, suit, rank, wild):
                self.chose(table, seat, INDEX[card], suit, rank, wild)
            case Stuck(seat, _, kept, lacks):
                self.stuck(table, seat, self._deck.marked(lacks), kept)
            case Took(seat, cards):
                self.took(table, seat, cards)
            case SuitNamed(seat, suit):
                self.named(table, seat, suit)
            case NewHand(seat, cards):
                self.new_hand(table, seat, cards)
            case Restocked(cards):
                self.restocked(table, self._deck.counted(cards))

    def new_hand(self, tables: Which, seat: Which, cards: Which) -> None:
        self.room[tables, seat] = np.asarray(cards)[..., None, None]

    def took(self, tables: Which, seat: Which, cards: Which) -> None:
        self.room[tables, seat] += np.asarray(cards, np.float32)[..., None, None]

    def stuck(self, tables: Which, seat: Which, fitting: Floats, kept: Which) -> None:
        room = self.room[tables, seat] + np.asarray(kept, np.float32)[..., None, None]
        self.room[tables, seat] = room * (1 - fitting)[..., None, :]

    def chose(self, tables: Which, seat: Which, card: Which, suit: Which, rank: Which, wild: Which) -> None:
        deck, room = self._deck, self.room[tables, seat]
        preferred = np.maximum(deck.costlier[card], np.asarray(deck.wild[wild, card])[..., None])
        passed_over = preferred * deck.matching[suit, rank] * (1 - deck.wild[wild])
        room[..., GUESSED, :] *= 1 - (1 - PASSED_OVER) * passed_over
        # The card left one of the places that could hold it. Newer places can hold all that older ones can.
        places = np.maximum(self.room[tables, seat, :, card], 1)[..., None]
        self.room[tables, seat] = room - np.minimum(room, places) / places

    def named(self, tables: Which, seat: Which, suit: Which) -> None:
        self.room[tables, seat, GUESSED] *= 1 + (NAMED - 1) * self._deck.of_suit[suit]

    def restocked(self, table: int, discards: Floats) -> None:
        """Nobody can hold a card when every copy of it has just gone into the stock."""
        self.room[table] *= discards < self._copies
