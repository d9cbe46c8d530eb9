"""Who sits where: first the people at the host's keyboard, then the guests, then the computers."""

from collections.abc import Sequence
from dataclasses import replace

from ce_audio.engine import MAX_SEATS, MIN_SEATS, InvalidRules
from ce_audio.options.friends import distinct_names
from ce_audio.options.names import seat_names
from ce_audio.options.problems import BadInput, Problem, impossible
from ce_audio.options.setup import Setup
from ce_audio.storage.record import encode_setup

from .state import Invitation, Member, TableState, new_secret


def new_table(relay: str, plan: Setup, own: int, *, onlookers: int, hints: bool) -> TableState:
    """The plan's first `own` people are at the host's keyboard, and the rest of its people are to be invited."""
    host = Member(new_secret(), list(distinct_names(plan.names[:own])), host=True, local=True)
    invitations = [Invitation(onlooker) for onlooker in [False] * (plan.people - own) + [True] * onlookers]
    return TableState(relay, encode_setup(plan), [host], invitations, hints)


def seated(plan: Setup, players: Sequence[Member], earlier_matches: int) -> Setup:
    """The plan's rules and computer players, with these members. Raises `BadInput`."""
    wanted = [name for member in players for name in member.names]
    people, seats = len(wanted), count_seats(plan, len(wanted))
    if not players:
        raise BadInput(Problem.SEATS, least=MIN_SEATS, most=MAX_SEATS, seats=0)
    names = distinct_names(seat_names([*wanted, *plan.names[plan.people :]], people, seats))
    fixed = plan.deal if plan.deal and len(plan.deal.hands) == seats else None
    own = len(players[0].names) if players[0].host else 0
    elsewhere = tuple(range(own, people))
    return replace(plan, names=names, deal=fixed, elsewhere=elsewhere, leader=earlier_matches % seats)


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
