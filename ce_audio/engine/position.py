"""Where a round stands, and what the player to move may do there."""

from .actions import Action, Done, Draw, Keep, NameSuit, Phase, Play
from .cards import DECK, JOKER, Card, Suit
from .choices import Follow
from .deal import Layout, Shuffle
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
from .piles import Piles
from .rulebook import rulebook
from .rules import Rules

# Built once, since listing the legal actions is the hot path of every simulation.
_DRAW = Draw()
_NAMINGS = tuple(NameSuit(suit) for suit in Suit)
_PLAYS = {last: {card: Play(card, None, last) for card in (*DECK, JOKER)} for last in (False, True)}
_WILD_PLAYS = {
    last: {card: [Play(card, suit, last) for suit in Suit] for card in (*DECK, JOKER)}
    for last in (False, True)
}


class Position:
    def __init__(self, rules: Rules, layout: Layout, leader: int, shuffle: Shuffle) -> None:
        self.rules = rules
        self.book = rulebook(rules)
        self.seats = len(layout[0])
        self.leader = self.turn = leader
        self.phase = Phase.PLAY
        self.direction = 1
        self.penalty = 0
        self.wilds = [self.book.wild_ranks[0]] * self.seats
        self.may_keep = False
        self.follows = rules.follow is not Follow.OFF
        self.laid: list[Card] = []
        """The cards of the play in progress."""
        self._shuffle = shuffle
        self._lay(layout)

    def _lay(self, layout: Layout) -> None:
        self.hands, self.top, stock = layout
        self.suit, self.top_wild = self.top.suit, False
        self.piles = Piles(stock, self.top, self._shuffle, reshuffle=self.rules.reshuffle)
        self._begin_turn(self.turn)

    def _begin_turn(self, seat: int) -> None:
        self.turn = seat
        self.free_draws = 0
        self.owes_call = self.rules.last_card and len(self.hands[seat]) > 1
        """Whether ending this turn with one card would be a forgotten call."""
        self.called = False

    def is_wild(self, card: Card) -> bool:
        return card in self.book.wilds[self.wilds[self.turn]]

    def fits(self, seat: int) -> frozenset[Card]:
        """The cards of the pack with which `seat` could begin a play."""
        if self.penalty:
            return self.book.answers(self.top)
        return self.book.fits(self.top, self.suit, self.top_wild, self.wilds[seat])

    def playable(self, seat: int) -> list[Card]:
        """The cards held that `seat` could play now."""
        hand = self.hands[seat]
        if self.may_keep and seat == self.turn:
            return hand[-1:]
        if self.laid and seat == self.turn:
            return self.addable(self.top, hand)
        fits = self.fits(seat)
        if len(hand) == 1 and not self.rules.special_finish:
            fits &= self.book.finishers(self.wilds[seat])
        return [card for card in hand if card in fits]

    def addable(self, top: Card, hand: list[Card]) -> list[Card]:
        """Those of the mover's cards that could be added to `top`."""
        cards = self.book.additions(top)
        if self.penalty:
            # Otherwise a run could bury the penalty under an ordinary card.
            cards &= self.book.answers(top)
        if len(hand) == 1 and not self.rules.special_finish:
            cards &= self.book.finishers(self.wilds[self.turn])
        return [card for card in hand if card in cards]

    def can_add_after(self, card: Card) -> bool:
        if not self.follows:
            return False
        rest = list(self.hands[self.turn])
        rest.remove(card)
        return bool(self.addable(card, rest))

    def call_needed(self) -> bool:
        """Whether the mover is about to be left with one card, and has not called."""
        held = len(self.hands[self.turn])
        return self.owes_call and not self.called and (held == 2 or (held == 1 and bool(self.laid)))

    def legal_actions(self) -> tuple[Action, ...]:
        if self.phase is Phase.NAME_SUIT:
            return _NAMINGS
        playable = self.playable(self.turn)
        if not playable:
            return (_DRAW,)
        actions: list[Action] = []
        held, wilds = len(self.hands[self.turn]), self.book.wilds[self.wilds[self.turn]]
        call = self.owes_call and self.call_needed()
        last = call and held == 2
        for card in dict.fromkeys(playable):
            if card in wilds and held > 1:
                actions += _WILD_PLAYS[last][card]
                if not self.can_add_after(card):
                    continue
            actions.append(_PLAYS[last][card])
        if self.may_keep:
            actions.append(Keep())
        elif self.laid:
            actions.append(Done(call and held == 1))
        elif self.penalty or not self.free_draw_refusal():
            actions.append(_DRAW)
        return tuple(actions)

    def free_draw_refusal(self) -> type[MustPlay] | None:
        if not self.rules.free_draw:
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
        return WildOnWild if self.is_wild(card) and not self.penalty else DoesNotFit
