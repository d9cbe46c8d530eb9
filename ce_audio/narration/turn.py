"""Asks for a person's next decision: the turn line, and the questions that can take its place."""

from collections import Counter
from collections.abc import Iterable

from ce_audio.engine import Card, CardGroup, Demand, Draw, Phase, Rank, Suit, View

from .message import About, Cue, Message
from .move_phrases import WILD
from .nouns import OF_SUIT, any_of, group_name, one_of, rank_name, turns_counted
from .phrase import UNSAID, Personal, Phrase, _, joined, n_, p_, sentences
from .wording import Wording

FEW_CARDS = 2

TURN = Personal(
    Phrase(_("Your turn. {need}"), _("Your turn: {short}.")),
    Phrase(_("{name}'s turn. {need}"), _("{name}'s turn: {short}.")),
)
WHOSE_TURN = Personal(Phrase(_("Your turn.")), Phrase(_("{name}'s turn.")))
MATCH = _("Match {suits}.")
ANY_CARD = _("Play any card.")
ANY_CARD_SHORT = p_("what may be played", "any card")
ANSWER = Phrase(_("Play {answers}, or draw {cards}."))
ANSWER_SHORT = p_("what to do about a penalty", "{answers}, or draw {cards}")
TAKE = _("Draw {cards} as a penalty.")
PENALTY_SHORT = p_("what faces the player", "penalty {cards}")
ANSWER_SKIP = _("Play {answers}, or miss {turns}.")
ANSWER_SKIP_SHORT = p_("what to do about a skip", "{answers}, or miss {turns}")
MISS = Phrase(_("You must miss {turns}: type D."), more=_("Space does that too."))
SKIP_SHORT = p_("what faces the player", "{turns} to miss")
ACCEPT_SHORT = p_("what to do when no card answers a skip", "accept")
ACCEPT = _("Type D to accept it.")
DEMANDED = _("By demand, play {answers}.")
DEMAND_SHORT = p_("what faces the player", "demand for {rank}")
NAME_RANK = Phrase(
    _("Demand a rank: {ranks}. Or type none."),
    _("Rank, or none?"),
    _("Everyone must play it, and you too on your next turn."),
)
RANKS_HELD = Phrase(_("Of those, you hold {cards}."), _("You hold {cards}."))
LISTEN_ON = Phrase(
    _("Your part is over. Press Enter to listen on, or type result to skip to the end."),
    _("Enter listens on. Or type result."),
)
RESULT_AWAITED = Phrase(
    _("No more moves will be told until the match is over."), _("Waiting for the result.")
)
TERSE_TURN = p_("the suit in force, and the cards that can be played", "{Heading}: {choices}.")
WILDS = p_("several wild cards, in the fewest words", "wilds")
DRAW_SHORT = p_("what to do when nothing fits", "draw")
CAN_PLAY = Personal(
    Phrase(_("You can play {cards}."), _("{Cards}."), braille=_("Play {cards}.")),
    Phrase(_("{name} can play {cards}."), _("{Cards}."), braille=_("Play {cards}.")),
)
STUCK = Phrase(
    _("You must draw."),
    _("Draw."),
    _("Type D or press Space."),
    full=_("Nothing fits: draw."),
)
CANNOT_FINISH = Phrase(
    _("A card with an effect cannot be your last: draw."), _("No special finish. Draw."), STUCK.more
)
MAY_DRAW = Phrase(UNSAID, full=_("You may draw instead."))
CALL_DUE = Phrase(
    _("Last card must be called."), _("Call last."), _("Type last before your play, or after the card.")
)
_COUNTS = _("Cards: {counts}.")
_CARDS_AT_SEAT = p_("a player, and how many cards they hold", "{name} {number}")
FEW_LEFT = n_("{names} {count} left.", "{names} {count} left.")
"""Who is nearly out, and how many cards each of them holds."""
ASK_PRIVATELY = Phrase(UNSAID, full=_("Type P for your playable cards, or H for your hand."))
_HOW_TO_KEEP = _("Type Y to play it, or N to keep it.")
PLAY_OR_KEEP = Personal(
    Phrase(_("You drew {card}. Play it, or keep it?"), _("Drew {card}. Play or keep?"), _HOW_TO_KEEP),
    Phrase(_("{name}, play the drawn card, or keep it?"), _("{name}, play or keep?"), _HOW_TO_KEEP),
)
_HOW_TO_END = _("E ends the play too.")
ADD_OR_END = Personal(
    Phrase(_("You can add {cards}, or type done."), _("Add {cards}, or done."), _HOW_TO_END),
    Phrase(_("{name}, add a card, or type done."), _("{name}, add or done?"), _HOW_TO_END),
)
NAME_SUIT = Phrase(
    _("Name a suit: S, H, D or C."),
    _("Suit?"),
    _("The next player must match it."),
    braille=_("Suit: S H D C?"),
)
HOLDING = Phrase(_("You hold {suits}."), _("{Suits}."))
CALL_FIRST = Phrase(UNSAID, full=_("Type last first, unless you have called last card."))
NEXT_ROUND = Phrase(_("Press Enter for round {number}."), _("Enter deals."), _("Or type next."))
SAY_NEXT = Phrase(_("Say next, or press Enter, for round {number}."), _("Say next."))
SAY_NEW = Phrase(_("Say new match, or quit."), _("New or quit?"))
MATCH_OVER = Phrase(
    _("Press Enter for a rematch, or type O for the menu."), _("Enter for a rematch."), _("X quits.")
)


def others(view: View) -> list[tuple[int, int]]:
    """The other seats still in play, in turn, each with its number of cards."""
    seats = len(view.counts)
    following = (seat % seats for seat in range(view.seat + 1, view.seat + seats))
    return [(seat, view.counts[seat]) for seat in following if seat not in view.out]


def need(wording: Wording, view: View) -> str:
    """What a card must do to be played."""
    if view.penalty:
        fields = {"answers": any_of(view.answers), "cards": wording.amount(view.penalty)}
        return wording.say(ANSWER, **fields) if view.answers else TAKE(**fields)
    if view.skips:
        pattern = ANSWER_SKIP if view.answers else MISS.normal
        return pattern(answers=any_of(view.answers), turns=turns_counted(view.skips))
    if view.demand:
        return DEMANDED(answers=any_of(view.answers))
    return ANY_CARD() if view.any_card_follows else MATCH(suits=_short_need(wording, view))


def _short_need(wording: Wording, view: View) -> str:
    """As in `clubs or 7`. A rank that is wild for the player goes without saying."""
    if view.penalty:
        pattern = ANSWER_SHORT if view.answers else PENALTY_SHORT
        return pattern(answers=any_of(view.answers), cards=wording.amount(view.penalty))
    if view.skips:
        pattern = ANSWER_SKIP_SHORT if view.answers else SKIP_SHORT
        return pattern(answers=any_of(view.answers), turns=turns_counted(view.skips))
    if view.demand:
        return any_of(view.answers)
    if view.any_card_follows:
        return ANY_CARD_SHORT()
    rank = view.top.rank
    unsaid = view.top.is_joker or all(view.is_wild(Card(rank, suit)) for suit in Suit)
    return wording.suit(view.suit) if unsaid else one_of([wording.suit(view.suit), wording.rank(rank)])


def playable(wording: Wording, view: View) -> str:
    if view.skips and not view.playable and view.seat == view.turn:
        return ACCEPT()
    if not view.playable:
        barred = not view.rules.special_finish and len(view.hand) == 1 and view.is_special(view.hand[0])
        return wording.say(CANNOT_FINISH if barred else STUCK)
    return wording.about(
        view.seat, CAN_PLAY, cards=wording.cards(wording.arranged(view.playable, view), view)
    )


def named_in_order(wording: Wording, view: View) -> list[Card]:
    """The playable cards. At terse a rank alone is of the suit in force, so those come before any other suit."""
    cards = wording.arranged(view.playable, view)
    if not wording.terse or view.answers or view.any_card_follows or view.may_keep or view.open_play:
        return cards
    return sorted(cards, key=lambda card: (view.is_wild(card), view.is_wild(card) or card.suit != view.suit))


def _terse_turn(wording: Wording, view: View) -> str:
    if view.penalty:
        suit, heading = None, PENALTY_SHORT(cards=wording.amount(view.penalty))
    elif view.skips:
        suit, heading = None, SKIP_SHORT(turns=turns_counted(view.skips))
    elif view.demand:
        suit, heading = None, DEMAND_SHORT(rank=group_name(CardGroup(view.demand)))
    elif view.any_card_follows:
        suit, heading = None, ANY_CARD_SHORT()
    else:
        suit, heading = view.suit, wording.suit(view.suit)
    ordinary = [card for card in named_in_order(wording, view) if not view.is_wild(card)]
    words = [rank_name(card.rank) if card.suit == suit else wording.card(card) for card in ordinary]
    if wilds := len(view.playable) - len(ordinary):
        words.append(WILD() if wilds == 1 else WILDS())
    return TERSE_TURN(
        heading=heading, choices=joined(words) or (ACCEPT_SHORT if view.skips else DRAW_SHORT)()
    )


def counts_line(wording: Wording, counts: Iterable[tuple[int, int]]) -> str:
    return _COUNTS(counts=wording.by_seat(counts, _CARDS_AT_SEAT))


def _counts(wording: Wording, view: View) -> tuple[str, bool]:
    """The opponents' counts as far as they are wanted, and whether they are all that warns of a last card."""
    usual = "low" if wording.terse or wording.braille else "always"
    wanted = usual if wording.counts == "auto" else wording.counts
    few = 1 if (wording.verbosity, wording.counts) == ("swift", "auto") else FEW_CARDS
    told = [pair for pair in others(view) if wanted == "always" or (wanted == "low" and pair[1] <= few)]
    if told and wanted == "always":
        text = counts_line(wording, told)
    else:
        holding = {count: [wording.name(seat) for seat, n in told if n == count] for _, count in told}
        text = sentences(*(FEW_LEFT(names=joined(names), count=count) for count, names in holding.items()))
    return text, wording.terse and any(count == 1 for _, count in told)


def turn_line(wording: Wording, view: View) -> Message:
    """With several people at the keyboard, this holds only what everyone can see."""
    alone = wording.you == view.seat
    call = wording.say(CALL_DUE) if view.call_needed and (view.playable or not alone) else ""
    if view.may_demand:
        return _rank_question(wording, view)
    if view.may_keep or view.open_play:
        cards = wording.cards(wording.arranged(view.playable, view), view)
        question = wording.about(
            view.seat, PLAY_OR_KEEP if view.may_keep else ADD_OR_END, card=cards, cards=cards
        )
        text = sentences(question, "" if alone else wording.say(ASK_PRIVATELY), call)
        return Message(text, (Cue.DRAW,) if view.may_keep and alone else (), stop=True)
    if alone and wording.terse:
        parts = [_terse_turn(wording, view)]
    elif alone and view.penalty and not (view.playable or wording.braille):
        # To name the answers that the player lacks would sound like a choice.
        parts = [wording.about(view.seat, WHOSE_TURN), TAKE(cards=wording.amount(view.penalty))]
    elif alone and view.skips and not (view.playable or wording.braille):
        parts = [wording.about(view.seat, WHOSE_TURN), wording.say(MISS, turns=turns_counted(view.skips))]
    else:
        parts = [wording.about(view.seat, TURN, need=need(wording, view), short=_short_need(wording, view))]
        # Where no card can answer a penalty, the need has already said to draw.
        if view.answers or not (view.penalty or view.skips) or (alone and wording.braille):
            parts.append(playable(wording, view) if alone else wording.say(ASK_PRIVATELY))
    if alone and view.playable and not (view.penalty or view.skips) and Draw() in view.legal_actions:
        parts.append(wording.say(MAY_DRAW))
    counts, warning = _counts(wording, view)
    cue = Cue.PENALTY if view.penalty or view.skips else Cue.ONE_CARD if warning else Cue.TURN
    return Message(sentences(*parts, call, counts), (cue,), stop=True)


def demandable(view: View) -> list[Rank]:
    return [action.rank for action in view.legal_actions if isinstance(action, Demand) and action.rank]


def _rank_question(wording: Wording, view: View) -> Message:
    ranks = demandable(view)
    question = wording.say(NAME_RANK, ranks=one_of(map(wording.rank, ranks)))
    held = sorted(card for card in view.hand if card.rank in ranks and wording.you == view.seat)
    holding = wording.say(RANKS_HELD, cards=wording.cards(held)) if held else ""
    return Message(sentences(question, holding), stop=True)


def suits_held(view: View) -> Counter[Suit]:
    cards = sorted(view.hand, key=lambda card: card.suit)
    return Counter(card.suit for card in cards if not (view.is_wild(card) or card.is_joker))


def suit_question(wording: Wording, view: View, wild: Card | None) -> Message:
    """`wild` is the card about to be played, if it is still in the hand."""
    parts = [wording.say(NAME_SUIT)]
    if (held := suits_held(view)) and wording.you == view.seat:
        parts.append(
            wording.say(HOLDING, suits=joined(OF_SUIT[suit](count=n) for suit, n in held.most_common()))
        )
    if wild and view.call_needed:
        parts.append(wording.say(CALL_FIRST))
    return Message(sentences(*parts), stop=True)


def between_rounds(wording: Wording, view: View, *, listening: bool) -> Message:
    next_round, over = (SAY_NEXT, SAY_NEW) if listening else (NEXT_ROUND, MATCH_OVER)
    phrase, event = (
        (over, About.REMATCH) if view.phase is Phase.MATCH_OVER else (next_round, About.NEXT_ROUND)
    )
    return Message(wording.say(phrase, number=view.round + 1), event=event)
