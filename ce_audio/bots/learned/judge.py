"""One seat's view, put to the network."""

from collections.abc import Iterable, Sequence

import numpy as np

from ce_audio.engine import DECK, Card, Play, SuitNamed, View, pack_for

from ..memory import Chose, NewHand, Restocked, Stuck, Took, clues
from ..moves import Move, suit_after
from .beliefs import Beliefs
from .deck import INDEX, Floats
from .features import NEIGHBOURS, Options, Positions, features
from .network import layers, speciality, trained


def preferences(view: View, moves: Sequence[Move]) -> list[float]:
    """How much the network likes each move. Only the differences mean anything."""
    weights = trained(speciality(view.rules, len(view.counts)))
    liking: list[float] = layers(weights, describe(view, moves))[-1][:, 0].tolist()
    return liking


def describe(view: View, moves: Sequence[Move]) -> Floats:
    options = Options(
        table=np.zeros(len(moves), np.intp),
        card=np.array([INDEX[move.card if isinstance(move, Play) else view.top] for move in moves]),
        suit=np.array([suit_after(move) for move in moves]),
        spent=np.array([isinstance(move, Play) for move in moves]),
    )
    return features(_position(view), options)


def _position(view: View) -> Positions:
    seats = len(view.counts)
    order = (view.seat + np.arange(seats) * (1 if view.clockwise else -1)) % seats
    neighbours = order[NEIGHBOURS % seats]
    return Positions(
        rules=view.rules,
        hand=_counted(view.hand)[None],
        discards=_counted(view.discards)[None],
        suit=np.array([view.suit]),
        stock=np.array([view.stock]),
        penalty=np.array([view.penalty]),
        counts=np.array(view.counts)[None, order],
        scores=np.array(view.scores)[None, order],
        wilds=np.array(view.wilds)[None, order],
        room=_beliefs(view, set(neighbours.tolist()) - {view.seat}).room[:, neighbours],
    )


def _counted(cards: Iterable[Card]) -> Floats:
    return np.bincount([INDEX[card] for card in cards], minlength=len(DECK)).astype(np.float32)


def _beliefs(view: View, watched: set[int]) -> Beliefs:
    seats = len(view.counts)
    beliefs = Beliefs(1, seats)
    history = list(clues(view))
    # Only a seat's latest hand matters, and all through that hand its wild rank has been what it is now.
    dealt = {clue.seat: index for index, clue in enumerate(history) if isinstance(clue, NewHand)}
    for index, clue in enumerate(history):
        if isinstance(clue, Restocked):
            beliefs.restocked(0, _counted(clue.cards), len(pack_for(seats)) // len(DECK))
        elif clue.seat in watched and index >= dealt.get(clue.seat, 0):
            match clue:
                case NewHand(seat, cards):
                    beliefs.new_hand(0, seat, cards)
                case Took(seat, cards):
                    beliefs.took(0, seat, cards)
                case Stuck(seat, suit, rank, kept):
                    beliefs.stuck(0, seat, suit, rank, view.wilds[seat], kept)
                case Chose(seat, card, suit, rank):
                    beliefs.chose(0, seat, INDEX[card], suit, rank, view.wilds[seat])
                case SuitNamed(seat, suit):
                    beliefs.named(0, seat, suit)
    return beliefs
