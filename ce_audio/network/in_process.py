"""A member whose client runs in the table's own process: the host, or a browser that the host serves."""

from collections.abc import Callable

from ce_audio.scheduler import Scheduler

from .connection import in_memory
from .hosted import HostedTable
from .membership import Membership
from .state import Invitation, MembershipState


def connect_in_process(
    table: HostedTable, secret: bytes, name: str, scheduler: Scheduler, clock: Callable[[], float]
) -> Membership:
    """A secret that the table does not know becomes a player of this name. Raises `BadInput` if there is no room."""
    member = Membership(MembershipState("", name, secret), None, scheduler, clock)
    if not table.knows(secret):
        member.joining = True
        waiting = [each for each in table.state.invitations if each.local and each.secret in (b"", secret)]
        if waiting:
            max(waiting, key=lambda each: each.secret).secret = secret
        else:
            table.invite(Invitation(local=True, secret=secret))
    tables_end, members_end = in_memory(scheduler)
    table.connect(secret, tables_end)
    member.connect(members_end)
    return member
