"""Views and their plans, put to the network."""

from collections.abc import Sequence

import numpy as np

from ce_audio.engine import Keep, View

from ..memory import NewHand, Restocked, clues
from ..plans import Plan
from .beliefs import Beliefs
from .deck import INDEX, Floats, Ints, deck_for
from .family_features import family_features
from .features import NEIGHBOURS, Options, Positions, features
from .network import layers, speciality, trained


def preferences(view: View, plans: Sequence[Plan]) -> list[float]:
    """How much the network likes each plan. Only the differences mean anything."""
    weights = trained(speciality(view.rules, len(view.counts)))
    rows = describe([view], [plans], recall(view).room)
    liking: list[float] = layers(weights, rows[:, : len(weights[0])])[-1][:, 0].tolist()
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
    """A row for each plan of each view. The views share their rules and seats in play, and `room` is `Beliefs.room`."""
    positions, options = _positions(views, room), _options(views, plans)
    rows = features(positions, options)
    every = [plan for each in plans for plan in each]
    return np.hstack([rows, family_features(positions, options, every, [view.seat for view in views])])


def neighbours(views: Sequence[View]) -> Ints:
    order = _order(views)
    return order[:, NEIGHBOURS % order.shape[1]]


def _order(views: Sequence[View]) -> Ints:
    """The seats still in play, in order from the one to move."""
    return np.array([view.order for view in views])


def _positions(views: Sequence[View], room: Floats) -> Positions:
    deck, rows, order = deck_for(views[0].rules), np.arange(len(views))[:, None], _order(views)
    return Positions(
        rules=views[0].rules,
        seats=len(views[0].counts),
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
        acts=np.array([not isinstance(plan.action, Keep) for plan in every]),
        demand=np.array([plan.after.demand or 0 for plan in every]),
        left=deck_for(views[0].rules).each_counted([plan.left for plan in every]),
        # Where no neighbour moves next, the nearest stands in.
        follower=follows.argmax(1),
    )
