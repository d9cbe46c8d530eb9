"""A search of the mover's own turn, which can take several cards and needs no guess at other hands."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from ce_audio.engine import Card, Done, EffectKind, Keep, NameSuit, Play, Suit, View
from ce_audio.engine.rulebook import rulebook

Choice = Play | Keep | Done | NameSuit
Cards = tuple[Card, ...]

MOST_PLANS = 400
"""A big hand has too many orders to try them all. Long plays are tried first."""


class Plan(NamedTuple):
    """One way for the turn to go, and the table that it leaves."""

    action: Choice
    """The first step."""
    cards: Cards
    """Those still to be put down, in order."""
    left: Cards
    top: Card
    suit: Suit
    wild: bool
    """Whether the top card is down as a wild."""
    effect: EffectKind
    """What the end of the turn does, which is `PLAIN` if no card was put down."""
    penalty: int
    follower: int
    """The seat that moves next. It is the mover's own if the plan stops at a further turn."""


def plans(view: View, *, further_turns: bool = True) -> list[Plan]:
    """The ways to end the turn without drawing by choice, in the order of the legal actions."""
    choices = [action for action in view.legal_actions if isinstance(action, Choice)]
    each = max(MOST_PLANS // max(len(choices), 1), 1)
    search = _Search(view, further_turns)
    return [plan for action in choices for plan in islice(search.beginning_with(action), each)]


class _Search:
    """`laid` is the play in progress, and `cards` the whole plan."""

    def __init__(self, view: View, further_turns: bool) -> None:
        self.view, self.further_turns = view, further_turns
        self.book = rulebook(view.rules)
        self.wilds = self.book.wilds[view.wild]

    def beginning_with(self, action: Choice) -> Iterator[Plan]:
        view, self.action = self.view, action
        self.seen: set[tuple[Cards, Card, int, int]] = set()
        match action:
            case Keep():
                after = self._seat(1)
                yield Plan(
                    action, (), view.hand, view.top, view.suit, view.top_wild, EffectKind.PLAIN, 0, after
                )
            case NameSuit(suit):
                yield from self._end((), (view.top,), view.hand, view.penalty, suit)
            case Done():
                yield from self._end((), view.open_play, view.hand, view.penalty)
            case Play(card, None):
                yield from self._put(card, (), view.open_play, view.hand, view.penalty)
            case Play(card, suit):
                left = _without(view.hand, card)
                yield from self._end((card,), (*view.open_play, card), left, view.penalty, suit)

    def _put(self, card: Card, cards: Cards, laid: Cards, hand: Cards, penalty: int) -> Iterator[Plan]:
        cards, laid, left = (*cards, card), (*laid, card), _without(hand, card)
        state = (tuple(sorted(cards)), card, self._times(laid), penalty)
        if state in self.seen:
            return
        self.seen.add(state)
        addable = self.book.additions(card)
        if penalty:
            addable &= self.book.answers(card)
        for added in self._held(addable, left):
            yield from self._put(added, cards, laid, left, penalty)
        # A first wild that ends the play is listed with its suit, as an action of its own.
        if len(cards) > 1 or card not in self.wilds or not left:
            yield from self._end(cards, laid, left, penalty)

    def _end(
        self, cards: Cards, laid: Cards, left: Cards, penalty: int, named: Suit | None = None
    ) -> Iterator[Plan]:
        top, times = laid[-1], self._times(laid)
        # In Countdown the suit can be named after the card has stopped being wild for its player.
        effect, wild = self.book.effects[top], top in self.wilds or named is not None
        follower = self._follower(effect.kind, times)
        penalty = penalty + times * effect.count if effect.kind is EffectKind.DRAW else 0
        suits = [self.view.suit if top.is_joker else top.suit]
        if wild and left:
            suits = list(Suit) if named is None else [named]
        for suit in suits:
            further = []
            if follower == self.view.seat and self.further_turns:
                further = self._held(self.book.fits(top, suit, wild, self.view.wild), left)
            for card in further:
                yield from self._put(card, cards, (), left, 0)
            if not further:
                yield Plan(self.action, cards, left, top, suit, wild, effect.kind, penalty, follower)

    def _held(self, allowed: frozenset[Card], hand: Cards) -> list[Card]:
        if len(hand) == 1 and not self.view.rules.special_finish:
            allowed &= self.book.finishers(self.view.wild)
        return [card for card in dict.fromkeys(hand) if card in allowed]

    def _times(self, laid: Cards) -> int:
        """How often the last card's effect counts."""
        if len(laid) == 1:
            return 1
        top, effects = laid[-1], self.book.effects
        alike = takewhile(lambda card: card.rank == top.rank and effects[card] == effects[top], laid[::-1])
        return len(list(alike))

    def _follower(self, kind: EffectKind, times: int) -> int:
        seats = len(self.view.counts)
        if kind is EffectKind.SKIP:
            return self._seat(1 + min(times, seats - 1))
        if kind is EffectKind.REVERSE:
            return self._seat(0 if self.view.rules.reverse_skips and seats == 2 else (-1) ** times)
        return self._seat(0 if kind is EffectKind.AGAIN else 1)

    def _seat(self, steps: int) -> int:
        view = self.view
        return (view.seat + (steps if view.clockwise else -steps)) % len(view.counts)


def _without(hand: Cards, card: Card) -> Cards:
    place = hand.index(card)
    return hand[:place] + hand[place + 1 :]
