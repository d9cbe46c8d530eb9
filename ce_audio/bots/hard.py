"""The `hard` level."""

from random import Random

from ce_audio.engine import Action, Draw, View

from .casual import merit
from .memory import gaps
from .moves import moves, next_seat, suit_after


def hard(view: View, rng: Random) -> Action:
    """As `normal`, but steers into the suits that the next player has none of."""
    lacking = gaps(view)
    return max(
        moves(view),
        key=lambda move: merit(view, move) + 8 * (suit_after(move) in lacking[next_seat(view, move)]),
        default=Draw(),
    )
