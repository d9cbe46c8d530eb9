"""A set of rules worked out card by card: effects, values, and what goes on what."""

from functools import cache, cached_property
from typing import NamedTuple

from .cards import DECK, JOKER, NO_RANK, Card, Rank, Suit
from .choices import Follow, RuleChoices, Scoring, Stack
from .effects import CardGroup, Effect, EffectKind, effects_in

Cards = frozenset[Card]


class Pack(NamedTuple):
    ranks: tuple[Rank, ...]
    two_decks_from: int
    """The seats at which a second deck is added, unless the rules set a number."""


PACKS = {
    52: Pack(tuple(Rank), 6),
    40: Pack(tuple(rank for rank in Rank if not Rank.EIGHT <= rank <= Rank.TEN), 6),
    36: Pack((Rank.ACE, *map(Rank, range(6, 14))), 5),
    32: Pack((Rank.ACE, *map(Rank, range(7, 14))), 5),
}
_USUAL_WILDS = (("8", "wild"),)
_POWERS = (("queen", "skip"), ("ace", "reverse"), ("2", "draw 2"))
_PLAIN = dict.fromkeys((*DECK, JOKER), effects_in("plain"))
_COUNTDOWN_FROM = 8
_WILD_VALUE, _PICTURE_VALUE = 50, 10


class Rulebook:
    """A seat's `wild` is its wild rank, which matters only in Countdown, where it is the seat's number.

    Every named game has a book at launch, so most of it is worked out when first needed.
    """

    def __init__(self, rules: RuleChoices) -> None:
        self._rules, self._ranks = rules, PACKS[rules.pack].ranks
        countdown = rules.scoring is Scoring.COUNTDOWN
        self.countdown_from = (rules.hand or _COUNTDOWN_FROM) if countdown else 0
        self.deck = (*(card for card in DECK if card.rank in self._ranks), *[JOKER] * rules.jokers)
        self.effects = _PLAIN.copy()
        # Wider groups come first in the rules, so the narrowest wins.
        for group, text in (*_USUAL_WILDS * (not countdown), *_POWERS * rules.powers, *rules.cards):
            self.effects |= dict.fromkeys(CardGroup.parse(group).cards, effects_in(text))
        self._having: dict[EffectKind, Cards] = {}
        self.fitting = cache(self._fitting)
        self._answers: dict[Rank, Cards] = {}

        wilds = self.having(EffectKind.WILD)
        numbers = [Rank(number) for number in range(self.countdown_from, 0, -1)]
        self.wild_ranks = numbers or list(self._whole_ranks(wilds)[:1]) or [NO_RANK]
        """Those that a seat goes through, in order."""
        self.wilds = {
            wild: wilds | {card for card in self.deck if card.rank == wild} for wild in self.wild_ranks
        }
        self.eventful = frozenset(self.deck) - (
            self.having(EffectKind.PLAIN) if rules.follow is Follow.OFF else frozenset()
        )
        """The cards that have an effect, or may be added to."""
        self.starters = frozenset(self.deck) - self.wilds[self.wild_ranks[0]] - {JOKER}

    def __reduce__(self) -> tuple[object, ...]:
        """A copy of a match shares the book of its rules."""
        return getattr, (self._rules, "book")

    def having(self, kind: EffectKind) -> Cards:
        if (cards := self._having.get(kind)) is None:
            sets = {each for each in set(self.effects.values()) if any(one.kind is kind for one in each)}
            cards = self._having[kind] = frozenset(card for card in self.deck if self.effects[card] in sets)
        return cards

    def _fitting(self, rank: Rank, suit: Suit, top_wild: bool, wild: Rank) -> Cards:
        """The cards that can begin a play on a card of this rank, when nothing is owed or demanded."""
        anything = rank == JOKER.rank and not top_wild
        cards = frozenset(c for c in self.deck if anything or c.suit == suit or c.rank == rank)
        barred = top_wild and not self._rules.wild_on_wild
        return (cards - self.wilds[wild] if barred else cards | self.wilds[wild]) | {JOKER}

    def answers(self, top: Card) -> Cards:
        """To a penalty made with `top`."""
        if (cards := self._answers.get(top.rank)) is None:
            stack = self._rules.stack
            passing = self.having(EffectKind.DRAW) if stack is not Stack.OFF else frozenset()
            same = {card for card in passing | self.having(EffectKind.CANCEL) if card.rank == top.rank}
            cards = self.having(EffectKind.SHIELD) | same | (passing if stack is Stack.ANY else same)
            self._answers[top.rank] = cards
        return cards

    def required(self, top: Card, penalty: int, skips: int, demand: Rank | None) -> Cards | None:
        """The only cards that will do, while something is owed or demanded."""
        if penalty:
            return self.answers(top)
        if skips:
            return self.having(EffectKind.SKIP)
        return self.having(EffectKind.DEMAND).union(CardGroup(demand).cards) if demand else None

    def additions(self, top: Card) -> Cards:
        return self._additions.get(top, frozenset())

    def finishers(self, wild: Rank) -> Cards:
        """The cards that are not special."""
        return self.having(EffectKind.PLAIN) - self.wilds[wild]

    @cached_property
    def demandable(self) -> tuple[Rank, ...]:
        return self._whole_ranks(self.having(EffectKind.PLAIN))

    @cached_property
    def sheds(self) -> Cards:
        return self.having(EffectKind.SHED) - {JOKER}

    @cached_property
    def acts(self) -> dict[Card, tuple[Effect, ...]]:
        """What a card does as the turn is handed on. An effect that decides the next turn comes last."""
        idle = (EffectKind.PLAIN, EffectKind.WILD, EffectKind.SHED)
        return {
            card: tuple(sorted(acting, key=lambda effect: effect.kind.decides_turn))
            for card, effects in self.effects.items()
            if (acting := [effect for effect in effects if effect.kind not in idle])
        }

    @cached_property
    def values(self) -> dict[Card, int]:
        wilds = self.having(EffectKind.WILD) | {JOKER}
        values = {
            card: _WILD_VALUE if card in wilds else min(int(card.rank), _PICTURE_VALUE) for card in _PLAIN
        }
        if self.countdown_from:
            values = {card: card.value for card in values}
        for group, value in self._rules.values:
            values |= dict.fromkeys(CardGroup.parse(group).cards, value)
        return values

    @cached_property
    def finishes(self) -> dict[Card, int | str]:
        return {card: worth for group, worth in self._rules.finish for card in CardGroup.parse(group).cards}

    @cached_property
    def _additions(self) -> dict[Card, Cards]:
        follow = self._rules.follow
        # The jack follows the 7 where no rank lies between. An ace is low, so it follows only a 2.
        places = {rank: place if Rank.TWO in self._ranks else rank for place, rank in enumerate(self._ranks)}

        def follows(top: Card, card: Card) -> bool:
            if card.rank == top.rank:
                return follow is not Follow.OFF
            return (
                follow is Follow.RUN
                and card.suit == top.suit
                and abs(places[card.rank] - places[top.rank]) == 1
            )

        return {top: frozenset(card for card in self.deck if follows(top, card)) for top in self.deck}

    def _whole_ranks(self, cards: Cards) -> tuple[Rank, ...]:
        ranks = [card.rank for card in cards]
        return tuple(rank for rank in self._ranks if ranks.count(rank) == len(Suit))
