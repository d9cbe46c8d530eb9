"""Tells where things stand: the turn line, the hand and the answers to a player's questions."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from ce_audio.engine import Card, Dealt, Draw, Drew, Phase, Played, Rank, Scoring, Suit, View

from .message import Cue, Message
from .results import score_line
from .wording import Phrase, Wording, capital, counted, listed, rank_name, suit_name

FEW_CARDS = 2

TURN = Phrase("{whose} turn. {need}", "{whose} turn: {short}.")
MATCH = Phrase("Match {suits}.")
ANSWER = Phrase("Play a 2 or draw {penalty}.")
CAN_PLAY = Phrase("{who} can play {cards}.", "{cards!c}.", braille="Play {cards}.")
STUCK = Phrase("Nothing fits: draw.", "Draw.", "+Type D or press Space.")
MAY_DRAW = Phrase("", full="You may draw instead.")
TWO_LEFT = Phrase(
    "Last card must be called.", "Call last.", "+Type last before your play, or after the card."
)
COUNTS = Phrase("Cards: {counts}.")
FEW_LEFT = Phrase("{who} {count} left.")
ASK_PRIVATELY = Phrase("", full="Type P for your playable cards, or H for your hand.")
NAME_SUIT = Phrase("Name a suit: S, H, D or C.", "Suit?", "+The next player must match it.", "Suit: S H D C?")
HOLDING = Phrase("You hold {suits}.", "{suits}.")
HAND = Phrase("{whose} hand, {count}.", "{count}.")
JUST_DRAWN = Phrase("Last drawn: {cards}.")
NONE_OF_SUIT = Phrase("{who} [have|has] no {suit}.", "No {suit}.")
FITS = Phrase("{card!c}, playable.", "{card!c}, yes.", "+Enter plays it.", "{card} fits")
DOES_NOT_FIT = Phrase("{card!c}, does not fit.", "{card!c}, no.", braille="{card} no")
TOP = Phrase("The top card is {card}.", "{card!c}.", braille="Top {card}.")
NEXT = Phrase("Play goes {way}, and {whom} [are|is] next.", "Then {whom}.")
WHOSE_TURN = Phrase("{whose} turn.")
STOCK = Phrase("{who} [have|has] {own}. Stock {stock}.", "{who} {own}. Stock {stock}.")
GOALS = {
    Scoring.PENALTY: Phrase("The match ends at {target}, and the lowest score wins.", "To {target}."),
    Scoring.WINNER: Phrase("The first to {target} wins.", "To {target}."),
    Scoring.SINGLE: Phrase("One round decides the match.", "One round."),
    Scoring.COUNTDOWN: Phrase(
        "The first to reach 0 wins.", "To 0.", "+Each player's number is their wild rank."
    ),
}
NEXT_ROUND = Phrase("Press Enter for round {number}.", "Enter deals.", "+Or type next.")
SAY_NEXT = Phrase("Say next, or press Enter, for round {number}.", "Say next.")
SAY_NEW = Phrase("Say new match, or quit.", "New or quit?")
MATCH_OVER = Phrase("Type new for another match, or quit.", "New or quit?")
GONE = Phrase("Played since the last shuffle: {count}.", "{count} gone.")
NONE_GONE = Phrase("No {kind} played since the last shuffle.", "No {kind} gone.")
GAP = Phrase("{who} could not match {suits}.", "{who} lack[s] {suits}.")


def direction(clockwise: bool) -> str:
    return "clockwise" if clockwise else "anticlockwise"


def _fitting(wording: Wording, view: View) -> str:
    """As in `clubs or 7`. The player's own wild rank goes without saying."""
    suit = suit_name(view.suit)
    return suit if view.top.rank == view.wild else f"{suit} or {wording.rank(view.top.rank)}"


def need(wording: Wording, view: View) -> str:
    """What a card must do to be played."""
    if view.penalty:
        return wording.say(ANSWER, penalty=view.penalty)
    return wording.say(MATCH, suits=_fitting(wording, view))


def _others(view: View) -> list[tuple[int, int]]:
    seats = len(view.counts)
    return [(seat % seats, view.counts[seat % seats]) for seat in range(view.seat + 1, view.seat + seats)]


def _briefly(wording: Wording, view: View) -> str:
    """The playable cards, each by the fewest words that pick it out."""
    ordinary = [card for card in wording.arranged(view.playable, view.wild) if card.rank != view.wild]
    words = [rank_name(card.rank) if card.suit == view.suit else wording.card(card) for card in ordinary]
    if wilds := len(view.playable) - len(ordinary):
        words.append("wild" if wilds == 1 else "wilds")
    return ", ".join(words) or "draw"


def playable(wording: Wording, view: View) -> str:
    if not view.playable:
        return wording.say(STUCK)
    return wording.say(
        CAN_PLAY, view.seat, cards=wording.cards(wording.arranged(view.playable, view.wild), view.wild)
    )


def turn_line(wording: Wording, view: View) -> Message:
    """With several people at the keyboard, this holds only what everyone can see."""
    alone, terse = wording.you == view.seat, wording.verbosity == "terse"
    short = f"2 or draw {view.penalty}" if view.penalty else _fitting(wording, view)
    if alone and terse:
        heading = f"Penalty {view.penalty}" if view.penalty else capital(suit_name(view.suit))
        parts = [f"{heading}: {_briefly(wording, view)}."]
    else:
        parts = [wording.say(TURN, view.seat, need=need(wording, view), short=short)]
        parts.append(playable(wording, view) if alone else wording.say(ASK_PRIVATELY))
    if alone and view.playable and Draw() in view.legal_actions:
        parts.append(wording.say(MAY_DRAW))
    if view.call_needed and (view.playable or not alone):
        parts.append(wording.say(TWO_LEFT))
    others = [(seat, count) for seat, count in _others(view) if not terse or count <= FEW_CARDS]
    if terse:
        parts += [wording.say(FEW_LEFT, seat, count=count) for seat, count in others]
    else:
        # A braille display rests on the last line, so there the cards to play come last.
        place = 0 if wording.verbosity == "braille" else len(parts)
        parts.insert(place, wording.say(COUNTS, counts=wording.by_seat(others)))
    one_card = terse and any(count == 1 for _, count in others)
    cue = Cue.PENALTY if view.penalty else Cue.ONE_CARD if one_card else Cue.TURN
    return Message(" ".join(filter(None, parts)), (cue,), stop=True)


def suit_question(wording: Wording, view: View, wild: Card | None) -> Message:
    """`wild` is the card about to be played, if it is still in the hand."""
    text = wording.say(NAME_SUIT)
    held = Counter(
        card.suit for card in sorted(view.hand, key=lambda card: card.suit) if card.rank != view.wild
    )
    if held and wording.you == view.seat:
        suits = ", ".join(counted(count, suit_name(suit)[:-1]) for suit, count in held.most_common())
        text += " " + wording.say(HOLDING, suits=suits)
    if wild and view.call_needed and wording.verbosity == "full":
        text += " Type last first, unless you have called last card."
    return Message(text, stop=True)


def between_rounds(wording: Wording, view: View, *, listening: bool) -> Message:
    next_round, over = (SAY_NEXT, SAY_NEW) if listening else (NEXT_ROUND, MATCH_OVER)
    return Message(wording.say(over if view.phase is Phase.MATCH_OVER else next_round, number=view.round + 1))


def _by_suit(wording: Wording, cards: Sequence[Card]) -> list[str]:
    if wording.verbosity == "braille":
        return [f"{wording.cards(cards)}."] if cards else []
    return [
        f"{capital(suit_name(suit))}: {', '.join(rank_name(card.rank) for card in group)}."
        for suit, group in groupby(cards, key=lambda card: card.suit)
    ]


def _just_drawn(view: View) -> tuple[Card, ...]:
    own = (
        event
        for event in reversed(view.history)
        if isinstance(event, Dealt | Drew | Played) and event.seat == view.seat
    )
    latest = next(own)
    return view.hand[len(view.hand) - latest.count :] if isinstance(latest, Drew) else ()


def hand(wording: Wording, view: View, suit: Suit | None = None) -> str:
    cards = [card for card in wording.arranged(view.hand, view.wild) if suit in (None, card.suit)]
    if suit is not None and not cards:
        return wording.say(NONE_OF_SUIT, view.seat, suit=suit_name(suit))
    ordinary = [card for card in cards if card.rank != view.wild]
    parts = [wording.say(HAND, view.seat, count=counted(len(cards), "card"))] if suit is None else []
    if wording.order == "suit" or suit is not None:
        parts += _by_suit(wording, ordinary)
    elif ordinary:
        parts.append(f"{capital(wording.cards(ordinary))}.")
    if wilds := cards[len(ordinary) :]:
        parts.append(f"Wild: {wording.cards(wilds)}.")
    # With several people, a drawn card was not named when it was drawn.
    if wording.you is None and suit is None and (drawn := _just_drawn(view)):
        parts.append(wording.say(JUST_DRAWN, cards=wording.cards(drawn, view.wild)))
    return " ".join(parts)


def browsed(wording: Wording, view: View, card: Card, *, choosing: bool) -> str:
    """Whether it fits is told only while the player is `choosing` a card."""
    name = wording.card(card, view.wild)
    if not choosing:
        return f"{capital(name)}."
    return wording.say(FITS if card in view.playable else DOES_NOT_FIT, card=name)


def top(wording: Wording, view: View) -> str:
    parts = [wording.say(TOP, card=wording.card(view.top, view.wild))]
    if view.phase is Phase.PLAY:
        parts.append(need(wording, view))
    if view.phase in (Phase.PLAY, Phase.NAME_SUIT):
        parts.append(wording.say(WHOSE_TURN, view.turn))
        if view.rules.powers and len(view.counts) > 2:
            following = (view.turn + (1 if view.clockwise else -1)) % len(view.counts)
            parts.append(wording.say(NEXT, following, way=direction(view.clockwise)))
    return " ".join(parts)


def counts(wording: Wording, view: View) -> str:
    others = wording.say(COUNTS, counts=wording.by_seat(_others(view)))
    return f"{others} {wording.say(STOCK, view.seat, own=len(view.hand), stock=view.stock)}"


def scores(wording: Wording, view: View) -> str:
    return f"{score_line(wording, view.scores)} {wording.say(GOALS[view.rules.scoring], target=view.rules.target)}"


def gone(
    wording: Wording, view: View, kind: Suit | Rank | None, gaps: Sequence[frozenset[Suit]]
) -> list[str]:
    """The discards, or one suit or rank of them, and then the suits that each opponent failed to match."""
    cards = sorted(view.discards, key=lambda card: (card.suit, card.rank))
    if isinstance(kind, Rank):
        cards = [card for card in cards if card.rank == kind]
        found = f"{capital(wording.cards(cards, view.wild))}."
        return [found if cards else wording.say(NONE_GONE, kind=rank_name(kind))]
    if kind is None:
        told = [wording.say(GONE, count=counted(len(cards), "card")), *_by_suit(wording, cards)]
    else:
        told = _by_suit(wording, [card for card in cards if card.suit == kind])
    lines = [" ".join(told) if told or kind is None else wording.say(NONE_GONE, kind=suit_name(kind))]
    for seat, _ in _others(view):
        if suits := [suit_name(suit) for suit in sorted(gaps[seat]) if kind in (None, suit)]:
            lines.append(wording.say(GAP, seat, suits=listed(suits, "or")))
    return lines
