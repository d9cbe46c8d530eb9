"""A set of rules worked out card by card: effects, values, and what goes on what."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from .cards import DECK, JOKER, NO_RANK, Card, Rank, Suit
from .choices import Follow, RuleChoices, Scoring, Stack
from .effects import CardGroup, Effect, EffectKind


class Pack(NamedTuple):
    ranks: tuple[Rank, ...]
    two_decks_from: int
    """The seats at which a second deck is added, unless the rules set a number."""


PACKS = {52: Pack(tuple(Rank), 6), 32: Pack((Rank.ACE, *map(Rank, range(7, 14))), 5)}
_USUAL_WILDS = (("8", "wild"),)
_POWERS = (("queen", "skip"), ("ace", "reverse"), ("2", "draw 2"))
_COUNTDOWN_FROM = 8
_WILD_VALUE, _PICTURE_VALUE = 50, 10


class Rulebook:
    """A seat's `wild` is its wild rank, which matters only in Countdown, where it is the seat's number."""

    def __init__(self, rules: RuleChoices) -> None:
        self._rules = rules
        countdown = rules.scoring is Scoring.COUNTDOWN
        self.countdown_from = (rules.hand or _COUNTDOWN_FROM) if countdown else 0
        self.deck = tuple(card for card in DECK if card.rank in PACKS[rules.pack].ranks)
        self.deck += (JOKER,) * rules.jokers
        self.effects = _effects(rules)
        self.values = {card: card.value if countdown else self._usual_value(card) for card in self.effects}
        for group, value in rules.values:
            self.values |= dict.fromkeys(CardGroup.parse(group).cards, value)

        wilds = self._having(EffectKind.WILD)
        whole = [rank for rank in Rank if wilds.issuperset(CardGroup(rank).cards)] or [NO_RANK]
        self.wild_ranks = [Rank(number) for number in range(self.countdown_from, 0, -1)] or whole[:1]
        """Those that a seat goes through, in order."""
        self.wilds = {
            wild: wilds | {card for card in self.deck if card.rank == wild} for wild in self.wild_ranks
        }
        self.starters = frozenset(self.deck) - self.wilds[self.wild_ranks[0]] - {JOKER}
        self._kinds = {kind: self._having(kind) for kind in EffectKind}
        self._fits: dict[tuple[Rank, Suit, bool, Rank], frozenset[Card]] = {}

    def __reduce__(self) -> tuple[object, tuple[RuleChoices]]:
        """A copy of a match shares the book."""
        return rulebook, (self._rules,)

    def fits(self, top: Card, suit: Suit, top_wild: bool, wild: Rank) -> frozenset[Card]:
        """The cards that can begin a play, when no penalty is pending."""
        key = (top.rank, suit, top_wild, wild)
        if (cards := self._fits.get(key)) is None:
            anything = top.is_joker and not top_wild
            cards = frozenset(c for c in self.deck if anything or c.suit == suit or c.rank == top.rank)
            barred = top_wild and not self._rules.wild_on_wild
            cards = self._fits[key] = (cards - self.wilds[wild] if barred else cards | self.wilds[wild]) | {
                JOKER
            }
        return cards

    def answers(self, top: Card) -> frozenset[Card]:
        stack = self._rules.stack
        passing = self._kinds[EffectKind.DRAW] if stack is not Stack.OFF else frozenset()
        same = frozenset(card for card in passing | self._kinds[EffectKind.CANCEL] if card.rank == top.rank)
        return same | passing if stack is Stack.ANY else same

    def additions(self, top: Card) -> frozenset[Card]:
        return self._additions.get(top, frozenset())

    def finishers(self, wild: Rank) -> frozenset[Card]:
        """The cards that are not special."""
        return self._kinds[EffectKind.PLAIN] - self.wilds[wild]

    @cached_property
    def _additions(self) -> dict[Card, frozenset[Card]]:
        return {card: frozenset(self._addable(card)) for card in self.deck}

    def _addable(self, top: Card) -> Iterator[Card]:
        follow = self._rules.follow
        if follow is not Follow.OFF:
            yield from (card for card in self.deck if card.rank == top.rank)
        if follow is Follow.RUN:
            yield from (
                card for card in self.deck if card.suit == top.suit and abs(card.rank - top.rank) == 1
            )

    def _having(self, kind: EffectKind) -> frozenset[Card]:
        return frozenset(card for card in self.deck if self.effects[card].kind is kind)

    def _usual_value(self, card: Card) -> int:
        if card.is_joker or self.effects[card].kind is EffectKind.WILD:
            return _WILD_VALUE
        return min(card.rank.value, _PICTURE_VALUE)


def _effects(rules: RuleChoices) -> dict[Card, Effect]:
    effects = dict.fromkeys((*DECK, JOKER), Effect(EffectKind.PLAIN))
    layers: list[Iterable[tuple[str, str]]] = [
        () if rules.scoring is Scoring.COUNTDOWN else _USUAL_WILDS,
        _POWERS if rules.powers else (),
        rules.cards,  # Wider groups come first, so the narrowest wins.
    ]
    for layer in layers:
        for group, effect in layer:
            effects |= dict.fromkeys(CardGroup.parse(group).cards, Effect.parse(effect))
    return effects


@lru_cache(maxsize=64)
def rulebook(rules: RuleChoices) -> Rulebook:
    return Rulebook(rules)
