"""Who sits where: first the people at the host's keyboard, then the guests, then the computers."""

from collections.abc import Sequence
from dataclasses import replace

from ce_audio.engine import MAX_SEATS, MIN_SEATS, InvalidRules
from ce_audio.options.friends import distinct_names
from ce_audio.options.names import seat_names
from ce_audio.options.problems import BadInput, Problem, impossible
from ce_audio.options.setup import Setup
from ce_audio.storage.record import encode_setup

from .party import Hosting


def new_party(relay: str, plan: Setup, own: int, *, onlookers: int, hints: bool) -> Hosting:
    """The plan's first `own` people are here, and the rest of its people are to be invited."""
    names = list(distinct_names(plan.names[:own]))
    return Hosting(relay, encode_setup(plan), names, plan.people - own, onlookers, hints)


def seated(plan: Setup, own: Sequence[str], guests: Sequence[str]) -> Setup:
    """The plan's rules and computer players, with these people. Raises `BadInput`."""
    people = len(own) + len(guests)
    seats = count_seats(plan, people)
    names = distinct_names(seat_names([*own, *guests, *plan.names[plan.people :]], people, seats))
    fixed = plan.deal if plan.deal and len(plan.deal.hands) == seats else None
    return replace(plan, names=names, deal=fixed, elsewhere=tuple(range(len(own), people)))


def count_seats(plan: Setup, people: int) -> int:
    """Raises `BadInput` if so many cannot be dealt in."""
    seats = people + len(plan.levels)
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise BadInput(Problem.SEATS, least=MIN_SEATS, most=MAX_SEATS, seats=seats)
    try:
        plan.rules.check_seats(seats)
    except InvalidRules as error:
        raise impossible(error) from None
    return seats
