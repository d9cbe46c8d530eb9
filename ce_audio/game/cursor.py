"""The player's place in their hand."""

from collections.abc import Collection, Sequence
from enum import Enum, auto

from ce_audio.engine import Card


class Motion(Enum):
    PREVIOUS = auto()
    NEXT = auto()
    FIRST = auto()
    LAST = auto()
    PREVIOUS_PLAYABLE = auto()
    NEXT_PLAYABLE = auto()


class Cursor:
    def __init__(self) -> None:
        self.card: Card | None = None
        self.stopped = False
        """Whether the last motion had nowhere to go."""
        self._index = 0

    def move(self, motion: Motion, hand: Sequence[Card], playable: Collection[Card]) -> None:
        """The arrows stop at the ends; Tab goes round."""
        step = -1 if motion in (Motion.PREVIOUS, Motion.PREVIOUS_PLAYABLE, Motion.LAST) else 1
        if self.card is None or motion in (Motion.FIRST, Motion.LAST):
            here = -1 if step == 1 else len(hand)
        else:
            # The hand may have been sorted since; two decks can put the same card at two places.
            here = self._index if hand[self._index] == self.card else hand.index(self.card)
        if motion in (Motion.PREVIOUS_PLAYABLE, Motion.NEXT_PLAYABLE):
            around = ((here + step * distance) % len(hand) for distance in range(1, len(hand) + 1))
            there = next((index for index in around if hand[index] in playable), -1)
        else:
            there = here + step
        self.stopped = not 0 <= there < len(hand)
        if not self.stopped:
            self._index, self.card = there, hand[there]
