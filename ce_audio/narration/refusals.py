"""Says why something cannot be done, and what can."""

from collections.abc import Sequence

from ce_audio.commands.parse import NotUnderstood
from ce_audio.engine import (
    Card,
    DoesNotFit,
    DrawLimitReached,
    IllegalAction,
    MustPlay,
    NotHeld,
    NothingToDraw,
    NotWild,
    Rank,
    View,
)
from ce_audio.options.settings import SETTINGS, Settings

from . import position
from .wording import Phrase, Wording, listed, rank_name, suit_name

NOT_HELD = Phrase("You do not hold {card}.", "No {card}.", "+Type H to hear your hand.", "{card} not held.")
NO_RANK = Phrase("You do not hold any {rank}.", "No {rank}.", "+Type H to hear your hand.")
DOES_NOT_FIT = Phrase("{card!c} does not fit. {need}")
RANK_DOES_NOT_FIT = Phrase("No {rank} of yours fits. {need}", "No {rank} fits. {need}")
NOT_WILD = Phrase("{card!c} is not wild, so it names no suit. Play it alone.", "{card!c} is not wild.")
MUST_PLAY = Phrase("You cannot draw while a card fits.", "A card fits.", "+These rules have no free draw.")
DRAW_LIMIT = Phrase("You have drawn all that one turn allows, and must play.", "No more draws.")
NOTHING_TO_DRAW = Phrase("Nothing is left to draw, and a card fits.", "Nothing to draw.")
STRAY_SPACE = Phrase("A card fits, so Space does not draw. Type D to draw anyway.", "A card fits. D draws.")
WHICH = Phrase("Which {rank}: {suits}?", "{suits!c}?", "+Type the suit's letter.")
NOT_UNDERSTOOD = Phrase("Not understood. Type help for the commands.", "Not understood.")
DID_YOU_MEAN = Phrase("Not understood. Did you mean {nearest}?", "Not understood. {nearest!c}?")
NO_SUCH_KEY = Phrase(
    "That key does nothing. Question mark gives help, and slash opens a typed command.", "No such key."
)
NO_TUTORIAL_HERE = Phrase("For the tutorial, quit and start the game with the word tutorial after it.")
YOUR_WILD = Phrase("To play {card} and name {suit}, type {keys}.", "Type {keys}.")
NOT_HEARD = Phrase("Not understood. Please say it again.", "Not understood.")
TOO_LONG = Phrase("That is too long for a command, so nothing was done.", "Too long.")
SUIT_FIRST = Phrase("Name a suit first: S, H, D or C.", "Suit first.")
OR_BACK = Phrase("Or type back to keep the wild.", "Or back.")
NO_SUIT_ASKED = Phrase(
    "No wild is waiting for a suit. To hear your {suit}, type hand {suit}.", "No wild is waiting."
)
NO_WILD = Phrase("There is no wild to take back.", "Nothing to take back.")
WILD_IS_DOWN = Phrase("That wild is already played. Name a suit: S, H, D or C.", "Already played. Suit?")
ROUND_IS_OVER = Phrase("The round is over. {prompt}", "Round over. {prompt}")
MATCH_IS_OVER = Phrase("The match is over. {prompt}", "Match over. {prompt}")
ROUND_GOES_ON = Phrase("This round is not over yet.", "Round not over.", "+Type new to start another match.")
NO_QUESTION = Phrase("There is no question to answer.", "No question.")
QUEEN_OR_QUIT = Phrase(
    "Did you mean queen or quit? Type Q again to play a queen, or X to quit.", "Q again for queen, X to quit."
)
CUES_ARE_OFF = Phrase(
    "Cues are silent: they need cues on, a cue volume, and an output other than text.", "Cues are off."
)
TAKES = Phrase("{command!c} takes {choices}.")


def not_understood(command: NotUnderstood, settings: Settings) -> str:
    wording, words = Wording(settings.verbosity, ()), command.words
    if settings.input == "keys" and len("".join(words)) < 2:
        return wording.say(NO_SUCH_KEY)
    if words[:1] == ("tutorial",):
        return wording.say(NO_TUTORIAL_HERE)
    nearest = command.nearest
    choosers = [
        name for name in ("verbosity", "level", "rules") if " ".join(words) in SETTINGS[name].kind.words
    ]
    if choosers or (words and words[0] in SETTINGS and nearest != words[0]):
        nearest = " ".join(["set", *choosers, *words[:2]])
    return wording.say(DID_YOU_MEAN if nearest else NOT_UNDERSTOOD, nearest=nearest)


def illegal(wording: Wording, view: View, error: IllegalAction) -> str:
    match error:
        case NotHeld():
            text = wording.say(NOT_HELD, card=wording.card(error.card, view.wild))
            wild = next((card for card in view.playable if card.rank == error.card.rank == view.wild), None)
            if wild is None:
                return text
            # `8h` is often meant as an 8 that names hearts.
            keys = f"{wild.rank.code} {wild.suit.code} {error.card.suit.code}"
            name, suit = wording.card(wild, wild.rank), suit_name(error.card.suit)
            return f"{text} {wording.say(YOUR_WILD, card=name, suit=suit, keys=keys)}"
        case DoesNotFit():
            card = wording.card(error.card, view.wild)
            return wording.say(DOES_NOT_FIT, card=card, need=position.need(wording, view))
        case NotWild():
            return wording.say(NOT_WILD, card=wording.card(error.card))
        case MustPlay():
            reasons = {DrawLimitReached: DRAW_LIMIT, NothingToDraw: NOTHING_TO_DRAW}
            return must_play(wording, view, reasons.get(type(error), MUST_PLAY))
    raise error


def must_play(wording: Wording, view: View, reason: Phrase) -> str:
    # With several people, the cards stay private until they are asked for.
    way_on = position.playable(wording, view) if wording.you == view.seat else "Type P to hear what fits."
    return f"{wording.say(reason)} {way_on}"


def no_such_rank(wording: Wording, view: View, rank: Rank) -> str:
    held = any(card.rank == rank for card in view.hand)
    name = "wild " * (rank == view.wild) + rank_name(rank)
    return wording.say(RANK_DOES_NOT_FIT if held else NO_RANK, rank=name, need=position.need(wording, view))


def which(wording: Wording, cards: Sequence[Card], wild: Rank) -> str:
    name = "wild " * (cards[0].rank == wild) + rank_name(cards[0].rank)
    return wording.say(WHICH, rank=name, suits=listed((suit_name(card.suit) for card in cards), "or"))
