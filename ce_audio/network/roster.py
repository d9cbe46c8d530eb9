"""Who belongs to a table: admitting, moving and dismissing members, and their standings."""

from collections.abc import Iterable

from ce_audio.options.friends import MOST_ONLOOKERS, plain_name
from ce_audio.options.happenings import Happening
from ce_audio.options.problems import BadInput, Problem
from ce_audio.options.setup import Setup

from .seating import count_seats
from .state import FormerMember, Invitation, Member, Standings, TableState

EVENING_SECONDS = 6 * 3600
"""A longer gap between two results begins a new evening."""


def add_invitation(state: TableState, plan: Setup, invitation: Invitation) -> None:
    """Raises `BadInput` if there is no room."""
    alike = sum(len(each.names) for each in state.members if each.onlooker == invitation.onlooker)
    alike += sum(each.onlooker == invitation.onlooker and not each.name for each in state.invitations)
    if invitation.for_new_player:
        count_seats(plan, alike + 1)
    elif not invitation.name and alike >= MOST_ONLOOKERS:
        raise BadInput(Problem.TOO_MANY_ONLOOKERS, limit=MOST_ONLOOKERS)
    state.invitations.append(invitation)


def invite_up_to(state: TableState, plan: Setup, guests: int, onlookers: int) -> None:
    """Counting those who are members or invited already. Raises `BadInput` if there is no room."""
    guests -= sum(not (each.host or each.onlooker) for each in state.members)
    guests -= sum(each.for_new_player for each in state.invitations)
    onlookers -= sum(each.onlooker for each in state.members)
    onlookers -= sum(each.onlooker for each in state.invitations)
    for onlooker in [False] * guests + [True] * onlookers:
        add_invitation(state, plan, Invitation(onlooker))


def admit(state: TableState, invitation: Invitation, wanted: str, taken: Iterable[str], now: float) -> Member:
    state.invitations.remove(invitation)
    if member := named(state, invitation.name):
        if not member.local:
            old = Member(member.secret, member.names, heard=2**62)
            state.former.append(FormerMember(old, Happening.YOU_MOVED, now))
        member.secret, member.local, member.old_meeting = invitation.secret, invitation.local, None
        return member
    name = plain_name(wanted, [*taken, *(name for each in state.members for name in each.names)])
    member = Member(
        invitation.secret, [name], invitation.onlooker, local=invitation.local, heard=state.latest_chat
    )
    state.members.append(member)
    return member


def dismiss(state: TableState, member: Member) -> None:
    state.members.remove(member)
    state.invitations = [each for each in state.invitations if each.name != member.name]
    state.vacant.update(member.seats)
    for wins in (state.standings.all_time, state.standings.evening):
        wins.pop(member.name, None)


def named(state: TableState, name: str) -> Member | None:
    return next((member for member in state.members if name in member.names), None)


def count_result(state: TableState, match: str, winners: Iterable[str], now: float) -> None:
    standings = state.standings
    standings.evening = this_evening(standings, now)
    standings.latest_match, standings.latest_time = match, now
    for name in winners:
        if (member := named(state, name)) and member.seats:
            for wins in (standings.all_time, standings.evening):
                wins[name] = wins.get(name, 0) + 1


def this_evening(standings: Standings, now: float) -> dict[str, int]:
    return standings.evening if now - standings.latest_time < EVENING_SECONDS else {}
