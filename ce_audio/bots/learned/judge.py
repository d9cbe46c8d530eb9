"""Views and their plans, put to the network."""

from collections.abc import Sequence

import numpy as np

from ce_audio.engine import EffectKind, View

from ..memory import NewHand, Restocked, clues
from ..moves import is_family
from ..plans import Plan
from .beliefs import Beliefs
from .deck import INDEX, Floats, Ints, deck_for
from .family_features import family_features
from .features import NEIGHBOURS, Options, Positions, features
from .network import layers, speciality, trained


def preferences(view: View, plans: Sequence[Plan]) -> list[float]:
    """How much the network likes each plan. Only the differences mean anything."""
    weights = trained(speciality(view.rules, len(view.counts)))
    liking: list[float] = layers(weights, describe([view], [plans], recall(view).room))[-1][:, 0].tolist()
    return liking


def recall(view: View) -> Beliefs:
    """What the round so far says about the hands that the features ask about."""
    beliefs = Beliefs(deck_for(view.rules), 1, len(view.counts))
    watched = set(neighbours([view])[0].tolist()) - {view.seat}
    history = list(clues(view))
    dealt = {clue.seat: index for index, clue in enumerate(history) if isinstance(clue, NewHand)}
    for index, clue in enumerate(history):
        # Only a seat's latest hand matters.
        if isinstance(clue, Restocked) or (clue.seat in watched and index >= dealt.get(clue.seat, 0)):
            beliefs.learn(0, clue)
    return beliefs


def describe(views: Sequence[View], plans: Sequence[Sequence[Plan]], room: Floats) -> Floats:
    """A row for each plan of each view. The views share their rules and table size, and `room` is `Beliefs.room`."""
    positions, options = _positions(views, room), _options(views, plans)
    rows = features(positions, options)
    if not is_family(positions.rules):
        return rows
    every = [plan for each in plans for plan in each]
    return np.hstack([rows, family_features(positions, options, every, [view.seat for view in views])])


def neighbours(views: Sequence[View]) -> Ints:
    return _order(views)[:, NEIGHBOURS % len(views[0].counts)]


def _order(views: Sequence[View]) -> Ints:
    """The seats in order of play, from each view's own."""
    seats = len(views[0].counts)
    first, step = np.array([(view.seat, 1 if view.clockwise else -1) for view in views]).T[:, :, None]
    order: Ints = (first + step * np.arange(seats)) % seats
    return order


def _positions(views: Sequence[View], room: Floats) -> Positions:
    deck, rows, order = deck_for(views[0].rules), np.arange(len(views))[:, None], _order(views)
    return Positions(
        rules=views[0].rules,
        hand=deck.each_counted([view.hand for view in views]),
        discards=deck.each_counted([view.discards for view in views]),
        suit=np.array([view.suit for view in views]),
        stock=np.array([view.stock for view in views]),
        penalty=np.array([view.penalty for view in views]),
        counts=np.array([view.counts for view in views])[rows, order],
        scores=np.array([view.scores for view in views])[rows, order],
        wilds=np.array([view.wilds for view in views])[rows, order],
        room=room[rows, order[:, NEIGHBOURS % order.shape[1]]],
    )


def _options(views: Sequence[View], plans: Sequence[Sequence[Plan]]) -> Options:
    every = [plan for each in plans for plan in each]
    table = np.arange(len(views)).repeat([len(each) for each in plans])
    follows = neighbours(views)[table] == np.array([plan.follower for plan in every])[:, None]
    return Options(
        table=table,
        card=np.array([INDEX[plan.top] for plan in every]),
        suit=np.array([plan.suit for plan in every]),
        spent=np.array([bool(plan.cards) for plan in every]),
        acts=np.array([plan.effect is not EffectKind.PLAIN for plan in every]),
        left=deck_for(views[0].rules).each_counted([plan.left for plan in every]),
        # Where no neighbour moves next, the nearest stands in.
        follower=follows.argmax(1),
    )
