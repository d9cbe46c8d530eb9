"""What can be chosen in a match, in the order that Up and Down reach it."""

from collections import Counter
from dataclasses import replace

from ce_audio.client.state import Asks, Item, command_item
from ce_audio.engine import Draw, Phase, Suit, View
from ce_audio.narration import hand, menus, turn
from ce_audio.narration.nouns import card_id, cards_counted, rank_id, suit_id
from ce_audio.narration.wording import Wording

from .viewpoint import Viewpoint


def asked_of(viewpoint: Viewpoint) -> Asks:
    view = viewpoint.latest.view
    if viewpoint.awaits_suit:
        return Asks.SUIT
    if viewpoint.own_turn and view.may_demand:
        return Asks.RANK
    if viewpoint.own_turn:
        return Asks.PLAY_OR_NOT if view.may_keep or view.open_play else Asks.MOVE
    if viewpoint.in_play:
        return Asks.NOTHING
    return Asks.NEXT_ROUND if viewpoint.phase is Phase.ROUND_OVER else Asks.REMATCH


def choices(
    viewpoint: Viewpoint, wording: Wording, asks: Asks, last: list[Item], *, replayed: bool
) -> list[Item]:
    """`last` go after the cards, so that Up reaches the last of them at once."""
    view = viewpoint.view
    cards = card_items(
        wording, view, choosing=viewpoint.own_turn and not (viewpoint.awaits_suit or view.may_demand)
    )
    due = view.call_needed and not viewpoint.intent.last
    call = [command_item(menus.CALL_LAST(), "last")] if due else []
    draw = (
        [command_item((menus.MISS if view.skips else menus.DRAW)(), "draw", move=True)]
        if Draw() in view.legal_actions
        else []
    )
    review = [command_item(menus.REVIEW(), "review"), command_item(menus.HANDS_LEFT(), "hand")]
    if viewpoint.sits_out and not replayed:
        listen = [command_item(menus.LISTEN_ON(), "next", move=True)] if asks is Asks.NEXT_ROUND else []
        return [*listen, command_item(menus.RESULT(), "result", move=bool(listen)), *last]
    match asks:
        case Asks.RANK:
            return [*_ranks(wording, view), *cards]
        case Asks.NEXT_ROUND:
            return [command_item(menus.NEXT_ROUND(), "next", move=True), *review, *cards, *last]
        case Asks.REMATCH:
            whole = command_item(menus.REVIEW_MATCH(), "review match")
            return [command_item(menus.REMATCH(), "new"), *review, whole, *cards, *last]
        case Asks.SUIT:
            return [*call, *_suits(wording, view), *cards]
        case Asks.PLAY_OR_NOT:
            label, command = (menus.KEEP, "keep") if view.may_keep else (menus.DONE, "done")
            fitting, others = ([card for card in cards if card.enabled == fits] for fits in (True, False))
            return [*call, *fitting, command_item(label(), command, move=True), *others, *last]
        case Asks.MOVE:
            return [*call, *cards, *draw, *last] if view.playable else [*draw, *cards, *last]
    return [*(replace(card, enabled=False) for card in cards), *last]


def card_items(wording: Wording, view: View, *, choosing: bool) -> list[Item]:
    """Whether a card fits is told only while the player is `choosing` one."""
    items, copies = [], Counter[str]()
    named = turn.named_in_order(wording, view) if choosing else []
    for card in wording.arranged(view.hand, view):
        code, wild = card_id(card), view.is_wild(card)
        copies[code] += 1
        items.append(
            Item(
                code if copies[code] == 1 else f"{code}-{copies[code]}",
                wording.card(card, wild),
                code,
                enabled=choosing and card in view.playable,
                move=True,
                pick=named.index(card) + 1 if card in named and copies[code] == 1 else 0,
                card=card,
                wild=wild,
                description=hand.browsed(wording, view, card, choosing=choosing),
            )
        )
    return items


def _suits(wording: Wording, view: View) -> list[Item]:
    held = turn.suits_held(view)
    return [
        Item(
            suit_id(suit),
            menus.SUIT_HELD(suit=wording.suit(suit), count=held[suit]),
            suit_id(suit),
            move=True,
            suit=suit,
        )
        for suit in sorted(Suit, key=lambda suit: -held[suit])
    ]


def _ranks(wording: Wording, view: View) -> list[Item]:
    held = Counter(card.rank for card in view.hand)
    ranks = [
        command_item(
            menus.RANK_HELD(rank=wording.rank(rank), cards=cards_counted(held[rank])),
            f"demand {rank_id(rank)}",
            move=True,
        )
        for rank in sorted(turn.demandable(view), key=lambda rank: -held[rank])
    ]
    return [*ranks, command_item(menus.NO_DEMAND(), "demand none", move=True)]
