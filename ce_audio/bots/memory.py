"""What an attentive onlooker learns about each hand from the round's public events."""

from collections.abc import Iterator
from typing import NamedTuple

from ce_audio.engine import (
    Card,
    Dealt,
    DrawReason,
    Drew,
    Passed,
    Played,
    Rank,
    Redealt,
    Reshuffled,
    RoundStarted,
    Suit,
    SuitNamed,
    View,
)


class NewHand(NamedTuple):
    seat: int
    cards: int


class Stuck(NamedTuple):
    """Nothing that `seat` held fitted, and nor did the `kept` cards that they then drew."""

    seat: int
    suit: Suit
    rank: Rank
    kept: int


class Took(NamedTuple):
    """Cards drawn freely or as a penalty, which could be anything."""

    seat: int
    cards: int


class Chose(NamedTuple):
    """`card` came out of the hand, not off the stock, when `suit` or `rank` was to be matched."""

    seat: int
    card: Card
    suit: Suit
    rank: Rank


class Restocked(NamedTuple):
    """These discards went back into the stock."""

    cards: tuple[Card, ...]


Clue = NewHand | Stuck | Took | Chose | SuitNamed | Restocked


def clues(view: View) -> Iterator[Clue]:
    """The round's history, as what it says about the hands."""
    pile: list[Card] = []
    suit = view.suit
    drawn = 0  # By a stuck player, who goes on to play the last of them or to pass.
    for event in view.history:
        if type(event) is Played:
            if drawn:
                yield Stuck(event.seat, suit, pile[-1].rank, drawn - 1)
            else:
                yield Chose(event.seat, event.card, suit, pile[-1].rank)
            pile.append(event.card)
            suit, drawn = event.card.suit, 0
        elif type(event) is Drew:
            if event.reason is DrawReason.STUCK:
                drawn = event.count
            else:
                yield Took(event.seat, event.count)
        elif type(event) is Passed:
            yield Stuck(event.seat, suit, pile[-1].rank, drawn)
            drawn = 0
        elif type(event) is SuitNamed:
            suit = event.suit
            yield event
        elif type(event) is Dealt:
            yield NewHand(event.seat, event.count)
        elif type(event) is Reshuffled:
            yield Restocked(tuple(pile[:-1]))
            pile = pile[-1:]
        elif type(event) is RoundStarted or type(event) is Redealt:
            pile, suit = [event.starter], event.starter.suit


def gaps(view: View) -> tuple[frozenset[Suit], ...]:
    """By seat, the suits that the player failed to match and is certain still to have none of."""
    # For each suit a seat has failed on: at most how many of the cards drawn since are still held.
    since: list[dict[Suit, int]] = [{} for _ in view.counts]
    for clue in clues(view):
        if type(clue) is NewHand:
            since[clue.seat] = {}
        elif type(clue) is Took:
            since[clue.seat] = {suit: n + clue.cards for suit, n in since[clue.seat].items()}
        elif type(clue) is Stuck:
            since[clue.seat] = {suit: n + clue.kept for suit, n in since[clue.seat].items()} | {clue.suit: 0}
        elif type(clue) is Chose and (newest := since[clue.seat].get(clue.card.suit)):
            # It was one of the newest cards, so it is also one fewer for every older gap.
            since[clue.seat] = {suit: n - (n >= newest) for suit, n in since[clue.seat].items()}
    return tuple(frozenset(suit for suit, n in held.items() if not n) for held in since)
