"""The house rules as a menu puts them: in groups, each by what it means and never by its flag."""

from typing import NamedTuple

from .phrase import Text, _, p_


class Rule(NamedTuple):
    label: Text
    explanation: Text


class Group(NamedTuple):
    title: Text
    rules: dict[str, Rule]


GROUPS = {
    "dealing": Group(
        p_("a group of house rules", "The pack and the deal"),
        {
            "pack": Rule(
                p_("a house rule", "Cards in a deck"),
                _("40 has no 8, 9 or 10. 36 starts at the 6, and 32 at the 7."),
            ),
            "decks": Rule(
                p_("a house rule", "Number of decks"), _("Auto adds a second deck for a large table.")
            ),
            "jokers": Rule(
                p_("a house rule", "Jokers in each deck"),
                _("A joker fits on anything, and can be given an effect."),
            ),
            "hand": Rule(
                p_("a house rule", "Cards dealt to each player"),
                _("Auto is seven for two players, and otherwise five."),
            ),
            "starter-acts": Rule(
                p_("a house rule", "The first card turned up has its effect"),
                _("It acts as if the seat before the leader had played it."),
            ),
            "reshuffle": Rule(
                p_("a house rule", "Discards refill an empty stock"),
                _("Without this, a player who cannot play passes once the stock is gone."),
            ),
        },
    ),
    "drawing": Group(
        p_("a group of house rules", "Drawing"),
        {
            "draw": Rule(
                p_("a house rule", "Most cards drawn in a turn"),
                _("Drawing stops at the first card that fits."),
            ),
            "free-draw": Rule(
                p_("a house rule", "Drawing while a card fits"),
                _("This lets you save a card, such as a wild."),
            ),
            "play-drawn": Rule(
                p_("a house rule", "A drawn card can be played at once"),
                _("Without this, a draw ends your turn, even if the card fits."),
            ),
            "keep-drawn": Rule(
                p_("a house rule", "A drawn card that fits can be kept"),
                _("Without this, it is played for you."),
            ),
        },
    ),
    "playing": Group(
        p_("a group of house rules", "Playing cards"),
        {
            "follow": Rule(
                p_("a house rule", "Several cards in one turn"),
                _("Only the first card has to fit, and only the last card's effect counts."),
            ),
            "wild-on-wild": Rule(
                p_("a house rule", "A wild fits on a wild"),
                _("Without this, the next player must follow the suit that was named."),
            ),
            "powers": Rule(
                p_("a house rule", "Queens skip, aces reverse and 2s draw two"),
                _("This gives three common effects at once."),
            ),
            "reverse-skips": Rule(
                p_("a house rule", "Between two players, a reverse plays again"),
                _("Without this, a reverse changes nothing between two players."),
            ),
        },
    ),
    "penalties": Group(
        p_("a group of house rules", "Penalties and skips"),
        {
            "stack": Rule(
                p_("a house rule", "Cards that pass a penalty on"), _("The next player then owes the total.")
            ),
            "play-after-penalty": Rule(
                p_("a house rule", "A turn after drawing a penalty"),
                _("Without this, whoever draws a penalty loses the turn."),
            ),
            "answer-skip": Rule(
                p_("a house rule", "Answering a skip with a skip card"),
                _("The next player then misses one turn, or all the turns added up."),
            ),
        },
    ),
    "going-out": Group(
        p_("a group of house rules", "Last card and going out"),
        {
            "last-card": Rule(
                p_("a house rule", "Last card must be called"),
                _("The call comes before or with the play that leaves you one card."),
            ),
            "forgot": Rule(
                p_("a house rule", "Cards drawn for a forgotten call"),
                _("This matters only where last card must be called."),
            ),
            "special-finish": Rule(
                p_("a house rule", "Going out on a card with an effect"),
                _("Without this, such a card does not fit while it is all you hold."),
            ),
            "finish-acts": Rule(
                p_("a house rule", "A penalty that ends the round is paid"),
                _("The next player draws before the hands are counted."),
            ),
        },
    ),
    "scores": Group(
        p_("a group of house rules", "Winning the match"),
        {
            "scoring": Rule(
                p_("a house rule", "How the match is won"),
                _("Points can count against you or for you, or one round can decide."),
            ),
            "target": Rule(
                p_("a house rule", "Score that ends the match"),
                _("This matters only where points are kept over several rounds."),
            ),
        },
    ),
}
CHOICES = {
    ("draw", "until"): p_("the value of a house rule", "until one fits"),
    ("stack", "same"): p_("the value of a house rule", "those of the same rank"),
    ("stack", "any"): p_("the value of a house rule", "any penalty card"),
    ("stack", "off"): p_("the value of a house rule", "none"),
    ("follow", "rank"): p_("the value of a house rule", "of one rank"),
    ("follow", "run"): p_("the value of a house rule", "of one rank, or in a run"),
    ("answer-skip", "pass"): p_("the value of a house rule", "hands it on"),
    ("answer-skip", "add"): p_("the value of a house rule", "adds a turn and hands it on"),
    ("scoring", "penalty"): p_("the value of a house rule", "lowest score"),
    ("scoring", "winner"): p_("the value of a house rule", "highest score"),
    ("scoring", "single"): p_("the value of a house rule", "one round decides"),
    ("scoring", "countdown"): p_("the value of a house rule", "counting down to 0"),
    ("scoring", "knockout"): p_("the value of a house rule", "last one not knocked out"),
    ("scoring", "places"): p_("the value of a house rule", "first out, then on for places"),
}
OWN_NAMES = {
    "german": p_("a game, as its players call it", "Mau-Mau"),
    "dutch": p_("a game, as its players call it", "Pesten"),
    "british": p_("a game, as its players call it", "Black Jack"),
    "russian": p_("a game, as its players call it", "101"),
    "czech": p_("a game, as its players call it", "Prší"),
    "polish": p_("a game, as its players call it", "Makao"),
    "swiss": p_("a game, as its players call it", "Tschau Sepp"),
    "french": p_("a game, as its players call it", "8 américain"),
}
