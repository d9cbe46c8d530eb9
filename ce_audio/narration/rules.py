"""Reads out the rules in force."""

from ce_audio.engine import Rules, Scoring
from ce_audio.options.table import preset_name

from .wording import Phrase, Wording, counted

NAME = Phrase("{name!c} rules, {seats} players.")
MATCHING = Phrase(
    "Play a card of the suit in force, or of the top card's rank. Eights are wild and name a suit.",
    "Match suit or rank. Eights are wild.",
)
COUNTDOWN_MATCHING = Phrase(
    "Play a card of the suit in force, or of the top card's rank. Your own number is your wild, and names a suit.",
    "Match suit or rank. Your number is wild.",
)
DRAW_UNTIL = Phrase(
    "If nothing fits, draw until a card does, and it is played at once.", "Draw until one fits."
)
DRAW_LIMIT = Phrase(
    "If nothing fits, draw {limit}. A card that fits is played at once; otherwise you pass.", "Draw {limit}."
)
FREE_DRAW = {
    True: Phrase("You may draw while able to play, and must then still play.", "Free draw."),
    False: Phrase("You may not draw while a card fits.", "No free draw."),
}
LAST_CARD = Phrase(
    "Call last card before or with the play that takes you from two cards to one, or draw two.",
    "Call last card.",
)
POWERS = Phrase(
    "A queen skips the next player. An ace reverses play. After a 2, the next player adds a 2 or draws the total.",
    "Queen skips, ace reverses, twos stack.",
)
RESHUFFLE = {
    True: Phrase("An empty stock is refilled from the discards, up to 20 times a round.", "Reshuffles."),
    False: Phrase("An empty stock is not refilled.", "No reshuffle."),
}
SCORINGS = {
    Scoring.PENALTY: Phrase(
        "Cards left in your hand count against you. When someone reaches {target}, the lowest score wins.",
        "Penalty scoring to {target}.",
    ),
    Scoring.WINNER: Phrase(
        "A round's winner scores all the other hands. The first to {target} wins.",
        "Winner scoring to {target}.",
    ),
    Scoring.SINGLE: Phrase("One round decides. Its winner scores all the other hands.", "One round."),
    Scoring.COUNTDOWN: Phrase(
        "Everyone starts on 8. Going out drops your number by one, and deals you that many. The first to 0 wins.",
        "Count down from 8 to 0.",
    ),
}
VALUES = Phrase(
    "An 8 is worth 50, a picture card 10, an ace 1, and the rest their number.",
    "Eight 50, pictures 10, ace 1.",
)


def in_force(wording: Wording, rules: Rules) -> list[str]:
    countdown = rules.scoring is Scoring.COUNTDOWN
    phrases = [
        NAME,
        COUNTDOWN_MATCHING if countdown else MATCHING,
        DRAW_UNTIL if rules.draw is None else DRAW_LIMIT,
        FREE_DRAW[rules.free_draw],
        *[LAST_CARD] * rules.last_card,
        *[POWERS] * rules.powers,
        RESHUFFLE[rules.reshuffle],
        SCORINGS[rules.scoring],
        *[VALUES] * (not countdown),
    ]
    limit = "up to " * (rules.draw != 1) + counted(rules.draw or 0, "card")
    fields = {"name": preset_name(rules), "seats": len(wording.names), "limit": limit, "target": rules.target}
    return [wording.say(phrase, None, **fields) for phrase in phrases]
