"""Where a round stands, and what the player to move may do there."""

from functools import cache
from typing import Self

from .actions import Action, Demand, Done, Draw, Keep, NameSuit, Phase, Play
from .cards import DECK, JOKER, Card, Rank, Suit
from .choices import Follow
from .deal import Layout, Shuffle
from .effects import EffectKind
from .errors import (
    CannotAdd,
    DoesNotFit,
    DrawLimitReached,
    MustPlay,
    NothingToDraw,
    NotTheDrawnCard,
    SpecialFinish,
    WildOnWild,
)
from .events import DemandEnded, DrawReason, Drew, Event, Skipped
from .piles import Piles
from .rulebook import Cards
from .rules import Rules

# Made once, and an enum's members looked up once: listing the legal actions is the hot path of every simulation.
PLAY, NAME_SUIT, ROUND_OVER, _OFF = Phase.PLAY, Phase.NAME_SUIT, Phase.ROUND_OVER, Follow.OFF
_DRAW = Draw()
_ONLY_DRAW = (_DRAW,)
_NAMINGS = tuple(NameSuit(suit) for suit in Suit)


@cache
def _plays(card: Card, last: bool, naming: bool) -> tuple[Play, ...]:
    return tuple(Play(card, suit, last) for suit in (Suit if naming else [None]))


_PLAIN_PLAYS = {card: _plays(card, False, False) for card in (*DECK, JOKER)}


class Position:
    """Only the hands and the piles are changed in place, so that a copy is cheap.

    CPython reads attributes more slowly from 30 of them on, and this has 29.
    """

    def __init__(
        self, rules: Rules, layout: Layout, leader: int, shuffle: Shuffle, out: tuple[int, ...] = ()
    ) -> None:
        self.rules, self.book, self.seats = rules, rules.book, len(layout[0])
        self.leader = self.turn = leader
        self.phase = PLAY
        self.direction = 1
        self.wilds = (self.book.wild_ranks[0],) * self.seats
        self.out = out
        """The seats that have been knocked out or have finished, in that order."""
        self.may_keep = self.may_demand = False
        self.laid: tuple[Card, ...] = ()
        """The cards of the play in progress."""
        self.finishers: tuple[int, ...] = ()
        """Once the round is over, its winner. Where there are places, every seat, in order."""
        self.offered: list[Card] | None = None
        """The mover's playable cards, if they have been listed since the last move."""
        self.lay(layout, shuffle)

    def lay(self, layout: Layout, shuffle: Shuffle) -> None:
        self.hands, self.top, stock = layout
        self.suit, self.top_wild = self.top.suit, False
        self.piles = Piles(stock, self.top, shuffle, reshuffle=self.rules.reshuffle)
        self.passes = 0
        self.forgive()
        self.advance([], 0)

    def forgive(self) -> None:
        self.penalty = self.skips = 0
        self.waits: tuple[int, ...] = ()
        """A seat is here once for each turn that it has still to miss."""
        self.demand: Rank | None = None
        self.demander: int | None = None

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, hands=[hand[:] for hand in self.hands], piles=self.piles.copy())
        return twin

    def others(self) -> list[int]:
        """The seats still in play, in order from the one after the mover."""
        seats = ((self.turn + step * self.direction) % self.seats for step in range(1, self.seats))
        return [seat for seat in seats if seat not in self.out]

    def advance(self, events: list[Event], steps: int = 1) -> None:
        """Begin the turn of the next seat, or with no `steps` a new one of the same seat."""
        if self.demand and steps and self.turn == self.demander:
            self.end_demand(events)
        seat = (self.turn + steps * self.direction) % self.seats
        # Whoever is missing turns is still handed a penalty or a skip.
        while seat in self.out or (seat in self.waits and not (self.penalty or self.skips)):
            if seat not in self.out:
                place = self.waits.index(seat)
                self.waits, self.passes = self.waits[:place] + self.waits[place + 1 :], 0
                events.append(Skipped(seat))
            seat = (seat + self.direction) % self.seats
        self.turn = seat
        self.free_draws = 0
        self.owes_call = self.rules.last_card and len(self.hands[seat]) > 1
        """Whether ending this turn with one card would be a forgotten call."""
        self.called = self.must_cover = False

    def end_demand(self, events: list[Event]) -> None:
        if self.demander is not None:
            events.append(DemandEnded(self.demander))
        self.demand = self.demander = None

    def take(self, seat: int, count: int, reason: DrawReason, events: list[Event]) -> None:
        cards = self.piles.draw_up_to(count, events)
        self.hands[seat] += cards
        events.append(Drew(seat, reason, len(cards), cards))

    def is_wild(self, card: Card) -> bool:
        return card in self.book.wilds[self.wilds[self.turn]]

    def fits(self, seat: int) -> Cards:
        """The cards of the pack with which `seat` could begin a play."""
        if self.penalty or self.skips or self.demand:
            required = self.book.required(self.top, self.penalty, self.skips, self.demand)
            return required if required and seat not in self.waits else frozenset()
        return self.book.fitting(self.top.rank, self.suit, self.top_wild, self.wilds[seat])

    def playable(self, seat: int) -> list[Card]:
        """The cards held that `seat` could play now."""
        hand = self.hands[seat]
        if (self.may_keep or self.laid or self.may_demand) and seat == self.turn:
            return hand[-1:] if self.may_keep else self.addable(self.top, hand) if self.laid else []
        fits = self.fits(seat)
        if len(hand) == 1 and not self.rules.special_finish:
            fits &= self.book.finishers(self.wilds[seat])
        playable = []
        for card in hand:  # A comprehension costs a call, in Python 3.11.
            if card in fits:
                playable.append(card)
        return playable

    def addable(self, top: Card, hand: list[Card]) -> list[Card]:
        """Those of the mover's cards that could be added to `top`."""
        cards = self.book.additions(top)
        # Otherwise a run could bury what is owed under an ordinary card.
        if (required := self.book.required(top, self.penalty, self.skips, self.demand)) is not None:
            cards &= required
        if len(hand) == 1 and not self.rules.special_finish:
            cards &= self.book.finishers(self.wilds[self.turn])
        return [card for card in hand if card in cards]

    def can_add_after(self, card: Card) -> bool:
        if self.rules.follow is _OFF:
            return False
        rest = list(self.hands[self.turn])
        rest.remove(card)
        return bool(self.addable(card, rest))

    def shed_by(self, card: Card) -> list[Card]:
        """The mover's cards that go under this one, if it ends the play."""
        if card not in self.book.sheds:
            return []
        plain = self.book.finishers(self.wilds[self.turn])
        return [held for held in self.hands[self.turn] if held.suit == card.suit and held in plain]

    def needs_call(self, card: Card | None) -> bool:
        """Whether ending the play with this card, or with none, leaves one card that has not been called."""
        if not self.owes_call or self.called:
            return False
        return len(self.hands[self.turn]) - bool(card) - len(self.shed_by(card or self.top)) == 1

    def call_needed(self) -> bool:
        if not self.owes_call or self.called or self.may_demand:
            return False
        ends = [*self.playable(self.turn), *([None] if self.laid else [])]
        return len(self.hands[self.turn]) == 2 or any(map(self.needs_call, ends))

    def legal_actions(self) -> tuple[Action, ...]:
        if self.phase is NAME_SUIT:
            return _NAMINGS
        playable = self.offered = self.playable(self.turn)
        if not playable:
            return tuple(map(Demand, (*self.book.demandable, None))) if self.may_demand else _ONLY_DRAW
        wilds = self.book.wilds[self.wilds[self.turn]]
        actions: tuple[Action, ...] = ()
        for card in dict.fromkeys(playable) if len(playable) > 1 else playable:
            if not (self.owes_call or card in wilds):
                actions += _PLAIN_PLAYS[card]
                continue
            last = self.owes_call and self.needs_call(card)
            naming = card in wilds and len(self.hands[self.turn]) > 1
            actions += _plays(card, last, naming)
            if naming and self.can_add_after(card):
                actions += _plays(card, last, False)
        if self.may_keep:
            return (*actions, Keep())
        if self.laid:
            return (*actions, Done(self.needs_call(None)))
        if self.penalty or self.skips or (self.rules.free_draw and not self.free_draw_refusal()):
            return (*actions, _DRAW)
        return actions

    def free_draw_refusal(self) -> type[MustPlay] | None:
        if not self.rules.free_draw or self.must_cover:
            return MustPlay
        if self.free_draws == self.rules.draw:
            return DrawLimitReached
        return None if self.piles.can_draw else NothingToDraw

    def misfit(self, card: Card) -> type[DoesNotFit]:
        """Why a card that the mover holds cannot be played."""
        if self.may_keep:
            return NotTheDrawnCard
        if self.laid:
            return SpecialFinish if self.addable(self.top, [card, card]) else CannotAdd
        if card in self.fits(self.turn):
            return SpecialFinish
        return (
            WildOnWild
            if self.is_wild(card) and not (self.penalty or self.skips or self.demand)
            else DoesNotFit
        )

    def top_has(self, kind: EffectKind) -> bool:
        return self.top in self.book.having(kind)
