"""The turns of one round. A whole game of Countdown is one round."""

from functools import cache
from itertools import takewhile
from typing import Self

from .actions import Action, Demand, Done, Draw, Keep, NameSuit, Play
from .cards import JOKER, Card, Rank, Suit
from .choices import Scoring
from .deal import deal_fresh
from .effects import EffectKind
from .errors import (
    AddOrEnd,
    CannotDemand,
    DemandFirst,
    NotHeld,
    NothingToDemand,
    NothingToEnd,
    NothingToKeep,
    NotWild,
    PlayOrKeep,
    SuitNeeded,
    WrongPhase,
)
from .events import (
    Blocked,
    CountedDown,
    Dealt,
    Demanded,
    DrawReason,
    Drew,
    Event,
    Kept,
    LastCardCalled,
    LastCardForgotten,
    OthersDraw,
    Passed,
    Played,
    Redealt,
    Reshuffled,
    Stopped,
    SuitNamed,
    WentOut,
)
from .position import NAME_SUIT, PLAY, ROUND_OVER, Position
from .powers import POWERS, shed
from .rules import MAX_RESHUFFLES
from .scoring import blocked_order
from .view import View

_STUCK, _NO_SUIT = DrawReason.STUCK, JOKER.suit
# Finding a frozen value again is much quicker than making it.
_played, _passed, _named = cache(Played), cache(Passed), cache(SuitNamed)
_drew_one = cache(lambda seat, card, stuck: Drew(seat, _STUCK if stuck else DrawReason.FREE, 1, (card,)))


class Round(Position):
    """To look ahead, take `seen_from` a view, and `apply` moves to a `copy`."""

    @classmethod
    def seen_from(cls, view: View) -> Self:
        """The round as far as one seat knows it. A joker stands in for each hidden card."""
        hands = [[JOKER] * count for count in view.counts]
        hands[view.seat] = list(view.hand)
        at = cls(view.rules, (hands, view.top, [JOKER] * view.stock), view.leader, list.reverse, view.out)
        at.piles.discards, at.piles.reshuffles_left = list(view.discards), view.reshuffles_left
        at.phase, at.turn, at.direction = view.phase, view.turn, 1 if view.clockwise else -1
        at.suit, at.top_wild, at.wilds = view.suit, view.top_wild, view.wilds
        at.penalty, at.skips, at.waits = view.penalty, view.skips, view.waits
        at.demand, at.demander, at.may_demand = view.demand, view.demander, view.may_demand
        at.may_keep, at.must_cover, at.owes_call = view.may_keep, view.must_cover, view.call_needed
        at.laid = (view.top,) if view.phase is NAME_SUIT else view.open_play
        if at.piles.can_draw and Draw() not in view.legal_actions:
            at.free_draws = view.rules.draw or 0
        return at

    @property
    def numbers(self) -> tuple[int, ...]:
        """In Countdown."""
        return tuple(0 if seat in self.finishers else int(wild) for seat, wild in enumerate(self.wilds))

    def opening(self) -> list[Event]:
        """The hands, and what the starter does."""
        events: list[Event] = [
            Dealt(seat, len(hand), tuple(hand)) for seat, hand in enumerate(self.hands) if hand
        ]
        if self.rules.starter_acts and self.top in self.book.acts:
            self.turn, self.laid = self.others()[-1], (self.top,)
            self._hand_on(events)
        return events

    def apply(self, action: Action) -> list[Event]:
        """Act for the seat to move, or raise `IllegalAction` and change nothing."""
        events: list[Event] = []
        if self.phase is not PLAY:
            if self.phase is not NAME_SUIT or not isinstance(action, NameSuit):
                raise WrongPhase(self.phase)
            self.suit, self.phase = Suit(action.suit), PLAY
            events.append(_named(self.turn, self.suit))
            self._hand_on(events)
        elif self.may_demand and isinstance(action, Play | Draw | Keep | Done):
            raise DemandFirst
        elif isinstance(action, Play):
            self._play(action, events)
        elif isinstance(action, Draw):
            self._draw(events)
        elif isinstance(action, Keep):
            self._keep(events)
        elif isinstance(action, Done):
            self._done(action, events)
        elif isinstance(action, Demand):
            self._name_rank(action.rank, events)
        else:
            raise WrongPhase(self.phase)
        self.offered = None
        return events

    def _play(self, action: Play, events: list[Event]) -> None:
        card, suit, hand = action.card, action.suit, self.hands[self.turn]
        if card not in (self.offered or self.playable(self.turn)):
            raise self.misfit(card)(card) if card in hand else NotHeld(card)
        wild = card in self.book.wilds[self.wilds[self.turn]]
        if suit is not None:
            if not wild:
                raise NotWild(card)
            suit = Suit(suit)
        elif wild and len(hand) > 1 and not self.can_add_after(card):
            raise SuitNeeded(card)
        del hand[-1 if self.may_keep else hand.index(card)]
        self.may_keep = False
        self.called = self.called or action.last
        self._discard(card, wild, suit, events)

    def _done(self, action: Done, events: list[Event]) -> None:
        if not self.laid:
            raise NothingToEnd
        self.called = self.called or action.last
        events.append(Stopped(self.turn))
        self._end_play(None, events)

    def _keep(self, events: list[Event]) -> None:
        if not self.may_keep:
            raise NothingToKeep
        events.append(Kept(self.turn))
        self.may_keep, self.passes = False, 0
        self.advance(events)

    def _name_rank(self, rank: Rank | None, events: list[Event]) -> None:
        if not self.may_demand:
            raise NothingToDemand
        if rank is not None and rank not in self.book.demandable:
            raise CannotDemand
        seat, rank = self.turn, rank and Rank(rank)
        events.append(Demanded(seat, rank))
        self.may_demand, self.demand = False, None
        self.advance(events)
        self.demand, self.demander = rank, seat if rank else None

    def _draw(self, events: list[Event]) -> None:
        rules = self.rules
        if self.may_keep or self.laid:
            raise PlayOrKeep if self.may_keep else AddOrEnd
        if self.penalty:
            self.take(self.turn, self.penalty, DrawReason.PENALTY, events)
            self.penalty = 0
            self.advance(events, 0 if rules.play_after_penalty else 1)
        elif self.skips:
            self.waits, self.skips = self.waits + (self.turn,) * self.skips, 0
            self.advance(events, 0)
        elif not (self.playable(self.turn) if self.offered is None else self.offered):
            self._draw_to_fit(None if self.must_cover else rules.draw, _STUCK, events)
        elif refusal := self.free_draw_refusal():
            raise refusal
        elif rules.hides_draws:
            self._draw_to_fit(1, DrawReason.FREE, events)
        else:
            self.free_draws += 1
            self.take(self.turn, 1, DrawReason.FREE, events)

    def _draw_to_fit(self, limit: int | None, reason: DrawReason, events: list[Event]) -> None:
        rules, piles, hand, fitting = self.rules, self.piles, self.hands[self.turn], self.fits(self.turn)
        if not hand and not rules.special_finish:
            fitting &= self.book.finishers(self.wilds[self.turn])
        drawn: tuple[Card, ...] = ()
        fits = False
        while not fits and len(drawn) != limit and (piles.stock or piles.can_draw):
            drawn += (piles.draw(events),)
            fits = drawn[-1] in fitting
        if len(drawn) == 1:
            events.append(_drew_one(self.turn, drawn[0], reason is _STUCK))
        elif drawn:
            events.append(Drew(self.turn, reason, len(drawn), drawn))
        hand += drawn
        if not hand:
            self._go_out(events)
        elif not (fits and (rules.play_drawn or self.must_cover)):
            self._pass(events)
        elif rules.keep_drawn and not self.must_cover:
            self.may_keep = True
        else:
            # The player had no chance to call.
            self.called = self.needs_call(hand[-1]) and hand[-1] in self.book.sheds
            card = hand.pop()
            self._discard(card, self.is_wild(card), None, events)

    def _pass(self, events: list[Event]) -> None:
        events.append(_passed(self.turn))
        self.passes = (
            0
            if self.piles.stock or self.piles.can_draw or self.demand or self.playable(self.turn)
            else self.passes + 1
        )
        self.advance(events)
        if not self.passes or self.passes < self.seats - len(self.out):
            return
        events.append(Blocked())
        if self.book.countdown_from:
            self.lay(deal_fresh(self.rules, self.numbers, self.piles.shuffle), self.piles.shuffle)
            events += [Redealt(self.turn, self.top), *self.opening()]
        else:
            self._end(blocked_order(self.rules, self.hands, self.leader, self.out))

    def _discard(self, card: Card, wild: bool, suit: Suit | None, events: list[Event]) -> None:
        """Put down a card that has left the hand. The play stays open if another can be added."""
        hand = self.hands[self.turn]
        self.piles.discards.append(card)
        self.laid += (card,)
        self.top, self.top_wild, self.passes = card, wild, 0
        if card.suit is not _NO_SUIT:
            self.suit = card.suit
        events.append(_played(self.turn, card, wild, len(hand)))
        if hand and not (wild or self.owes_call or card in self.book.eventful):
            # Most plays come to no more than this, and a simulation makes millions.
            self.laid = ()
            self.advance(events)
        elif suit is not None or not (self.book.additions(card) and self.addable(card, hand)):
            self._end_play(suit, events)

    def _end_play(self, suit: Suit | None, events: list[Event]) -> None:
        seat, hand = self.turn, self.hands[self.turn]
        if self.book.sheds:
            shed(self, events)
        if not hand and not self.top_has(EffectKind.COVER):
            self._go_out(events)
            return
        if suit is not None:
            self.suit = suit
            events.append(_named(seat, suit))
        if self.owes_call and len(hand) == 1:
            events.append(LastCardCalled(seat) if self.called else LastCardForgotten(seat))
            if not self.called and self.rules.forgot:
                self.take(seat, self.rules.forgot, DrawReason.FORGOT, events)
        if self.top_wild and suit is None:
            self.phase = NAME_SUIT
        else:
            self._hand_on(events)

    def _go_out(self, events: list[Event]) -> None:
        seat, others = self.turn, self.others()
        if self.book.countdown_from:
            self._count_down(events)
        elif self.rules.scoring is Scoring.PLACES and len(others) > 1:
            self.out += (seat,)
            events.append(WentOut(seat, len(self.out)))
            self._hand_on(events)
        else:
            if self.rules.finish_acts and (
                self.top_has(EffectKind.DRAW) or self.top_has(EffectKind.ALL_DRAW)
            ):
                self._pay_for_finish(events)
            self._end((seat, *others))

    def _pay_for_finish(self, events: list[Event]) -> None:
        """Nobody can answer, and no turn follows, so only the cards drawn are told."""
        acted: list[Event] = []
        self._hand_on(acted)
        if self.penalty:
            self.take(self.turn, self.penalty, DrawReason.PENALTY, acted)
        events += (event for event in acted if isinstance(event, OthersDraw | Reshuffled | Drew))

    def _count_down(self, events: list[Event]) -> None:
        seat, number = self.turn, self.wilds[self.turn] - 1
        events.append(CountedDown(seat, number))
        if not number:
            self._end((seat,))
            return
        self.wilds = (*self.wilds[:seat], Rank(number), *self.wilds[seat + 1 :])
        self.piles.reshuffles_left = MAX_RESHUFFLES
        cards = self.piles.draw_up_to(number, events)
        self.hands[seat] += cards
        events.append(Dealt(seat, len(cards), cards))
        if self.top_wild and self.laid:
            self.phase = NAME_SUIT
        else:
            self._hand_on(events)

    def _hand_on(self, events: list[Event]) -> None:
        """End the turn, with the top card's effects once for each card like it that ends the play."""
        laid, self.laid = self.laid, ()
        top, acts, decided = self.top, self.book.acts, False
        if top in acts and laid:
            alike = takewhile(lambda card: card.rank == top.rank and acts.get(card) == acts[top], laid[::-1])
            times = len(list(alike))
            for effect in acts[top]:
                decided |= POWERS[effect.kind](self, effect.count, times, events)
        if not decided:
            self.advance(events)

    def _end(self, order: tuple[int, ...]) -> None:
        self.finishers = (*self.out, *order) if self.rules.scoring is Scoring.PLACES else order[:1]
        self.phase, self.may_demand, self.must_cover = ROUND_OVER, False, False
        self.forgive()
