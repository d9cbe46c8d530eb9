"""Reads a hand, whole or a card at a time."""

from collections.abc import Sequence
from itertools import groupby

from ce_audio.engine import Card, Dealt, Drew, EffectKind, Played, Scoring, Suit, View

from .effects import effect_names
from .nouns import points_counted, rank_name
from .phrase import Personal, Phrase, _, joined, p_, sentences
from .wording import Wording

HAND = Personal(
    Phrase(_("Your hand, {cards}."), _("{Cards}.")), Phrase(_("{name}'s hand, {cards}."), _("{Cards}."))
)
CARDS = _("{Cards}.")
SUIT = p_("the ranks held in one suit", "{Suit}: {ranks}.")
WILDS = _("Wild: {cards}.")
JUST_DRAWN = _("Last drawn: {cards}.")
NONE_OF_SUIT = Personal(
    Phrase(_("You have no {suit}."), _("No {suit}.")), Phrase(_("{name} has no {suit}."), _("No {suit}."))
)
FITS = Phrase(_("{Card}, playable."), _("{Card}, yes."), _("Enter plays it."), braille=_("{card} fits"))
DOES_NOT_FIT = Phrase(_("{Card}, does not fit."), _("{Card}, no."), braille=_("{card} no"))
WITH_EFFECT = p_("a card and what it does", "{card}, {effect}")
EMPTY = Phrase(_("You have no cards."), _("No cards."))
NO_MORE = Phrase(_("No more."), p_("of a list", "End."))
COST = Personal(
    Phrase(_("Your hand would cost {points}."), _("{Points}.")),
    Phrase(_("{name}'s hand would cost {points}."), _("{Points}.")),
)
COSTLIEST = _("The costliest card is {card}, at {points}.")
NO_COST = Phrase(_("Cards cost no points under Countdown scoring."), _("No points in Countdown."))
ONLY_PLACES = Phrase(_("Only places count, so cards cost no points."), _("No points."))


def by_suit(wording: Wording, cards: Sequence[Card]) -> list[str]:
    """`cards` are sorted by suit."""
    if wording.braille:
        return [f"{wording.cards(cards)}."] if cards else []
    groups = [list(group) for _, group in groupby(cards, key=lambda card: card.suit)]
    return [
        CARDS(cards=wording.cards(group))
        if group[0].is_joker
        else SUIT(suit=wording.suit(group[0].suit), ranks=joined(rank_name(card.rank) for card in group))
        for group in groups
    ]


def whole(wording: Wording, view: View) -> str:
    cards = wording.arranged(view.hand, view)
    heading = wording.about(view.seat, HAND, cards=wording.amount(len(cards)))
    # With several people, a drawn card was not named when it was drawn.
    drawn = _just_drawn(view) if wording.you is None else ()
    latest = JUST_DRAWN(cards=wording.cards(drawn, view)) if drawn else ""
    return sentences(heading, *_listing(wording, view, cards, grouped=wording.order == "suit"), latest)


def of_suit(wording: Wording, view: View, suit: Suit) -> str:
    cards = [card for card in wording.arranged(view.hand, view) if card.suit == suit]
    if not cards:
        return wording.about(view.seat, NONE_OF_SUIT, suit=wording.suit(suit))
    return sentences(*_listing(wording, view, cards, grouped=True))


def _listing(wording: Wording, view: View, cards: Sequence[Card], *, grouped: bool) -> list[str]:
    ordinary = [card for card in cards if not view.is_wild(card)]
    parts = by_suit(wording, ordinary) if grouped or not ordinary else [CARDS(cards=wording.cards(ordinary))]
    if wilds := cards[len(ordinary) :]:
        parts.append(WILDS(cards=wording.cards(wilds)))
    return parts


def _just_drawn(view: View) -> tuple[Card, ...]:
    events = (event for event in reversed(view.history) if isinstance(event, Dealt | Drew | Played))
    latest = next((event for event in events if event.seat == view.seat), None)
    return view.hand[len(view.hand) - latest.count :] if isinstance(latest, Drew) else ()


def browsed(wording: Wording, view: View, card: Card, *, choosing: bool) -> str:
    """Whether it fits is told only while the player is `choosing` a card."""
    name = wording.card(card, view.is_wild(card))
    effects = [
        each for each in view.rules.effects(card) if each.kind not in (EffectKind.PLAIN, EffectKind.WILD)
    ]
    if effects and wording.verbosity in ("normal", "full"):
        name = WITH_EFFECT(card=name, effect=effect_names(effects))
    if not choosing:
        return CARDS(cards=name)
    return wording.say(FITS if card in view.playable else DOES_NOT_FIT, card=name)


def cost(wording: Wording, view: View) -> str:
    if not view.rules.scoring.has_points:
        return wording.say(NO_COST if view.rules.scoring is Scoring.COUNTDOWN else ONLY_PLACES)
    total = wording.about(view.seat, COST, points=points_counted(sum(map(view.value, view.hand))))
    if wording.verbosity != "full" or len(view.hand) < 2:
        return total
    card = max(view.hand, key=view.value)
    return sentences(total, COSTLIEST(card=wording.card(card), points=points_counted(view.value(card))))
