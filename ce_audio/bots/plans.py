"""A search of the mover's own turn, which can take several cards and needs no guess at other hands.

It knows no rule: it copies the engine's position and applies moves.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ce_audio.engine import (
    Card,
    CountedDown,
    Demand,
    Done,
    Event,
    Keep,
    NameSuit,
    Play,
    Shed,
    Suit,
    View,
)
from ce_audio.engine.round import Round

Choice = Play | Keep | Done | NameSuit | Demand
Cards = tuple[Card, ...]

MOST_PLANS = 400
"""A big hand has too many orders to try them all. Long plays are tried first."""


class Plan(NamedTuple):
    """One way for the turn to go, and the table that it leaves."""

    steps: tuple[Choice, ...]
    events: tuple[Event, ...]
    after: Round
    left: Cards
    goes_out: bool

    @property
    def action(self) -> Choice:
        return self.steps[0]

    @property
    def cards(self) -> Cards:
        """Those still to be played, in order."""
        return tuple(step.card for step in self.steps if isinstance(step, Play))

    @property
    def spent(self) -> Cards:
        """Those, and any that go under them."""
        return (*self.cards, *(card for event in self.events if type(event) is Shed for card in event.cards))

    @property
    def top(self) -> Card:
        return self.after.top

    @property
    def suit(self) -> Suit:
        return self.after.suit

    @property
    def wild(self) -> bool:
        return self.after.top_wild

    @property
    def penalty(self) -> int:
        return self.after.penalty

    @property
    def follower(self) -> int:
        """The seat that moves next. It is the mover's own if the plan stops at a further turn."""
        return self.after.turn


def plans(view: View) -> list[Plan]:
    """The ways to end the turn without drawing by choice, in the order of the legal actions."""
    choices = [action for action in view.legal_actions if isinstance(action, Choice)]
    each = max(MOST_PLANS // max(len(choices), 1), 1)
    start = Plan((), (), Round.seen_from(view), view.hand, False)
    return [plan for action in choices for plan in islice(_onward(view.seat, start, action, set()), each)]


def _onward(seat: int, before: Plan, step: Choice, seen: set[object]) -> Iterator[Plan]:
    at = before.after.copy()
    events = at.apply(step)
    out = bool(at.finishers) or seat in at.out or any(type(event) is CountedDown for event in events)
    plan = Plan(
        (*before.steps, step), (*before.events, *events), at, () if out else tuple(at.hands[seat]), out
    )
    further = (
        [] if out or at.turn != seat else [each for each in at.legal_actions() if isinstance(each, Choice)]
    )
    if not further:
        yield plan
        return
    # Two orders of the same cards may come to the same thing.
    alike = sum(card.rank == at.top.rank for card in at.laid[-4:])
    state = (
        tuple(sorted(plan.left)),
        at.top,
        at.suit,
        at.phase,
        at.may_demand,
        alike,
        at.penalty,
        at.direction,
    )
    if state not in seen:
        seen.add(state)
        for each in further:
            yield from _onward(seat, plan, each, seen)
