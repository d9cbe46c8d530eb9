"""The turns of one round. A whole game of Countdown is one round."""

from functools import lru_cache
from itertools import takewhile

from .actions import Done, Phase, Play
from .cards import JOKER, Card, Rank, Suit
from .deal import Layout, Shuffle, deal_fresh
from .effects import EffectKind
from .errors import AddOrEnd, NotHeld, NothingToEnd, NothingToKeep, NotWild, PlayOrKeep, SuitNeeded
from .events import (
    AnotherTurn,
    Blocked,
    CountedDown,
    Dealt,
    DrawReason,
    Drew,
    Event,
    Kept,
    LastCardCalled,
    LastCardForgotten,
    Passed,
    PenaltyCancelled,
    PenaltyRaised,
    Played,
    Redealt,
    Reversed,
    Skipped,
    Stopped,
    SuitNamed,
)
from .position import Position
from .rules import MAX_RESHUFFLES, Rules
from .scoring import blocked_winner

_NO_POWER = (EffectKind.PLAIN, EffectKind.WILD)
# Finding a frozen value again is much quicker than making it.
_played = lru_cache(maxsize=8192)(Played)


class Round(Position):
    def __init__(self, rules: Rules, layout: Layout, leader: int, shuffle: Shuffle) -> None:
        super().__init__(rules, layout, leader, shuffle)
        self.winner = leader  # Meaningful once the round is over.
        self.numbers = [self.book.countdown_from] * self.seats
        self._passes = 0

    def dealt(self) -> list[Event]:
        return [Dealt(seat, len(hand), tuple(hand)) for seat, hand in enumerate(self.hands)]

    def play(self, action: Play) -> list[Event]:
        card, hand = action.card, self.hands[self.turn]
        if card not in hand:
            raise NotHeld(card)
        if card not in self.playable(self.turn):
            raise self.misfit(card)(card)
        wild = self.is_wild(card)
        if wild and action.suit is None and len(hand) > 1 and not self.can_add_after(card):
            raise SuitNeeded(card)
        if not wild and action.suit is not None:
            raise NotWild(card)
        suit = None if action.suit is None else Suit(action.suit)

        del hand[-1 if self.may_keep else hand.index(card)]
        self.may_keep = False
        self.called = self.called or action.last
        events: list[Event] = []
        self._discard(card, suit, events)
        return events

    def done(self, action: Done) -> list[Event]:
        if not self.laid:
            raise NothingToEnd
        self.called = self.called or action.last
        events: list[Event] = [Stopped(self.turn)]
        self._end_play(None, events)
        return events

    def name_suit(self, suit: Suit) -> list[Event]:
        self.suit = Suit(suit)
        self.phase = Phase.PLAY
        events: list[Event] = [SuitNamed(self.turn, self.suit)]
        self._hand_on(events)
        return events

    def keep(self) -> list[Event]:
        if not self.may_keep:
            raise NothingToKeep
        events: list[Event] = [Kept(self.turn)]
        self.may_keep, self._passes = False, 0
        self._advance()
        return events

    def draw(self) -> list[Event]:
        if self.may_keep or self.laid:
            raise PlayOrKeep if self.may_keep else AddOrEnd
        events: list[Event] = []
        if self.penalty:
            self._take(self.penalty, DrawReason.PENALTY, events)
            self.penalty = 0
            self._advance(0 if self.rules.play_after_penalty else 1)
        elif not self.playable(self.turn):
            self._draw_to_fit(self.rules.draw, DrawReason.STUCK, events)
        elif refusal := self.free_draw_refusal():
            raise refusal
        elif self.rules.keep_drawn:
            self._draw_to_fit(1, DrawReason.FREE, events)
        else:
            self.free_draws += 1
            self._take(1, DrawReason.FREE, events)
        return events

    def _take(self, count: int, reason: DrawReason, events: list[Event]) -> None:
        cards = self.piles.draw_up_to(count, events)
        self.hands[self.turn] += cards
        events.append(Drew(self.turn, reason, len(cards), cards))

    def _draw_to_fit(self, limit: int | None, reason: DrawReason, events: list[Event]) -> None:
        hand, fitting = self.hands[self.turn], self.fits(self.turn)
        drawn: list[Card] = []
        fits = False
        while not fits and len(drawn) != limit and self.piles.can_draw:
            drawn.append(self.piles.draw(events))
            fits = drawn[-1] in fitting
        if drawn:
            events.append(Drew(self.turn, reason, len(drawn), tuple(drawn)))
        hand += drawn
        if not fits:
            self._pass(events)
        elif self.rules.keep_drawn:
            self.may_keep = True
        else:
            self._discard(hand.pop(), None, events)

    def _pass(self, events: list[Event]) -> None:
        events.append(Passed(self.turn))
        self._passes = 0 if self.piles.can_draw or self.playable(self.turn) else self._passes + 1
        self._advance()
        if self._passes < self.seats:
            return
        events.append(Blocked())
        if self.book.countdown_from:
            self._lay(deal_fresh(self.rules, self.numbers, self._shuffle))
            self._passes = 0
            events += [Redealt(self.turn, self.top), *self.dealt()]
        else:
            self._end(blocked_winner(self.rules, self.hands, self.leader))

    def _discard(self, card: Card, suit: Suit | None, events: list[Event]) -> None:
        """Put down a card that has left the hand. The play stays open if another can be added."""
        hand = self.hands[self.turn]
        self.piles.discards.append(card)
        self.laid.append(card)
        self.top, self.top_wild, self._passes = card, self.is_wild(card), 0
        if card != JOKER:
            self.suit = card.suit
        events.append(_played(self.turn, card, self.top_wild, len(hand)))
        if not hand:
            self._go_out(events)
        elif suit is not None or not (self.follows and self.addable(card, hand)):
            self._end_play(suit, events)

    def _end_play(self, suit: Suit | None, events: list[Event]) -> None:
        seat = self.turn
        if suit is not None:
            self.suit = suit
            events.append(SuitNamed(seat, suit))
        if self.owes_call and len(self.hands[seat]) == 1:
            events.append(LastCardCalled(seat) if self.called else LastCardForgotten(seat))
            if not self.called and self.rules.forgot:
                self._take(self.rules.forgot, DrawReason.FORGOT, events)
        if self.top_wild and suit is None:
            self.phase = Phase.NAME_SUIT
        else:
            self._hand_on(events)

    def _go_out(self, events: list[Event]) -> None:
        seat = self.turn
        if not self.book.countdown_from:
            self._end(seat)
            return
        number = self.numbers[seat] = self.numbers[seat] - 1
        events.append(CountedDown(seat, number))
        if not number:
            self._end(seat)
            return
        self.wilds[seat] = Rank(number)
        self.piles.reshuffles_left = MAX_RESHUFFLES
        cards = self.piles.draw_up_to(number, events)
        self.hands[seat] += cards
        events.append(Dealt(seat, len(cards), cards))
        self.owes_call = False
        self._end_play(None, events)

    def _hand_on(self, events: list[Event]) -> None:
        """End the turn, with the top card's effect once for each card like it that ends the play."""
        laid, self.laid = self.laid, []
        seat, top, effects = self.turn, self.top, self.book.effects
        effect = effects[top]
        if effect.kind in _NO_POWER:
            self._advance()
            return
        times = len(
            list(takewhile(lambda card: card.rank == top.rank and effects[card] == effect, laid[::-1]))
        )
        again = effect.kind is EffectKind.AGAIN
        if effect.kind is EffectKind.REVERSE:
            for _ in range(times):
                self.direction = -self.direction
                events.append(Reversed(clockwise=self.direction == 1))
            again = self.rules.reverse_skips and self.seats == 2
        self._advance(0 if again else 1)
        if again:
            events.append(AnotherTurn(seat))
        elif effect.kind is EffectKind.SKIP:
            # Nobody is skipped by their own cards.
            for _ in range(min(times, self.seats - 1)):
                events.append(Skipped(self.turn))
                self._advance()
        elif effect.kind is EffectKind.DRAW:
            self.penalty += times * effect.count
            events.append(PenaltyRaised(self.turn, self.penalty))
        elif effect.kind is EffectKind.CANCEL and self.penalty:
            events.append(PenaltyCancelled(seat, self.penalty))
            self.penalty = 0

    def _advance(self, seats: int = 1) -> None:
        self._begin_turn((self.turn + seats * self.direction) % self.seats)

    def _end(self, winner: int) -> None:
        self.phase, self.winner, self.penalty = Phase.ROUND_OVER, winner, 0
