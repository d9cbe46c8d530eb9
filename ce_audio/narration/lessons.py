"""The tutorial's lessons. Each deal leaves only the move that its lesson teaches."""

from dataclasses import dataclass

from .message import Cue


@dataclass(frozen=True)
class Lesson:
    teaching: tuple[str, ...]
    task: str
    praise: str
    goal: str
    """`move`, `round`, or the command that completes the lesson."""
    answer: str = ""
    """Given after a wrong answer."""
    hand: str = "KC 3D 9H"
    starter: str = "7C"
    stock: str = ""
    cues: tuple[Cue, ...] = ()


OPPONENT = "4D JH 2S QD 6C"
WELCOME = (
    "This is the Crazy Eights tutorial. You answer by typing on the keyboard, and then pressing the Enter key.",
    "Take as long as you like. Type next to skip a lesson, R to hear it again, or X to leave.",
)
GO_ON = "Type next and press Enter to go on."
NOT_NOW = "That is not this lesson's step."
FINISHED = "That is the whole tutorial. In a match, type help at any time, or I for a hint."
PLAY_NOW = "Play a real match now? Yes or no."

LESSONS = (
    Lesson(
        ("You win a round by being the first to play all your cards. The cards you hold are your hand.",),
        "To hear your hand, type H and press Enter.",
        "Good. The hand is read suit by suit, and you can ask at any time.",
        "hand",
    ),
    Lesson(
        (
            "One card lies face up. You may play any card of the same suit.",
            "Each turn, the game says what to match, which of your cards fit, and how many cards the others hold.",
        ),
        "Play the king of clubs: type K for king, C for clubs, then Enter.",
        "Well played. A club goes on a club.",
        "move",
        "Type K, then C, then Enter.",
    ),
    Lesson(
        ("You may also play a card of the same rank, such as a 7 on a 7. That changes the suit.",),
        "Play the card that fits: type its number, its suit's first letter, then Enter.",
        "Right. The next player must now match hearts or 7.",
        "move",
        "Type 7, then H, then Enter.",
        hand="7H 3D JS",
    ),
    Lesson(
        (
            "You need not type a card. The arrow keys move through your hand, and each card says whether it fits.",
        ),
        "Press the right arrow until a card fits, then press Enter.",
        "Good. The Tab key goes straight to the cards that fit.",
        "move",
        "The 9 of spades fits. Press Tab and then Enter, or type 9, S, Enter.",
        hand="2D QH 9S",
        starter="4S",
    ),
    Lesson(
        (
            "When nothing fits, you draw a card. If that card fits, it is played for you. If not, your turn passes.",
        ),
        "Type D and press Enter, or just press Space.",
        "That card did not fit, so it joined your hand.",
        "move",
        "Type D, then Enter.",
        hand="3D 9H",
        stock="5S",
    ),
    Lesson(
        (
            "Eights are wild. An 8 goes on anything, and you then name the suit that the next player must match.",
            "Name it with one key: S for spades, H for hearts, D for diamonds or C for clubs.",
            "At that question H means hearts, not hand. Escape takes the 8 back.",
        ),
        "Type 8 and press Enter. When asked for a suit, press H.",
        "Good. It is usually best to name the suit you hold most of.",
        "move",
        "Play the 8, and then name a suit with S, H, D or C.",
        hand="8S 9H QH",
    ),
    Lesson(
        (
            "You never have to wait for speech to end. Any key stops it, and Escape is the usual one.",
            "What you cut off is not lost: R repeats everything since your last move.",
        ),
        "Type R and press Enter, and try stopping the speech with Escape. Then type next.",
        "That was the repeat. Plus and minus make the game's voice faster and slower.",
        "repeat",
    ),
    Lesson(
        (
            "Short sounds, called cues, come before the words. They never tell you anything that the words do not.",
            "Here are six of them, each with its meaning.",
        ),
        f"The command sounds plays them all. {GO_ON}",
        "",
        "next",
        cues=(Cue.TURN, Cue.PLAY, Cue.DRAW, Cue.WILD, Cue.REFUSAL, Cue.ONE_CARD),
    ),
    Lesson(
        (
            "When a round ends, the cards left in your hand count against you. An 8 costs 50, a picture card 10,"
            " an ace 1, and the rest their number.",
            "When someone reaches 100, the lowest score wins the match. Now play a short round against North.",
        ),
        "",
        "Those were the scores. S reads them at any time.",
        "round",
        hand="5H 9H 8C",
        starter="3H",
    ),
)
