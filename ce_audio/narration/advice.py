"""Tells hints and their reasons, the coach's remarks, and the missteps of a round.

All of it speaks of cards in the hand, so it is as private as the hand is.
"""

from typing import assert_never

from ce_audio.bots import reasons
from ce_audio.bots.advice import Comparison, Explanation, Hint, Misstep, Verdict
from ce_audio.engine import Action, CardGroup, Demand, Done, Keep, NameSuit, Play

from .nouns import cards_counted, group_name, points_counted
from .phrase import Phrase, _, n_, p_, sentences
from .wording import Wording

DRAW = Phrase(p_("hint", "Draw."))
KEEP = Phrase(_("Keep the card that you drew."), p_("hint", "Keep it."))
DONE = Phrase(_("End your play here."), p_("hint", "Stop here."))
NAME = Phrase(_("Name {suit}."), p_("hint", "{Suit}."))
PLAY = Phrase(_("Play {card}."), p_("hint", "{Card}."), braille=_("Play {card}."))
PLAY_WILD = Phrase(
    _("Play {card} and name {suit}."), _("{Card}, name {suit}."), braille=_("Play {card}, {suit}.")
)
DEMAND = Phrase(p_("hint", "Demand {rank}."))
NO_DEMAND = Phrase(p_("hint", "Demand nothing."))
THEN = Phrase(_("Then play {cards}."), _("Then {cards}."))
CALL = Phrase(p_("hint", "Call last card."), p_("hint", "Call last."))

NOTHING_FITS = Phrase(p_("hint", "Nothing fits."))
NO_ANSWER = Phrase(_("You have no card that answers the penalty."), p_("hint", "No answer."))
GOES_OUT = Phrase(_("It empties your hand."), p_("hint", "Goes out."))
ONLY_CARD = Phrase(_("It is the only card that fits."), _("Only fit."))
SHEDS_WILD = Phrase(
    n_("{name} has only {count} card.", "{name} has only {count} cards."),
    more=_("A wild left in your hand counts against you."),
)
SHEDS_MORE = Phrase(
    n_("That gets rid of {count} card.", "That gets rid of {count} cards."),
    n_("Sheds {count} card.", "Sheds {count} cards."),
)
KEEPS_FINISHER = Phrase(
    _("It leaves you a card to go out on."),
    _("Keeps a way out."),
    _("Your last card may not be a special one."),
)
SKIPS = Phrase(_("{name} will miss a turn."), p_("hint", "Skips {name}."))
PASSES_SKIP = Phrase(_("{name} must then answer or miss a turn."), SKIPS.terse)
ALL_DRAW = Phrase(_("The others draw {cards}."))
HOLDS_DEMANDED = Phrase(_("You hold {rank} for your next turn."))
PENALISES = Phrase(
    n_("{name} must then answer or draw {count} card.", "{name} must then answer or draw {count} cards."),
    p_("hint", "Penalty for {name}."),
)
CANCELS = Phrase(
    n_("It saves you from drawing {count} card.", "It saves you from drawing {count} cards."),
    _("Cancels the penalty."),
)
HITS_GAP = Phrase(
    p_("hint", "{name} has no {suit}."),
    p_("hint", "{name} lacks {suit}."),
    _("A player who cannot match has to draw."),
)
KEEPS_WILD = Phrase(
    _("It saves your wild."), _("Saves the wild."), _("A wild will fit later, when nothing else does.")
)
KEEPS_JOKER = Phrase(
    _("It saves your joker."), _("Saves the joker."), _("A joker will fit later, when nothing else does.")
)
SHEDS_POINTS = Phrase(
    n_("It sheds {count} point.", "It sheds {count} points."),
    n_("Sheds {count} point.", "Sheds {count} points."),
    _("Cards left in your hand count against you."),
)
HOLDS_MORE = Phrase(
    n_(
        "It leaves you {count} card in {suit} to follow with.",
        "It leaves you {count} cards in {suit} to follow with.",
    ),
    n_("Leaves {count} card in {suit}.", "Leaves {count} cards in {suit}."),
    _("You can play again if the suit stays."),
)
ONLY_WILDS = Phrase(_("The rest of your hand is wild."), _("The rest is wild."))
COVERS_SUITS = Phrase(
    n_("It leaves you cards in {count} suit.", "It leaves you cards in {count} suits."),
    n_("Keeps {count} suit.", "Keeps {count} suits."),
    _("The more suits you hold, the less often you draw."),
)
FEW_FOLLOW = Phrase(
    n_("Wilds apart, {count} card can follow it.", "Wilds apart, {count} cards can follow it."),
    n_("{count} card can follow.", "{count} cards can follow."),
    _("The rest are yours or have been played."),
)
NONE_FOLLOW = Phrase(_("Wilds apart, no card can follow it."), _("No match is left."))
AVOIDS_DRAW = Phrase(_("There was no need to draw."), _("No need to draw."))
CALLS_LAST = Phrase(
    n_("Forgetting the call costs {count} card.", "Forgetting the call costs {count} cards."),
    n_("Forgetting costs {count} card.", "Forgetting costs {count} cards."),
)
GAINED_POINTS = Phrase(
    _("Played out over hands that the others could hold, it gained about {points} a round."),
    _("Played out, it gains {points}."),
)
GAINED_ROUNDS = Phrase(
    _("Played out over hands that the others could hold, it won about {number} percent more of the rounds."),
    _("Played out, it wins {number} percent more."),
)

UNPLAYABLE = Phrase(_("You cannot play {card} now."), _("{Card} cannot be played."))
THE_HINT = Phrase(_("{Card} is the hint."))
BETTER = Phrase(_("{Card} may be better than the hint."), _("{Card} may be better."))
ABOUT_EQUAL = Phrase(_("{Card} is about as good as the hint."), _("{Card} is about equal."))
WORSE = Phrase(_("{Card} is a little worse than the hint."), _("{Card} is a little worse."))
CLEARLY_WORSE = Phrase(_("{Card} is clearly worse than the hint."), _("{Card} is clearly worse."))
_VERDICTS = {
    Verdict.UNPLAYABLE: UNPLAYABLE,
    Verdict.THE_HINT: THE_HINT,
    Verdict.BETTER: BETTER,
    Verdict.ABOUT_EQUAL: ABOUT_EQUAL,
    Verdict.WORSE: WORSE,
    Verdict.CLEARLY_WORSE: CLEARLY_WORSE,
}

DREW = Phrase(p_("review", "You drew."))
KEPT = Phrase(p_("review", "You kept the card that you drew."), p_("review", "You kept it."))
STOPPED = Phrase(p_("review", "You ended your play."), p_("review", "You stopped."))
NAMED = Phrase(p_("review", "You named {suit}."))
PLAYED = Phrase(p_("review", "You played {card}."))
PLAYED_WILD = Phrase(p_("review", "You played {card} and named {suit}."))
DEMANDED = Phrase(p_("review", "You demanded {rank}."))
DEMANDED_NOTHING = Phrase(p_("review", "You demanded nothing."))
BETTER_DEMAND = Phrase(_("It was better to demand {rank}."))
BETTER_NO_DEMAND = Phrase(_("It was better to demand nothing."))
BETTER_KEEP = Phrase(_("It was better to keep the card."), _("Better to keep it."))
BETTER_DONE = Phrase(_("It was better to end your play there."), _("Better to stop."))
BETTER_NAME = Phrase(_("It was better to name {suit}."), _("Better: name {suit}."))
BETTER_PLAY = Phrase(_("It was better to play {card}."), _("Better: {card}."))
BETTER_WILD = Phrase(_("It was better to play {card} and name {suit}."), _("Better: {card}, name {suit}."))
BETTER_CALL = Phrase(_("It was better to call last card."), _("Better: call last."))

WASTED_WILD = Phrase(
    _("Coach: {card} would have saved your wild."),
    _("Coach: {card} saves the wild."),
    _("Keep a wild for when nothing else fits."),
)
HELD_WILD = Phrase(
    _("Coach: {name} had 1 card, so it was time to play your wild."),
    _("Coach: shed the wild, {name} had 1 card."),
    n_(
        "Left in your hand, it counts {count} point against you.",
        "Left in your hand, it counts {count} points against you.",
    ),
)
EMPTY_SUIT = Phrase(
    _("Coach: you have no {named}. {Instead} would have been better."),
    _("Coach: no {named}. Better {instead}."),
    _("Name a suit that you can follow."),
)
KEPT_COSTLY = Phrase(
    _("Coach: {card} would have shed more points."), _("Coach: shed {card} first."), HELD_WILD.more
)
IGNORED_GAP = Phrase(
    _("Coach: {name} had no {suit}, and you could have left {suit} to match."),
    _("Coach: {name} lacked {suit}."),
    _("Type G to hear the suits that each player lacks."),
)


def hint_text(wording: Wording, hint: Hint) -> str:
    """The move first, since that is what the player asked for, and then why."""
    return sentences(_advised(wording, hint), _reason(wording, hint.reason))


def explanation_text(wording: Wording, explanation: Explanation) -> str:
    further = (_reason(wording, reason) for reason in explanation.further)
    return sentences(hint_text(wording, explanation.hint), *further)


def comparison_text(wording: Wording, comparison: Comparison) -> str:
    verdict, hint = comparison.verdict, comparison.hint
    said = wording.say(_VERDICTS[verdict], card=wording.card(comparison.card))
    if verdict is Verdict.UNPLAYABLE:
        return said
    if verdict is Verdict.THE_HINT:
        named = hint.action.suit if isinstance(hint.action, Play) else None
        naming = "" if named is None else wording.say(NAME, suit=wording.suit(named))
        return sentences(said, naming, _then(wording, hint), _reason(wording, hint.reason))
    if verdict is Verdict.ABOUT_EQUAL:
        return said
    if verdict is Verdict.BETTER:
        return sentences(said, _reason(wording, hint.reason))
    return sentences(said, hint_text(wording, hint))


def misstep_text(wording: Wording, misstep: Misstep) -> str:
    """The move made, the better move and the reason."""
    better = misstep.better
    made = _move(
        wording, misstep.action, DREW, KEPT, STOPPED, NAMED, PLAYED, PLAYED_WILD, DEMANDED, DEMANDED_NOTHING
    )
    if isinstance(better.reason, reasons.CallsLast):
        instead = wording.say(BETTER_CALL)
    else:
        phrases = DRAW, BETTER_KEEP, BETTER_DONE, BETTER_NAME, BETTER_PLAY, BETTER_WILD
        instead = _move(wording, better.action, *phrases, BETTER_DEMAND, BETTER_NO_DEMAND)
    return sentences(made, instead, _then(wording, better), _reason(wording, better.reason))


def remark_text(wording: Wording, mistake: reasons.Mistake) -> str:
    match mistake:
        case reasons.WastedWild(instead):
            return wording.say(WASTED_WILD, card=wording.card(instead))
        case reasons.HeldWild(seat, points):
            return wording.say(HELD_WILD, name=wording.name(seat), count=points)
        case reasons.EmptySuit(named, instead):
            return wording.say(EMPTY_SUIT, named=wording.suit(named), instead=wording.suit(instead))
        case reasons.KeptCostly(card, points):
            return wording.say(KEPT_COSTLY, card=wording.card(card), count=points)
        case reasons.IgnoredGap(seat, suit):
            return wording.say(IGNORED_GAP, name=wording.name(seat), suit=wording.suit(suit))
        case _:
            assert_never(mistake)


def _advised(wording: Wording, hint: Hint) -> str:
    action = hint.action
    call = wording.say(CALL) if isinstance(action, Play | Done) and action.last else ""
    move = _move(wording, action, DRAW, KEEP, DONE, NAME, PLAY, PLAY_WILD, DEMAND, NO_DEMAND)
    return sentences(call, move, _then(wording, hint))


def _move(wording: Wording, action: Action, *phrases: Phrase) -> str:
    draw, keep, done, name, play, play_wild, *demands = phrases
    match action:
        case Play(card, None):
            return wording.say(play, card=wording.card(card))
        case Play(card, suit) if suit is not None:
            return wording.say(play_wild, card=wording.card(card), suit=wording.suit(suit))
        case NameSuit(named):
            return wording.say(name, suit=wording.suit(named))
        case Demand():
            return _demand(wording, action, *demands)
        case Keep():
            return wording.say(keep)
        case Done():
            return wording.say(done)
        case _:
            return wording.say(draw)


def _then(wording: Wording, hint: Hint) -> str:
    cards = wording.say(THEN, cards=wording.cards(hint.then)) if hint.then else ""
    return sentences(cards, _demand(wording, hint.demand, DEMAND, NO_DEMAND) if hint.demand else "")


def _demand(wording: Wording, demand: Demand, some: Phrase, none: Phrase) -> str:
    return wording.say(some, rank=group_name(CardGroup(demand.rank))) if demand.rank else wording.say(none)


def _reason(wording: Wording, reason: reasons.Reason) -> str:
    match reason:
        case reasons.NothingFits(penalty):
            return wording.say(NO_ANSWER if penalty else NOTHING_FITS)
        case reasons.GoesOut():
            return wording.say(GOES_OUT)
        case reasons.OnlyCard():
            return wording.say(ONLY_CARD)
        case reasons.ShedsWild(seat, cards):
            return wording.say(SHEDS_WILD, name=wording.name(seat), count=cards)
        case reasons.ShedsMore(cards):
            return wording.say(SHEDS_MORE, count=cards)
        case reasons.KeepsFinisher():
            return wording.say(KEEPS_FINISHER)
        case reasons.Skips(seat):
            return wording.say(SKIPS, name=wording.name(seat))
        case reasons.PassesSkip(seat):
            return wording.say(PASSES_SKIP, name=wording.name(seat))
        case reasons.AllDraw(cards):
            return wording.say(ALL_DRAW, cards=cards_counted(cards))
        case reasons.HoldsDemanded(rank):
            return wording.say(HOLDS_DEMANDED, rank=group_name(CardGroup(rank)))
        case reasons.Penalises(seat, cards):
            return wording.say(PENALISES, name=wording.name(seat), count=cards)
        case reasons.Cancels(cards):
            return wording.say(CANCELS, count=cards)
        case reasons.HitsGap(seat, suit):
            return wording.say(HITS_GAP, name=wording.name(seat), suit=wording.suit(suit))
        case reasons.KeepsWild():
            return wording.say(KEEPS_WILD)
        case reasons.KeepsJoker():
            return wording.say(KEEPS_JOKER)
        case reasons.ShedsPoints(points):
            return wording.say(SHEDS_POINTS, count=points)
        case reasons.HoldsMore(suit, cards):
            return wording.say(HOLDS_MORE, count=cards, suit=wording.suit(suit))
        case reasons.OnlyWildsLeft():
            return wording.say(ONLY_WILDS)
        case reasons.CoversSuits(suits):
            return wording.say(COVERS_SUITS, count=suits)
        case reasons.FewFollow(cards):
            return wording.say(FEW_FOLLOW if cards else NONE_FOLLOW, count=cards)
        case reasons.AvoidsDraw():
            return wording.say(AVOIDS_DRAW)
        case reasons.CallsLast(cards):
            return wording.say(CALLS_LAST, count=cards)
        case reasons.PlayedOut(gain, in_points):
            number = max(round(gain), 1)
            phrase = GAINED_POINTS if in_points else GAINED_ROUNDS
            return wording.say(phrase, points=points_counted(number), number=number)
        case _:
            assert_never(reason)
