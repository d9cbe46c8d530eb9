"""What a player types besides commands. A translation lists its spellings, with commas between."""

from ce_audio.engine import JOKER, Rank, Suit
from ce_audio.options.cards import words_of

from .help import TOPICS
from .phrase import Text, p_

SUITS = {
    Suit.CLUBS: p_("typed", "clubs"),
    Suit.DIAMONDS: p_("typed", "diamonds"),
    Suit.HEARTS: p_("typed", "hearts"),
    Suit.SPADES: p_("typed", "spades"),
}
RANKS = {
    Rank.ACE: p_("typed", "ace"),
    Rank.TWO: p_("typed", "two"),
    Rank.THREE: p_("typed", "three"),
    Rank.FOUR: p_("typed", "four"),
    Rank.FIVE: p_("typed", "five"),
    Rank.SIX: p_("typed", "six"),
    Rank.SEVEN: p_("typed", "seven"),
    Rank.EIGHT: p_("typed", "eight"),
    Rank.NINE: p_("typed", "nine"),
    Rank.TEN: p_("typed", "ten"),
    Rank.JACK: p_("typed", "jack"),
    Rank.QUEEN: p_("typed", "queen"),
    Rank.KING: p_("typed", "king"),
    JOKER.rank: p_("typed", "joker"),
}
WILD = p_("typed, for whichever card is wild", "wild")
FILLERS = p_("typed, and ignored around a card or after a command", "the, of, and, by, card, please")
NO_LETTER = p_("letter for no", "n")
COLOURS = (p_("typed, for the colour of a card", "black"), p_("typed, for the colour of a card", "red"))
"""Read by `options.card_rules`."""
EFFECTS = (
    p_("typed, for what a card does or scores", "wild"),
    p_("typed, for what a card does or scores", "skip"),
    p_("typed, for what a card does or scores", "reverse"),
    p_("typed, for what a card does or scores", "again"),
    p_("typed, for what a card does or scores", "draw"),
    p_("typed, for what a card does or scores", "cancel"),
    p_("typed, for what a card does or scores", "shield"),
    p_("typed, for what a card does or scores", "cover"),
    p_("typed, for what a card does or scores", "demand"),
    p_("typed, for what a card does or scores", "shed"),
    p_("typed, for what a card does or scores", "all draw"),
    p_("typed, for what a card does or scores", "plain"),
    p_("typed, for what a card does or scores", "double"),
)
"""Read by `options.card_rules`, which leaves out any number."""
ARGUMENTS = {
    text.english: text
    for text in (
        p_("typed after next or previous", "round"),
        p_("typed after stats", "detail"),
        p_("typed after review", "match"),
        p_("typed after mute", "speech"),
        p_("typed after mute", "cues"),
        p_("typed after sounds", "lesson"),
        p_("typed after sort", "suit"),
        p_("typed after sort", "rank"),
        p_("typed after replay or resume, for the latest match", "last"),
        p_("typed after demand", "none"),
        *SUITS.values(),
        *(topic.word for topic in TOPICS.values()),
    )
}


def listed(text: Text) -> list[str]:
    """As they are written. The first is the one that the game itself uses."""
    return [word.strip() for word in text().split(",")]


def spelled(text: str) -> str:
    """As typed text is compared."""
    return " ".join(words_of(text))


def spellings(text: Text) -> list[str]:
    return list(map(spelled, listed(text)))


def argument(english: str) -> list[str]:
    """The ways to type a word that follows a command, the language's own first."""
    return [*(spellings(ARGUMENTS[english]) if english in ARGUMENTS else ()), english]
