"""Set up a table from card codes, and make moves on it."""

from collections import Counter
from random import Random

from ce_audio.engine import (
    Card,
    Deal,
    Demand,
    Done,
    Draw,
    Keep,
    Match,
    NameSuit,
    NextRound,
    Play,
    Rules,
    Suit,
    pack_for,
)

SUITS = {suit.code: suit for suit in Suit}
card = Card.from_code


def cards(codes):
    return tuple(map(card, codes.split()))


def position(*hands, top="7c", stock="", seed=0, **rules):
    """A match with a fixed deal. A `*` in one hand gives it every card not listed, so the stock ends."""
    rules = Rules(**rules)
    listed = cards(" ".join([*hands, top, stock]).replace("*", ""))
    rest = " ".join(map(str, (Counter(pack_for(len(hands), rules)) - Counter(listed)).elements()))
    deal = Deal(tuple(cards(hand.replace("*", rest)) for hand in hands), card(top), cards(stock), rules=rules)
    return Match(rules, len(hands), steady_shuffle(seed), deal=deal)


def steady_shuffle(seed):
    """The same in every Python, since `random()` is promised never to change and `shuffle` is not."""
    rng = Random(seed)
    return lambda pile: pile.sort(key=lambda _: rng.random())


def action(move):
    """`draw`, `keep`, `done`, `next`, `demand 9`, a suit's letter, or a card with an optional suit and `last`."""
    first, *rest = move.upper().split()
    if first == "DEMAND":
        return Demand(card(f"{rest[0]}C").rank if rest else None)
    if first in SUITS:
        return NameSuit(SUITS[first])
    if bare := {"DRAW": Draw(), "KEEP": Keep(), "DONE": Done("LAST" in rest), "NEXT": NextRound()}.get(first):
        return bare
    return Play(card(first), SUITS.get(rest[0]) if rest else None, "LAST" in rest)


def move(match, *moves):
    """Make the moves, and return the events of the last."""
    return [match.apply(action(each)) for each in moves][-1]


def snapshot(match):
    return [match.view(seat) for seat in range(match.seats)]


def of(kind, events):
    return [event for event in events if isinstance(event, kind)]
