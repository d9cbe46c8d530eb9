"""Answers a player's questions about the table."""

from collections.abc import Sequence

from ce_audio.engine import EffectKind, Phase, Rank, Scoring, Suit, View

from . import hand, turn
from .move_phrases import WILD
from .nouns import one_of, rank_name
from .phrase import Personal, Phrase, _, sentences
from .results import out_line, score_line
from .wording import Wording

TOP = Phrase(_("The top card is {card}."), _("{Card}."), braille=_("Top {card}."))
NEXT = {
    True: Personal(
        Phrase(_("Play goes clockwise, and you are next."), _("Then you.")),
        Phrase(_("Play goes clockwise, and {name} is next."), _("Then {name}.")),
    ),
    False: Personal(
        Phrase(_("Play goes anticlockwise, and you are next."), _("Then you.")),
        Phrase(_("Play goes anticlockwise, and {name} is next."), _("Then {name}.")),
    ),
}
OWN_COUNT = Personal(
    Phrase(_("You have {cards}.")),
    Phrase(_("{name} has {cards}.")),
)
STOCK = Phrase(_("The stock has {cards}."), _("Stock {cards}."))
GOALS = {
    Scoring.PENALTY: Phrase(_("The match ends at {target}, and the lowest score wins."), _("To {target}.")),
    Scoring.WINNER: Phrase(_("The first to {target} wins."), _("To {target}.")),
    Scoring.SINGLE: Phrase(_("One round decides the match."), _("One round.")),
    Scoring.KNOCKOUT: Phrase(_("Past {target} points you are out.")),
    Scoring.PLACES: Phrase(_("The first out wins, and the rest play on for places."), _("For places.")),
    Scoring.COUNTDOWN: Phrase(
        _("The first to reach 0 wins."), _("To 0."), _("Each player's number is their wild rank.")
    ),
}
GONE = Phrase(_("Played since the last shuffle: {cards}."), _("{Cards} gone."))
NO_SUIT_GONE = Phrase(_("No {suit} played since the last shuffle."), _("No {suit} gone."))
NO_RANK_GONE = Phrase(_("No {rank} played since the last shuffle."), _("No {rank} gone."))
GAP = Personal(
    Phrase(_("You could not match {suits}.")),
    Phrase(_("{name} could not match {suits}."), _("{name} lacks {suits}.")),
)


def top(wording: Wording, view: View) -> str:
    parts = [wording.say(TOP, card=wording.card(view.top, view.is_wild(view.top)))]
    if view.phase is Phase.PLAY and not view.may_demand:
        parts.append(turn.need(wording, view))
    if view.phase in (Phase.PLAY, Phase.NAME_SUIT):
        parts.append(wording.about(view.turn, turn.WHOSE_TURN))
        reverses = any(effect.kind is EffectKind.REVERSE for effect in view.rules.special_cards())
        if reverses and len(view.order) > 2:
            parts.append(wording.about(view.order[1], NEXT[view.clockwise]))
    return sentences(*parts)


def counts(wording: Wording, view: View) -> str:
    own = view.counts[view.seat]
    return sentences(
        turn.counts_line(wording, turn.others(view)),
        wording.about(view.seat, OWN_COUNT, cards=wording.amount(own)),
        wording.say(STOCK, cards=wording.amount(view.stock)),
    )


def scores(wording: Wording, view: View) -> str:
    goal = wording.say(GOALS[view.rules.scoring], target=view.rules.target)
    return sentences(score_line(wording, view), out_line(wording, view), goal)


def wilds_gone(wording: Wording, view: View) -> str:
    cards = sorted((card for card in view.discards if view.is_wild(card)), key=lambda card: card.suit)
    if cards:
        return hand.CARDS(cards=wording.cards(cards, view))
    return wording.say(NO_RANK_GONE, rank=rank_name(view.wild) if view.wild else WILD())


def rank_gone(wording: Wording, view: View, rank: Rank) -> str:
    cards = sorted(card for card in view.discards if card.rank == rank)
    return (
        hand.CARDS(cards=wording.cards(cards, view))
        if cards
        else wording.say(NO_RANK_GONE, rank=rank_name(rank))
    )


def gone(wording: Wording, view: View, suit: Suit | None, gaps: Sequence[frozenset[Suit]]) -> list[str]:
    """The discards, or one suit of them, and then the suits that each opponent failed to match."""
    cards = sorted((card for card in view.discards if suit in (None, card.suit)), key=lambda card: card[::-1])
    told = hand.by_suit(wording, cards)
    if suit is None:
        lines = [sentences(wording.say(GONE, cards=wording.amount(len(cards))), *told)]
    else:
        lines = [sentences(*told) or wording.say(NO_SUIT_GONE, suit=wording.suit(suit))]
    # Where a drawn card can be kept, a gap would tell a pass from a keep.
    for seat, _count in [] if view.rules.hides_draws else turn.others(view):
        if lacking := [wording.suit(gap) for gap in sorted(gaps[seat]) if suit in (None, gap)]:
            lines.append(wording.about(seat, GAP, suits=one_of(lacking)))
    return lines
