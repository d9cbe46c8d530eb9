"""Brings a table's guests to it through the relay: a code for each invitation, and a link for each member."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ce_audio.options.happenings import Happening, code_news
from ce_audio.scheduler import Scheduler

from . import protocol
from .hosted import HostedTable
from .link import Link
from .outdated import wait_for_outdated
from .relay_client import MEETING_SECONDS, PLACE_DIGITS, Call, Meeting, Relay, wormhole_code
from .state import Invitation

MOST_TRIES = 3
"""The public mailbox lists its meeting places, so a stranger could otherwise guess for ever."""
FORGOTTEN_SECONDS = 9 * 60
"""The mailbox may forget a code 11 minutes after its host was last there."""
CHECK_SECONDS = 20.0


@dataclass
class _Offer:
    code: str
    meeting: Meeting
    last_online: float
    online: bool = False


class Entrance:
    """A code is good for one guest and one try, and is then replaced."""

    def __init__(
        self, table: HostedTable, relay: Relay, scheduler: Scheduler, clock: Callable[[], float]
    ) -> None:
        self.on_relay: Callable[[bool], None] = lambda answers: None
        self.on_relay_says: Callable[[str], None] = lambda text: None
        self.on_no_code: Callable[[Happening, str], None] = lambda why, text: None
        self._table = table
        self._tell = table.attendance.tell_hosts
        self._relay = relay
        self._scheduler = scheduler
        self._clock = clock
        self._links: dict[bytes, Link] = {}
        self._offers: dict[Invitation, _Offer] = {}
        self._outdated: dict[bytes, list[Meeting]] = {}

    def follow(self) -> None:
        table = self._table
        invitations = [] if table.stopped else [each for each in table.state.invitations if not each.local]
        callers = [] if table.stopped else table.callers
        self._follow_links(
            {each.secret for each in callers} | {each.secret for each in invitations if each.secret}
        )
        self._follow_outdated(
            {each.secret: each.old_meeting for each in callers if each.old_meeting is not None}
        )
        for invitation in self._offers.keys() - invitations:
            self._offers.pop(invitation).meeting.close()
        for invitation in invitations:
            if invitation not in self._offers:
                self._offer(invitation)

    def _follow_links(self, wanted: set[bytes]) -> None:
        def call(secret: bytes) -> Call:
            return self._relay.call(secret, self._table.state.transit_port, host=True)

        for secret in self._links.keys() - wanted:
            self._links.pop(secret).stop()
        for secret in wanted - self._links.keys():
            link = self._links[secret] = Link(partial(call, secret), self._scheduler, self._clock)
            link.on_open, link.on_relay = partial(self._table.connect, secret, link), self._note_relay

    def _note_relay(self, answers: bool) -> None:
        self.on_relay(answers)

    def _follow_outdated(self, numbers: dict[bytes, int]) -> None:
        for secret in self._outdated.keys() - numbers:
            for meeting in self._outdated.pop(secret):
                meeting.close()
        for secret in numbers.keys() - self._outdated.keys():
            # The guest's number is the host's or the next.
            tell, number = partial(self._tell, Happening.GUEST_MUST_UPDATE), numbers[secret]
            self._outdated[secret] = [
                wait_for_outdated(self._relay, secret, n, tell) for n in (number, number + 1)
            ]

    def _offer(self, invitation: Invitation) -> None:
        places = {offer.code[:PLACE_DIGITS] for offer in self._offers.values()}
        while (code := str(10**8 + secrets.randbelow(9 * 10**8)))[:PLACE_DIGITS] in places:
            pass
        meeting = self._relay.meet(wormhole_code(code))
        offer = self._offers[invitation] = _Offer(code, meeting, self._clock())
        meeting.on_reached = partial(self._publish, invitation, offer)
        meeting.on_online = partial(self._note_online, invitation, offer)
        meeting.on_met = partial(self._met, invitation, offer)
        meeting.on_failed = partial(self._failed, invitation)
        meeting.after(
            MEETING_SECONDS,
            lambda: None if meeting.reached else self._failed(invitation, Happening.UNREACHABLE),
        )

    def _publish(self, invitation: Invitation, offer: _Offer, transit_port: int, message: str) -> None:
        self._table.state.transit_port, invitation.code = transit_port, offer.code
        offer.online, offer.last_online = True, self._clock()
        self.on_relay_says(message)
        self._tell(code_news(invitation.onlooker, invitation.name), invitation.name, offer.code)
        self._keep_watch(invitation, offer)

    def _note_online(self, invitation: Invitation, offer: _Offer, online: bool) -> None:
        offer.online, invitation.code = online, offer.code if online else ""
        self.on_relay(online)
        self._table.attendance.send_rosters()
        self._check_age(invitation, offer)

    def _keep_watch(self, invitation: Invitation, offer: _Offer) -> None:
        if not offer.meeting.closed:
            self._check_age(invitation, offer)
            self._scheduler.later(CHECK_SECONDS, partial(self._keep_watch, invitation, offer))

    def _check_age(self, invitation: Invitation, offer: _Offer) -> None:
        """The clock goes on while a lid is closed."""
        wanted = invitation in self._table.state.invitations
        if wanted and offer.online and self._clock() - offer.last_online > FORGOTTEN_SECONDS:
            self._replace(invitation, Happening.CODE_EXPIRED, invitation.failed_tries)
        elif offer.online:
            offer.last_online = self._clock()

    def _met(self, invitation: Invitation, offer: _Offer, secret: bytes, version: int) -> None:
        offer.meeting.close()
        if version == protocol.VERSION:
            invitation.secret = secret
            self._scheduler.later(
                2 * MEETING_SECONDS, partial(self._failed, invitation, Happening.NOBODY_THERE)
            )
            self.follow()
        else:
            what = Happening.YOU_MUST_UPDATE if version > protocol.VERSION else Happening.GUEST_MUST_UPDATE
            self._tell(what)
            self._failed(invitation, what)

    def _failed(self, invitation: Invitation, why: Happening, text: str = "") -> None:
        if invitation not in self._offers or invitation not in self._table.state.invitations:
            return
        if (
            why in (Happening.UNREACHABLE, Happening.RELAY_REFUSES)
            or not self._offers[invitation].meeting.reached
        ):
            self._table.state.invitations.remove(invitation)
            self.follow()
            self.on_no_code(why if why is Happening.RELAY_REFUSES else Happening.UNREACHABLE, text)
        else:
            tries = invitation.failed_tries + 1
            self._replace(
                invitation, Happening.CODE_SPENT if tries < MOST_TRIES else Happening.CODE_WITHDRAWN, tries
            )

    def _replace(self, invitation: Invitation, why: Happening, tries: int) -> None:
        invitations = self._table.state.invitations
        invitations.remove(invitation)
        if tries < MOST_TRIES:
            invitations.append(Invitation(invitation.onlooker, invitation.name, failed_tries=tries))
        self._tell(why, invitation.name, self._offers[invitation].code)
        self.follow()
