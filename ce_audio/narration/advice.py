"""Tells a hint with its reason, and the coach's remark on a mistake."""

from typing import assert_never

from ce_audio.bots import reasons
from ce_audio.bots.advice import Hint
from ce_audio.engine import Draw, NameSuit, Rank

from .wording import Phrase, Wording, counted, suit_name

DRAW = Phrase("Draw.")
NAME = Phrase("Name {suit}.", "{suit!c}.")
PLAY = Phrase("Play {card}.", "{card!c}.", braille="Play {card}.")
PLAY_WILD = Phrase("Play {card} and name {suit}.", "{card!c}, name {suit}.", braille="Play {card}, {suit}.")
CALL = Phrase("Call last card.", "Call last.", "Call last card, or you will draw 2.")

NOTHING_FITS = Phrase("Nothing fits.", full="+If the card you draw fits, it is played for you.")
NO_ANSWER = Phrase("You have no 2 to pass the penalty on.", "No 2.", "+Nothing else answers a 2.")
GOES_OUT = Phrase("It empties your hand.", "Goes out.")
ONLY_CARD = Phrase("It is the only card that fits.", "Only fit.")
SHEDS_WILD = Phrase(
    "{who} [have|has] only {cards}.",
    "{who} [have|has] {count}.",
    "+A wild left in your hand counts 50 points against you.",
)
SKIPS = Phrase("{who} will miss a turn.", "Skips {whom}.")
PENALISES = Phrase("{who} must then play a 2 or draw.", "Penalty for {whom}.")
HITS_GAP = Phrase(
    "{who} [have|has] no {suit}.", "{who} lack[s] {suit}.", "+A player who cannot match has to draw."
)
KEEPS_WILD = Phrase(
    "It saves your wild.", "Saves the wild.", "+A wild will fit later, when nothing else does."
)
SHEDS_POINTS = Phrase(
    "It sheds {points} points.", "Sheds {points}.", "+Cards left in your hand count against you."
)
HOLDS_MORE = Phrase(
    "It leaves you {cards} to follow with.", "{cards} left.", "+You can play again if the suit stays."
)
ONLY_WILDS = Phrase("The rest of your hand is wild.", "The rest is wild.")
COVERS_SUITS = Phrase(
    "It leaves you cards in {suits}.", "Keeps {suits}.", "+The more suits you hold, the less often you draw."
)
FEW_FOLLOW = Phrase(
    "Wilds apart, {cards} can follow it.", "{count} can follow.", "+The rest are yours or have been played."
)
NONE_FOLLOW = Phrase("Only a wild can follow it.", "Only wilds follow.")

WASTED_WILD = Phrase(
    "Coach: {card} would have saved your wild.",
    "Coach: {card} saves the wild.",
    "+Keep a wild for when nothing else fits.",
)
HELD_WILD = Phrase(
    "Coach: {who} had 1 card, so it was time to play your wild.",
    "Coach: shed the wild, {who} had 1.",
    "+Left in your hand, it counts {points} points against you.",
)
EMPTY_SUIT = Phrase(
    "Coach: you have no {named}. {instead!c} would have been better.",
    "Coach: no {named}. Better {instead}.",
    "+Name a suit that you can follow.",
)
KEPT_COSTLY = Phrase(
    "Coach: {card} would have shed more points.",
    "Coach: shed {card} first.",
    "+Left in your hand, it counts {points} against you.",
)
IGNORED_GAP = Phrase(
    "Coach: {who} had no {suit}, and you could have left {suit} to match.",
    "Coach: {who} lacked {suit}.",
    "+Type G to hear the suits that each player lacks.",
)


def hint_text(wording: Wording, hint: Hint) -> str:
    """The move first, since that is what the player asked for, and then why."""
    return f"{_move(wording, hint)} {_reason(wording, hint.reason)}"


def _move(wording: Wording, hint: Hint) -> str:
    action = hint.action
    if isinstance(action, Draw):
        return wording.say(DRAW)
    if isinstance(action, NameSuit):
        return wording.say(NAME, suit=suit_name(action.suit))
    card = wording.card(action.card, hint.wild)
    if action.suit is None:
        text = wording.say(PLAY, card=card)
    else:
        text = wording.say(PLAY_WILD, card=card, suit=suit_name(action.suit))
    return f"{wording.say(CALL)} {text}" if action.last else text


def _reason(wording: Wording, reason: reasons.Reason) -> str:
    match reason:
        case reasons.NothingFits(penalty):
            return wording.say(NO_ANSWER if penalty else NOTHING_FITS)
        case reasons.GoesOut():
            return wording.say(GOES_OUT)
        case reasons.OnlyCard():
            return wording.say(ONLY_CARD)
        case reasons.ShedsWild(seat, cards):
            return wording.say(SHEDS_WILD, seat, cards=counted(cards, "card"), count=cards)
        case reasons.Hinders(seat, rank):
            return wording.say(SKIPS if rank == Rank.QUEEN else PENALISES, seat)
        case reasons.HitsGap(seat, suit):
            return wording.say(HITS_GAP, seat, suit=suit_name(suit))
        case reasons.KeepsWild():
            return wording.say(KEEPS_WILD)
        case reasons.ShedsPoints(points):
            return wording.say(SHEDS_POINTS, points=points)
        case reasons.HoldsMore(suit, cards):
            return wording.say(HOLDS_MORE, cards=counted(cards, suit_name(suit)[:-1]))
        case reasons.OnlyWildsLeft():
            return wording.say(ONLY_WILDS)
        case reasons.CoversSuits(suits):
            return wording.say(COVERS_SUITS, suits=counted(suits, "suit"))
        case reasons.FewFollow(cards):
            return wording.say(
                FEW_FOLLOW if cards else NONE_FOLLOW, cards=counted(cards, "card"), count=cards
            )
        case _:
            assert_never(reason)


def remark_text(wording: Wording, mistake: reasons.Mistake) -> str:
    """This speaks of cards still in the hand, so it is as private as the hand is."""
    match mistake:
        case reasons.WastedWild(instead):
            return wording.say(WASTED_WILD, card=wording.card(instead))
        case reasons.HeldWild(seat, points):
            return wording.say(HELD_WILD, seat, points=points)
        case reasons.EmptySuit(named, instead):
            return wording.say(EMPTY_SUIT, named=suit_name(named), instead=suit_name(instead))
        case reasons.KeptCostly(card):
            return wording.say(KEPT_COSTLY, card=wording.card(card), points=card.value)
        case reasons.IgnoredGap(seat, suit):
            return wording.say(IGNORED_GAP, seat, suit=suit_name(suit))
        case _:
            assert_never(mistake)
