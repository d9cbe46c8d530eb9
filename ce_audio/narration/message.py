"""What the game says, and the sounds that go with the words."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from ce_audio.engine import Card, Suit, View

from .phrase import _


class Cue(StrEnum):
    """Each is a file in `sounds`. Later ones matter more, where only one can be played."""

    MOUSE = auto()
    FROG = auto()
    DUCK = auto()
    SQUIRREL = auto()
    BEAR = auto()
    FOX = auto()
    WOLF = auto()
    OWL = auto()
    PLAY = auto()
    DRAW = auto()
    PASS = auto()
    ARRIVAL = auto()
    DEPARTURE = auto()
    CHAT = auto()
    TURN = auto()
    WILD = auto()
    CLUBS = auto()
    DIAMONDS = auto()
    HEARTS = auto()
    SPADES = auto()
    SHUFFLE = auto()
    SKIP = auto()
    REVERSE = auto()
    AGAIN = auto()
    CANCEL = auto()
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
    Cue.TURN: _("Your turn."),
    Cue.PLAY: _("A card is played."),
    Cue.DRAW: _("A card is drawn."),
    Cue.PASS: _("A pass."),
    Cue.WILD: _("A wild."),
    Cue.CLUBS: _("The suit changes to clubs."),
    Cue.DIAMONDS: _("The suit changes to diamonds."),
    Cue.HEARTS: _("The suit changes to hearts."),
    Cue.SPADES: _("The suit changes to spades."),
    Cue.SHUFFLE: _("A shuffle."),
    Cue.REFUSAL: _("That was refused."),
    Cue.ONE_CARD: _("A player has one card left."),
    Cue.LAST_CALLED: _("Last card is called."),
    Cue.LAST_FORGOTTEN: _("Last card was forgotten."),
    Cue.SKIP: _("A player misses a turn."),
    Cue.REVERSE: _("The direction reverses."),
    Cue.AGAIN: _("A player goes again."),
    Cue.CANCEL: _("A penalty is cancelled."),
    Cue.PENALTY: _("A penalty is pending."),
    Cue.COUNTDOWN: _("A player goes out, and play goes on."),
    Cue.BLOCKED: _("Play is blocked."),
    Cue.ROUND_WON: _("Round won."),
    Cue.ROUND_LOST: _("Round lost."),
    Cue.MATCH_WON: _("Match won."),
    Cue.MATCH_LOST: _("Match lost."),
    Cue.RECORD: _("A new record."),
    Cue.CHAT: _("A friend says something."),
    Cue.ARRIVAL: _("A friend comes to the table."),
    Cue.DEPARTURE: _("A friend goes."),
    Cue.MOUSE: _("Mouse is at the table."),
    Cue.FROG: _("Frog is at the table."),
    Cue.DUCK: _("Duck is at the table."),
    Cue.SQUIRREL: _("Squirrel is at the table."),
    Cue.BEAR: _("Bear is at the table."),
    Cue.FOX: _("Fox is at the table."),
    Cue.WOLF: _("Wolf is at the table."),
    Cue.OWL: _("Owl is at the table."),
    Cue.LISTEN: _("The microphone is open."),
    Cue.NOTICE: _("Something needs your attention."),
}


class About(StrEnum):
    """What a message can be about, besides the events of a match and the news of friends."""

    TURN = "turn"
    REMINDER = "reminder"
    WAITING = "waiting"
    NEXT_ROUND = "next-round"
    REMATCH = "rematch"
    DAILY_OVER = "daily-over"
    QUESTION = "question"
    RULES = "rules"
    """How an unfamiliar game differs from `classic`."""
    SCREEN = "screen"
    """A menu has come to the front. The text is its title."""
    CHANGED = "changed"
    REFUSAL = "refusal"
    NOTICE = "notice"


@dataclass(frozen=True, slots=True)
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
    """It is told only when asked for: in the log, and in replays."""
    by_cues: bool = False
    """When it is first told, its cues stand for its words."""
    fleeting: bool = False
    """Left out of the log."""
    paced: bool = False
    """Given time to be heard even where a screen reader speaks, so that each cue stays with its words."""
    voice: str | None = None
    """A voice to preview, instead of the usual one."""
    language: str | None = None
    """That of the words, if it is no longer the one in use."""
    event: str = ""
    seat: int | None = None
    card: Card | None = None
    item: str = ""
    """The id of the field that has changed."""
    of_move: bool = False
    after: View | None = field(default=None, compare=False, repr=False)
    """The position that its move led to."""
    private: bool = False
    """Several people share the keyboard, and only the one who asked may know this."""
    without_keys: str = ""
    """In place of a text that names a key, for someone who can only type."""


def refusal(text: str) -> Message:
    return Message(text, (Cue.REFUSAL,), event=About.REFUSAL)


def notice(text: str) -> Message:
    return Message(text, (Cue.NOTICE,), alert=True, event=About.NOTICE)
