"""What an attentive onlooker learns about each hand from the round's public events."""

from collections.abc import Iterator
from typing import NamedTuple

from ce_audio.engine import (
    Card,
    CountedDown,
    Dealt,
    DrawReason,
    Drew,
    Kept,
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
from ce_audio.engine.rulebook import rulebook


class NewHand(NamedTuple):
    seat: int
    cards: int


class Stuck(NamedTuple):
    """Nothing that `seat` held fitted, and nor did the `kept` cards that they then drew."""

    seat: int
    suit: Suit
    rank: Rank
    kept: int
    lacks: frozenset[Card]
    """The cards that would have fitted."""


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
    book = rulebook(view.rules)
    pile: list[Card] = []
    suit, top_wild = view.suit, False
    wilds, counts = [book.wild_ranks[0]] * len(view.counts), [0] * len(view.counts)
    drawn = 0  # By a stuck player, who goes on to play or keep the last of them, or to pass.
    drew_freely = False

    def stuck(seat: int, kept: int) -> Stuck:
        lacks = book.fits(pile[-1], suit, top_wild, wilds[seat])
        if counts[seat] - drawn == 1 and not view.rules.special_finish:
            lacks &= book.finishers(wilds[seat])
        return Stuck(seat, suit, pile[-1].rank, kept, lacks)

    for event in view.history:
        if type(event) is Played:
            yield (
                stuck(event.seat, drawn - 1) if drawn else Chose(event.seat, event.card, suit, pile[-1].rank)
            )
            pile.append(event.card)
            suit = suit if event.card.is_joker else event.card.suit
            top_wild, counts[event.seat], drawn, drew_freely = event.wild, event.left, 0, False
        elif type(event) is Drew:
            counts[event.seat] += event.count
            drew_freely = event.reason is DrawReason.FREE
            if event.reason is DrawReason.STUCK:
                drawn = event.count
            else:
                yield Took(event.seat, event.count)
        elif type(event) is Passed:
            if not drew_freely:
                yield stuck(event.seat, drawn)
            drawn, drew_freely = 0, False
        elif type(event) is Kept:
            if drawn:
                yield stuck(event.seat, drawn - 1)
                yield Took(event.seat, 1)
            drawn, drew_freely = 0, False
        elif type(event) is SuitNamed:
            suit = event.suit
            yield event
        elif type(event) is Dealt:
            counts[event.seat] = event.count
            yield NewHand(event.seat, event.count)
        elif type(event) is CountedDown and event.number:
            wilds[event.seat] = Rank(event.number)
        elif type(event) is Reshuffled:
            yield Restocked(tuple(pile[:-1]))
            pile = pile[-1:]
        elif type(event) is RoundStarted or type(event) is Redealt:
            pile, suit, top_wild = [event.starter], event.starter.suit, False
    if drawn:  # The player has yet to play or keep the last of them.
        yield stuck(view.turn, drawn - 1)
        yield Took(view.turn, 1)


def gaps(view: View) -> tuple[frozenset[Suit], ...]:
    """By seat, the suits that the player failed to match and is certain still to have none of."""
    # For each suit a seat has failed on: at most how many of the cards drawn since are still held.
    since: list[dict[Suit, int]] = [{} for _ in view.counts]
    deck = rulebook(view.rules).deck
    for clue in clues(view):
        if type(clue) is NewHand:
            since[clue.seat] = {}
        elif type(clue) is Took:
            since[clue.seat] = {suit: n + clue.cards for suit, n in since[clue.seat].items()}
        elif type(clue) is Stuck:
            since[clue.seat] = {suit: n + clue.kept for suit, n in since[clue.seat].items()}
            # A card of the suit may be held and not fit, such as a wild on a wild.
            if all(card in clue.lacks for card in deck if card.suit == clue.suit):
                since[clue.seat][clue.suit] = 0
        elif type(clue) is Chose and (newest := since[clue.seat].get(clue.card.suit)):
            # It was one of the newest cards, so it is also one fewer for every older gap.
            since[clue.seat] = {suit: n - (n >= newest) for suit, n in since[clue.seat].items()}
    return tuple(frozenset(suit for suit, n in held.items() if not n) for held in since)
