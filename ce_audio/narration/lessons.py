"""The tutorial's lessons. Each deal leaves only the move that its lesson teaches."""

from dataclasses import dataclass
from enum import StrEnum, auto

from .message import Cue
from .phrase import UNSAID, Phrase, Text, _


class Goal(StrEnum):
    """What completes a lesson: a move, a whole round, or the command of this name."""

    MOVE = auto()
    ROUND = auto()
    HAND = auto()
    REPEAT = auto()
    NEXT = auto()


@dataclass(frozen=True)
class Lesson:
    teaching: tuple[Text | Phrase, ...]
    task: Text
    praise: Text
    goal: Goal
    answer: Text | None = None
    """Given after a wrong answer."""
    hand: str = "KC 3D 9H"
    starter: str = "7C"
    stock: str = ""
    cues: tuple[Cue, ...] = ()


OPPONENT = "4D JH 2S QD 6C"
NUMBER = _("Lesson {number} of {total}.")
STOPPING = Phrase(
    _("You never have to wait for speech to end. Typing stops it, and so does Escape."),
)
NOT_IN_LESSONS = _("That would touch your real matches, so it is not done in the tutorial.")
WELCOME = (
    _(
        "This is the Crazy Eights tutorial. You answer by typing on the keyboard, and then pressing the Enter key."
    ),
    _("Take as long as you like. Type next to skip a lesson, R to hear it again, or X to leave."),
)
GO_ON = _("Type next and press Enter to go on.")
NOT_NOW = _("That is not this lesson's step.")
FINISHED = _("That is the whole tutorial. In a match, type help at any time, or I for a hint.")
PLAY_NOW = _("Play a real match now? Yes or no.")

LESSONS = (
    Lesson(
        (_("You win a round by being the first to play all your cards. The cards you hold are your hand."),),
        _("To hear your hand, type H and press Enter."),
        _("Good. The hand is read suit by suit, and you can ask at any time."),
        Goal.HAND,
    ),
    Lesson(
        (
            _("One card lies face up. You may play any card of the same suit."),
            _(
                "Each turn, the game says what to match, which of your cards fit, and how many cards the others hold."
            ),
        ),
        _("Play the king of clubs: type K for king, C for clubs, then Enter."),
        _("Well played. A club goes on a club."),
        Goal.MOVE,
        _("Type K, then C, then Enter."),
    ),
    Lesson(
        (_("You may also play a card of the same rank, such as a 7 on a 7. That changes the suit."),),
        _("Play the card that fits: type its number, its suit's first letter, then Enter."),
        _("Right. The next player must now match hearts or 7."),
        Goal.MOVE,
        _("Type 7, then H, then Enter."),
        hand="7H 3D JS",
    ),
    Lesson(
        (
            _(
                "You need not type a card. The arrow keys move through your hand, and each card says whether it fits."
            ),
        ),
        _("Press the right arrow until a card fits, then press Enter."),
        _("Good. The Tab key goes straight to the cards that fit."),
        Goal.MOVE,
        _("The 9 of spades fits. Press Tab and then Enter, or type 9, S, Enter."),
        hand="2D QH 9S",
        starter="4S",
    ),
    Lesson(
        (
            _(
                "When nothing fits, you draw a card. If that card fits, it is played for you. If not, your turn passes."
            ),
        ),
        _("Type D and press Enter, or just press Space."),
        _("That card did not fit, so it joined your hand."),
        Goal.MOVE,
        _("Type D, then Enter."),
        hand="3D 9H",
        stock="5S",
    ),
    Lesson(
        (
            _(
                "Eights are wild. An 8 goes on anything, and you then name the suit that the next player must match."
            ),
            _("Name it with one key: S for spades, H for hearts, D for diamonds or C for clubs."),
            _("At that question H means hearts, not hand. Escape takes the 8 back."),
        ),
        _("Type 8 and press Enter. When asked for a suit, press H."),
        _("Good. It is usually best to name the suit you hold most of."),
        Goal.MOVE,
        _("Play the 8, and then name a suit with S, H, D or C."),
        hand="8S 9H QH",
    ),
    Lesson(
        (
            STOPPING,
            _("What you cut off is not lost: R repeats everything since your last move."),
        ),
        _("Type R and press Enter, and try stopping the speech with Escape. Then type next."),
        _("That was the repeat. Plus and minus make the game's voice faster and slower."),
        Goal.REPEAT,
    ),
    Lesson(
        (
            _("Short sounds, called cues, go with the words. You never need them in order to play."),
            _("Here are six of them, each with its meaning."),
        ),
        _("The command sounds plays them all. Type next and press Enter to go on."),
        UNSAID,
        Goal.NEXT,
        cues=(Cue.TURN, Cue.PLAY, Cue.DRAW, Cue.WILD, Cue.REFUSAL, Cue.ONE_CARD),
    ),
    Lesson(
        (
            _(
                "When a round ends, the cards left in your hand count against you. An 8 costs 50, a picture card 10,"
                " an ace 1, and the rest their number."
            ),
            _(
                "When someone reaches 100, the lowest score wins the match. Now play a short round against North."
            ),
        ),
        UNSAID,
        _("Those were the scores. S reads them at any time."),
        Goal.ROUND,
        hand="5H 9H 8C",
        starter="3H",
    ),
)
