"""Brings a table's guests to it through the relay: a code for each invitation, and a link for each member."""

import secrets
from collections.abc import Callable
from functools import partial

from ce_audio.options.happenings import Happening
from ce_audio.scheduler import Scheduler

from . import protocol
from .hosted import HostedTable
from .link import Link
from .relay_client import MEETING_SECONDS, PLACE_DIGITS, Meeting, Relay
from .state import Invitation


class Entrance:
    """A code is good for one guest and one try, and is then replaced."""

    def __init__(
        self, table: HostedTable, relay: Relay, scheduler: Scheduler, clock: Callable[[], float]
    ) -> None:
        self.on_relay: Callable[[bool], None] = lambda answers: None
        self.on_no_code: Callable[[], None] = lambda: None
        self._table = table
        self._relay = relay
        self._scheduler = scheduler
        self._clock = clock
        self._links: dict[bytes, Link] = {}
        self._meetings: dict[Invitation, Meeting] = {}
        self._places: set[str] = set()

    def follow(self) -> None:
        table = self._table
        invitations = [] if table.closed else table.state.invitations
        guests = {member.secret for member in table.state.members if not (member.host or table.closed)}
        guests |= {each.secret for each in invitations if each.secret}
        for secret in self._links.keys() - guests:
            self._links.pop(secret).stop()
        for secret in guests - self._links.keys():
            link = self._links[secret] = Link(
                partial(self._relay.call, secret, host=True), self._scheduler, self._clock
            )
            link.on_open, link.on_relay = partial(table.connect, secret, link), self.on_relay
        for invitation in self._meetings.keys() - invitations:
            self._meetings.pop(invitation).close()
        for invitation in invitations:
            if invitation not in self._meetings:
                self._offer(invitation)

    def _offer(self, invitation: Invitation) -> None:
        while (code := str(10**8 + secrets.randbelow(9 * 10**8)))[:PLACE_DIGITS] in self._places:
            pass
        self._places.add(code[:PLACE_DIGITS])
        meeting = self._meetings[invitation] = self._relay.meet(code)
        meeting.on_reached = partial(self._publish, invitation, code)
        meeting.on_met = partial(self._met, invitation)
        meeting.on_failed = partial(self._failed, invitation)
        meeting.after(
            MEETING_SECONDS, lambda: None if meeting.reached else meeting.on_failed(Happening.UNREACHABLE)
        )

    def _publish(self, invitation: Invitation, code: str) -> None:
        invitation.code = code
        self._table.tell_hosts(Happening.ONLOOKER_CODE if invitation.onlooker else Happening.CODE, code=code)

    def _met(self, invitation: Invitation, secret: bytes, version: int) -> None:
        self._meetings[invitation].close()
        if version == protocol.VERSION:
            invitation.secret = secret
            self._scheduler.later(
                2 * MEETING_SECONDS, partial(self._failed, invitation, Happening.NOBODY_THERE)
            )
            self.follow()
        else:
            what = Happening.YOU_MUST_UPDATE if version > protocol.VERSION else Happening.GUEST_MUST_UPDATE
            self._table.tell_hosts(what)
            self._failed(invitation, what)

    def _failed(self, invitation: Invitation, why: Happening) -> None:
        invitations = self._table.state.invitations
        if invitation not in invitations or self._table.closed:
            return
        invitations.remove(invitation)
        if why is Happening.UNREACHABLE or not invitation.code:
            self.on_no_code()
        else:
            invitations.append(Invitation(invitation.onlooker))
            self._table.tell_hosts(Happening.CODE_SPENT, code=invitation.code)
        self.follow()
