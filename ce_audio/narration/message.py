"""What the game says, and the sounds that go before the words."""

from dataclasses import dataclass
from enum import StrEnum, auto

from ce_audio.engine import Suit


class Cue(StrEnum):
    """Each is a file in `sounds`. Later ones matter more, where only one can be played."""

    PLAY = auto()
    DRAW = auto()
    PASS = auto()
    TURN = auto()
    WILD = auto()
    CLUBS = auto()
    DIAMONDS = auto()
    HEARTS = auto()
    SPADES = auto()
    SHUFFLE = auto()
    SKIP = auto()
    REVERSE = auto()
    PENALTY = auto()
    LAST_FORGOTTEN = auto()
    LAST_CALLED = auto()
    ONE_CARD = auto()
    COUNTDOWN = auto()
    BLOCKED = auto()
    REFUSAL = auto()
    LISTEN = auto()
    NOTICE = auto()
    ROUND_LOST = auto()
    ROUND_WON = auto()
    RECORD = auto()
    MATCH_LOST = auto()
    MATCH_WON = auto()

    @classmethod
    def of_suit(cls, suit: Suit) -> "Cue":
        return cls[suit.name]


MEANINGS = {
    Cue.TURN: "Your turn.",
    Cue.PLAY: "A card is played.",
    Cue.DRAW: "A card is drawn.",
    Cue.PASS: "A pass.",
    Cue.WILD: "A wild.",
    Cue.CLUBS: "The suit changes to clubs.",
    Cue.DIAMONDS: "The suit changes to diamonds.",
    Cue.HEARTS: "The suit changes to hearts.",
    Cue.SPADES: "The suit changes to spades.",
    Cue.SHUFFLE: "A shuffle.",
    Cue.REFUSAL: "That was refused.",
    Cue.ONE_CARD: "A player has one card left.",
    Cue.LAST_CALLED: "Last card is called.",
    Cue.LAST_FORGOTTEN: "Last card was forgotten.",
    Cue.SKIP: "A player misses a turn.",
    Cue.REVERSE: "The direction reverses.",
    Cue.PENALTY: "A penalty is pending.",
    Cue.COUNTDOWN: "A new Countdown number.",
    Cue.BLOCKED: "Play is blocked.",
    Cue.ROUND_WON: "Round won.",
    Cue.ROUND_LOST: "Round lost.",
    Cue.MATCH_WON: "Match won.",
    Cue.MATCH_LOST: "Match lost.",
    Cue.RECORD: "A new record.",
    Cue.LISTEN: "The microphone is open.",
    Cue.NOTICE: "Something needs your attention.",
}


@dataclass(frozen=True)
class Message:
    text: str
    cues: tuple[Cue, ...] = ()
    pan: float = 0.0
    """Where the cues sound, from -1 on the left to 1 on the right."""
    stop: bool = False
    """Skipping goes no further than this."""
    alert: bool = False
    """If a key cuts this off, it is spoken again after the next answer."""
    aloud: bool = False
    """Spoken by the game's own voice whatever the output, as when that voice is about to fall silent."""
    known: bool = False
    """The player has just chosen this, so it is only for the log and for replays."""
    paced: bool = False
    """Given time to be heard even where a screen reader speaks, so that each cue stays with its words."""
    voice: str | None = None
    """A voice to preview, instead of the usual one."""


def refusal(text: str) -> Message:
    return Message(text, (Cue.REFUSAL,))


def notice(text: str) -> Message:
    return Message(text, (Cue.NOTICE,), alert=True)
