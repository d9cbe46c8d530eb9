"""Says why something cannot be done, and what can."""

from collections.abc import Sequence

from ce_audio.engine import (
    AddOrEnd,
    CannotAdd,
    CannotDemand,
    Card,
    DemandFirst,
    DoesNotFit,
    DrawLimitReached,
    IllegalAction,
    IllegalPlay,
    MustPlay,
    NotHeld,
    NothingToDemand,
    NothingToDraw,
    NothingToEnd,
    NothingToKeep,
    NotTheDrawnCard,
    NotWild,
    PlayOrKeep,
    Rank,
    SpecialFinish,
    View,
    WildOnWild,
)

from . import turn
from .move_phrases import WILD
from .nouns import SUIT_CODES, WILD_CARD, one_of, rank_code, rank_name
from .phrase import Phrase, _, p_, sentences
from .wording import Wording

_HEAR_HAND = _("Type H to hear your hand.")
NOT_HELD = Phrase(_("You do not hold {card}."), _("No {card}."), _HEAR_HAND, braille=_("{card} not held."))
NO_RANK = Phrase(_("You do not hold any {rank}."), _("No {rank}."), _HEAR_HAND)
DOES_NOT_FIT = Phrase(_("{Card} does not fit. {need}"))
RANK_DOES_NOT_FIT = Phrase(_("No {rank} of yours fits. {need}"), _("No {rank} fits. {need}"))
CHOICE = Phrase(_("You have a choice."), _("Choose."))
PLAY_OR_DRAW = Phrase(_("You have a choice, since you may also draw."), _("Choose, or draw."))
NO_SUCH_PLACE = Phrase(_("The turn line names no card at that place."), _("No such card."))
ASK_WHAT_FITS = _("Type P to hear what fits.")
WHICH = Phrase(_("Which {rank}: {suits}?"), _("{Suits}?"), _("Type the suit's letter."))
WHICH_CARD = Phrase(_("Which one: {cards}? Type the whole card."), _("{Cards}?"))
YOUR_WILD = Phrase(_("To play {card} and name {suit}, type {keys}."), _("Type {keys}."))
ONE_AT_A_TIME = Phrase(
    _("These rules allow one card at a time, so nothing was played."), _("One card at a time.")
)
CANNOT_FOLLOW = Phrase(_("{Card} cannot follow {before}, so nothing was played."), _("{Card} cannot follow."))
SUIT_FIRST = Phrase(_("Name a suit first: S, H, D or C."), _("Suit first."))
OR_BACK = Phrase(_("Or type back to keep the wild."), _("Or back."))
NO_SUIT_ASKED = Phrase(
    _("No wild is waiting for a suit. To hear your {suit}, type hand {suit}."), _("No wild is waiting.")
)
NO_WILD = Phrase(_("There is no wild to take back."), _("Nothing to take back."))
WILD_IS_DOWN = Phrase(
    _("That wild is already played. Name a suit: S, H, D or C."), _("Already played. Suit?")
)
ROUND_IS_OVER = Phrase(_("The round is over."), _("Round over."))
MATCH_IS_OVER = Phrase(_("The match is over."), _("Match over."))
ROUND_GOES_ON = Phrase(
    _("This round is not over yet."), _("Round not over."), _("Type new to start another match.")
)
NOT_YOUR_TURN = Phrase(_("It is not your turn."), _("Not your turn."))
MUST_COVER = Phrase(_("You must cover your card, and you hold one that fits."), _("Cover it."))
DEMANDS_NOTHING = Phrase(_("{Card} demands no rank, so nothing was played."), _("{Card} demands nothing."))
STILL_IN = Phrase(_("You can skip to the result only once you are out of the match."), _("You are still in."))
NO_SEAT = Phrase(_("You have no hand at this table."), _("No hand."))

NOT_UNDERSTOOD = Phrase(_("Not understood. Type help for the commands."), _("Not understood."))
DID_YOU_MEAN = Phrase(_("Not understood. Did you mean {nearest}?"), _("Not understood. {Nearest}?"))
_KEYS = p_("three keys; a comma keeps a letter from being read as a word", "{rank} {suit} {named}")
OTHER_LAYOUT = Phrase(
    _("Not understood. Those letters are from another alphabet, so check the keyboard layout."),
    _("Check the keyboard layout."),
)
NO_SUCH_KEY = Phrase(_("That key does nothing. F1 gives help."), _("No such key."))
NO_SUCH_LETTER = Phrase(
    _("That key does nothing. Question mark gives help, and slash opens a typed command."), _("No such key.")
)
NOTHING_TO_LEAVE = Phrase(_("Nothing to go back from."), _("Nothing open."))
NOT_HEARD = Phrase(_("Not understood. Please say it again."), _("Not understood."))
TOO_LONG = Phrase(_("That is too long for a command, so nothing was done."), _("Too long."))
PASTE_IGNORED = Phrase(_("That was pasted, so nothing was done."), _("Paste ignored."))
PASTE_WAITS = Phrase(_("Pasted: {text}. Enter uses it, and Escape clears it."), _("Pasted: {text}."))
NOT_HERE = Phrase(_("That cannot be done here."))
NO_SUCH_CHOICE = Phrase(_("That is not among the choices now."))
NO_QUESTION = Phrase(_("There is no question to answer."), _("No question."))
CARD_OR_QUIT = Phrase(_("Type Q again to play {card}, or X to quit."), _("Q again for {card}, X to quit."))
TO_QUIT = Phrase(_("To quit, type X."), _("X quits."))
CARD_OR_COMMAND = Phrase(_("Play {card}? Yes or no."))
NO_RANK_FITS = Phrase(_("That card cannot be played now."))
OWN_LETTER = Phrase(_("For the command {command}, type {letter}."))
CUES_ARE_OFF = Phrase(
    _("Cues are silent: they need cues on, a cue volume, and an output other than text."), _("Cues are off.")
)

_PLAY_OR_KEEP = Phrase(_("Play the card that you drew, or type keep."), _("Play it, or keep."))
_REASONS: dict[type[IllegalAction], Phrase] = {
    NotHeld: NOT_HELD,
    DoesNotFit: DOES_NOT_FIT,
    NotWild: Phrase(_("{Card} is not wild, so it names no suit. Play it alone."), _("{Card} is not wild.")),
    NotTheDrawnCard: _PLAY_OR_KEEP,
    PlayOrKeep: _PLAY_OR_KEEP,
    CannotAdd: Phrase(
        _("{Card} cannot be added to this play. Type done to end it."), _("{Card} cannot follow.")
    ),
    AddOrEnd: Phrase(_("Add a card, or type done."), _("Add, or done.")),
    WildOnWild: Phrase(_("A wild does not fit on a wild. {need}"), _("No wild on a wild.")),
    SpecialFinish: Phrase(
        _("{Card} has an effect, so it cannot be your last card."), _("No special finish.")
    ),
    DemandFirst: Phrase(_("Demand a rank first, or type none."), _("Rank first.")),
    NothingToDemand: Phrase(_("No card is waiting for a demand."), _("Nothing to demand.")),
    CannotDemand: Phrase(_("Only a rank with no effect can be demanded: {ranks}."), _("Only {ranks}.")),
    NothingToKeep: Phrase(_("No drawn card is waiting to be kept."), _("Nothing to keep.")),
    NothingToEnd: Phrase(
        _("No play of several cards is open."), p_("for the command done", "Nothing to end.")
    ),
    MustPlay: Phrase(
        _("You cannot draw while a card fits."), _("A card fits."), _("These rules have no free draw.")
    ),
    DrawLimitReached: Phrase(
        _("You have drawn all that one turn allows, and must play."), _("No more draws.")
    ),
    NothingToDraw: Phrase(_("Nothing is left to draw, and a card fits."), _("Nothing to draw.")),
}


def illegal(wording: Wording, view: View, error: IllegalAction) -> str:
    reason = _REASONS.get(type(error), NOT_YOUR_TURN)
    if isinstance(error, MustPlay):
        reason = MUST_COVER if view.must_cover else reason
        return must_play(wording, view, reason)
    if not isinstance(error, IllegalPlay):
        return wording.say(reason, ranks=one_of(map(wording.rank, view.rules.book.demandable)))
    text = wording.say(reason, card=wording.cards([error.card], view), need=turn.need(wording, view))
    return (
        sentences(text, _meant_as_naming(wording, view, error.card)) if isinstance(error, NotHeld) else text
    )


def _meant_as_naming(wording: Wording, view: View, typed: Card) -> str:
    """`8h` is often meant as an 8 that names hearts."""
    wild = next((card for card in view.playable if card.rank == typed.rank and view.is_wild(card)), None)
    if wild is None:
        return ""
    keys = _KEYS(rank=rank_code(wild.rank), suit=SUIT_CODES[wild.suit](), named=SUIT_CODES[typed.suit]())
    return wording.say(YOUR_WILD, card=wording.card(wild, True), suit=wording.suit(typed.suit), keys=keys)


def must_play(wording: Wording, view: View, reason: Phrase) -> str:
    # With several people, the cards stay private until they are asked for.
    way_on = turn.playable(wording, view) if wording.you == view.seat else ASK_WHAT_FITS()
    return sentences(wording.say(reason), way_on)


def _rank(view: View, rank: Rank | None) -> str:
    """None stands for any wild."""
    wilds = {card for card in view.pack if view.is_wild(card)}
    if rank is None and {card.rank for card in wilds} != {view.wild}:
        return WILD()
    rank = rank or view.wild
    all_wild = {card in wilds for card in view.pack if card.rank == rank} == {True}
    return WILD_CARD(card=rank_name(rank)) if all_wild else rank_name(rank)


def no_such_rank(wording: Wording, view: View, rank: Rank | None, *, held: bool) -> str:
    if view.may_demand:
        return wording.say(_REASONS[DemandFirst])
    if held and (view.may_keep or view.open_play):
        return wording.say(_REASONS[PlayOrKeep if view.may_keep else AddOrEnd])
    phrase = RANK_DOES_NOT_FIT if held else NO_RANK
    return wording.say(phrase, rank=_rank(view, rank), need=turn.need(wording, view))


def which_suit(wording: Wording, view: View, cards: Sequence[Card]) -> str:
    suits = one_of(wording.suit(card.suit) for card in cards)
    return wording.say(WHICH, rank=_rank(view, cards[0].rank), suits=suits)


def which_card(wording: Wording, cards: Sequence[Card]) -> str:
    return wording.say(WHICH_CARD, cards=one_of(map(wording.card, cards)))
