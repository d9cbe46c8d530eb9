"""The lesson on the cues that tell opponents' moves at `swift`."""

from .message import Cue, Message
from .phrase import _

_LEFT, _AHEAD, _RIGHT = -0.8, 0.0, 0.8
_BEGINNING = _("At swift, each opponent's move is a sound from their seat, in the order of play.")
_SINGLES = (
    ((Cue.PLAY,), _LEFT, _("On your left, a card of the same suit.")),
    ((Cue.DRAW,), _AHEAD, _("Ahead of you, a draw.")),
    ((Cue.HEARTS,), _RIGHT, _("On your right, the suit changes to hearts.")),
    ((Cue.SPADES,), _RIGHT, _("To spades.")),
    ((Cue.DIAMONDS,), _RIGHT, _("To diamonds.")),
    ((Cue.CLUBS,), _RIGHT, _("To clubs.")),
    ((Cue.WILD, Cue.HEARTS), _LEFT, _("On your left, a wild that names hearts.")),
)
_LAP = ((Cue.DRAW, _LEFT), (Cue.SPADES, _AHEAD), (Cue.PLAY, _RIGHT))
_BEFORE_LAP = _("Now three moves in a row.")
_AFTER_LAP = _("The first player drew, the second changed the suit to spades, and the third played a spade.")
_END = _("The turn line is always enough to play by, and R tells the moves in words.")


def lesson() -> list[Message]:
    return [
        Message(_BEGINNING(), paced=True),
        *(Message(words(), cues, pan, paced=True) for cues, pan, words in _SINGLES),
        Message(_BEFORE_LAP(), paced=True),
        *(Message("", (cue,), pan) for cue, pan in _LAP),
        Message(_AFTER_LAP(), paced=True),
        Message(_END()),
    ]
