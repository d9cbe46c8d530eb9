"""The turns of one round. A whole game of Countdown is one round."""

from .actions import Action, Draw, NameSuit, Phase, Play
from .cards import DECK, Card, Rank, Suit
from .deal import Layout, Shuffle, deal_fresh
from .errors import DoesNotFit, DrawLimitReached, MustPlay, NotHeld, NothingToDraw, NotWild, SuitNeeded
from .events import (
    Blocked,
    CountedDown,
    Dealt,
    DrawReason,
    Drew,
    Event,
    LastCardCalled,
    LastCardForgotten,
    Passed,
    PenaltyRaised,
    Played,
    Redealt,
    Reversed,
    Skipped,
    SuitNamed,
)
from .piles import Piles
from .rules import COUNTDOWN_START, FORGOTTEN_CALL_COST, MAX_RESHUFFLES, Rules, Scoring
from .scoring import blocked_winner

# Built once, since listing the legal actions is the hot path of every simulation.
_DRAW = Draw()
_NAMINGS = tuple(NameSuit(suit) for suit in Suit)
_PLAYS = {last: {card: Play(card, None, last) for card in DECK} for last in (False, True)}
_WILD_PLAYS = {
    last: {card: [Play(card, suit, last) for suit in Suit] for card in DECK} for last in (False, True)
}


class Round:
    def __init__(self, rules: Rules, layout: Layout, leader: int, shuffle: Shuffle) -> None:
        self.rules = rules
        self.seats = len(layout[0])
        self.leader = self.turn = leader
        self.phase = Phase.PLAY
        self.winner = leader  # Meaningful once the round is over.
        self.direction = 1
        self.penalty = 0
        self.free_draws = 0
        self.numbers = [COUNTDOWN_START] * self.seats
        self.wilds = [Rank.EIGHT] * self.seats
        self._shuffle = shuffle
        self._lay(layout)

    def _lay(self, layout: Layout) -> None:
        self.hands, self.top, stock = layout
        self.suit = self.top.suit
        self.piles = Piles(stock, self.top, self._shuffle, reshuffle=self.rules.reshuffle)
        self._passes = 0

    def dealt(self) -> list[Event]:
        return [Dealt(seat, len(hand), tuple(hand)) for seat, hand in enumerate(self.hands)]

    def fitting(self, cards: list[Card], seat: int) -> list[Card]:
        """Those of `cards` that `seat` could play now."""
        if self.penalty:
            return [card for card in cards if card.rank == Rank.TWO]
        suit, rank, wild = self.suit, self.top.rank, self.wilds[seat]
        return [card for card in cards if card.suit == suit or card.rank == rank or card.rank == wild]

    def call_needed(self) -> bool:
        """Whether a play now would leave one card of the two that the turn began with."""
        return self.rules.last_card and len(self.hands[self.turn]) == 2 and not self.free_draws

    def legal_actions(self) -> tuple[Action, ...]:
        if self.phase is Phase.NAME_SUIT:
            return _NAMINGS
        hand = self.hands[self.turn]
        fitting = self.fitting(hand, self.turn)
        if not fitting:
            return (_DRAW,)
        actions: list[Action] = []
        wild, last = self.wilds[self.turn], self.call_needed()
        for card in dict.fromkeys(fitting):
            if card.rank == wild and len(hand) > 1:
                actions += _WILD_PLAYS[last][card]
            else:
                actions.append(_PLAYS[last][card])
        if self.penalty or not self._free_draw_refusal():
            actions.append(_DRAW)
        return tuple(actions)

    def play(self, action: Play) -> list[Event]:
        card, seat = action.card, self.turn
        hand = self.hands[seat]
        if card not in hand:
            raise NotHeld(card)
        if not self.fitting([card], seat):
            raise DoesNotFit(card)
        wild = card.rank == self.wilds[seat]
        if wild and action.suit is None and len(hand) > 1:
            raise SuitNeeded(card)
        if not wild and action.suit is not None:
            raise NotWild(card)
        suit = None if action.suit is None else Suit(action.suit)

        call_needed = self.call_needed()
        hand.remove(card)
        events: list[Event] = [self._discard(card)]
        if not hand:
            self._go_out(wild, events)
            return events
        if suit is not None:
            self.suit = suit
            events.append(SuitNamed(seat, suit))
        if call_needed and action.last:
            events.append(LastCardCalled(seat))
        elif call_needed:
            events.append(LastCardForgotten(seat))
            self._take(FORGOTTEN_CALL_COST, DrawReason.FORGOT, events)
        self._finish_play(events)
        return events

    def name_suit(self, suit: Suit) -> list[Event]:
        self.suit = Suit(suit)
        self.phase = Phase.PLAY
        events: list[Event] = [SuitNamed(self.turn, self.suit)]
        self._finish_play(events)
        return events

    def draw(self) -> list[Event]:
        events: list[Event] = []
        if self.penalty:
            self._take(self.penalty, DrawReason.PENALTY, events)
            self.penalty = 0
            self._advance()
        elif self.fitting(self.hands[self.turn], self.turn):
            if refusal := self._free_draw_refusal():
                raise refusal
            self.free_draws += 1
            self._take(1, DrawReason.FREE, events)
        else:
            self._draw_stuck(events)
        return events

    def _free_draw_refusal(self) -> type[MustPlay] | None:
        if not self.rules.free_draw:
            return MustPlay
        if self.free_draws == self.rules.draw:
            return DrawLimitReached
        return None if self.piles.can_draw else NothingToDraw

    def _take(self, count: int, reason: DrawReason, events: list[Event]) -> None:
        cards = self.piles.draw_up_to(count, events)
        self.hands[self.turn] += cards
        events.append(Drew(self.turn, reason, len(cards), cards))

    def _draw_stuck(self, events: list[Event]) -> None:
        seat = self.turn
        drawn: list[Card] = []
        fits = False
        while not fits and len(drawn) != self.rules.draw and self.piles.can_draw:
            drawn.append(self.piles.draw(events))
            fits = bool(self.fitting(drawn[-1:], seat))
        if drawn:
            events.append(Drew(seat, DrawReason.STUCK, len(drawn), tuple(drawn)))
        self.hands[seat] += drawn[:-1] if fits else drawn
        if fits:
            played = self._discard(drawn[-1])
            events.append(played)
            self._await_suit_or_finish(played.wild, events)
        else:
            self._pass(events)

    def _pass(self, events: list[Event]) -> None:
        events.append(Passed(self.turn))
        self._passes = 0 if self.piles.can_draw else self._passes + 1
        self._advance()
        if self._passes < self.seats:
            return
        events.append(Blocked())
        if self.rules.scoring is Scoring.COUNTDOWN:
            self._lay(deal_fresh(self.numbers, self._shuffle))
            events += [Redealt(self.turn, self.top), *self.dealt()]
        else:
            self._end(blocked_winner(self.hands, self.leader))

    def _discard(self, card: Card) -> Played:
        self.piles.discards.append(card)
        self.top, self.suit, self._passes = card, card.suit, 0
        return Played(self.turn, card, card.rank == self.wilds[self.turn], len(self.hands[self.turn]))

    def _go_out(self, wild: bool, events: list[Event]) -> None:
        seat = self.turn
        if self.rules.scoring is not Scoring.COUNTDOWN:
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
        self._await_suit_or_finish(wild, events)

    def _await_suit_or_finish(self, wild: bool, events: list[Event]) -> None:
        if wild:
            self.phase = Phase.NAME_SUIT
        else:
            self._finish_play(events)

    def _finish_play(self, events: list[Event]) -> None:
        """Hand the turn on, with the top card's power."""
        if not self.rules.powers:
            self._advance()
            return
        rank = self.top.rank
        if rank == Rank.ACE:
            self.direction = -self.direction
            events.append(Reversed(clockwise=self.direction == 1))
        self._advance()
        if rank == Rank.QUEEN:
            events.append(Skipped(self.turn))
            self._advance()
        elif rank == Rank.TWO:
            self.penalty += 2
            events.append(PenaltyRaised(self.turn, self.penalty))

    def _advance(self) -> None:
        self.turn = (self.turn + self.direction) % self.seats
        self.free_draws = 0

    def _end(self, winner: int) -> None:
        self.phase, self.winner, self.penalty = Phase.ROUND_OVER, winner, 0
