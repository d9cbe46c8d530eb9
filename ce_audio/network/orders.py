"""What a member may ask of a table, besides moving and chatting. Their own game has refused what it can."""

from collections.abc import Callable
from contextlib import suppress

from ce_audio.options.friends import plain_name
from ce_audio.options.happenings import Happening
from ce_audio.options.problems import BadInput

from . import roster
from .attendance import Attendance
from .protocol import Order
from .sitting import Sitting
from .state import FormerMember, Invitation, Member, StandIn, TableState

GUESTS_PATIENCE = 60.0
"""Seconds for which someone must have kept the table waiting, before a guest may have a computer stand in."""
NUDGE_SECONDS = 10.0


class Orders:
    def __init__(
        self, state: TableState, sitting: Sitting, attendance: Attendance, clock: Callable[[], float]
    ) -> None:
        self.say_goodbye: Callable[[FormerMember], None] = lambda _: None
        self._state = state
        self._sitting = sitting
        self._attendance = attendance
        self._clock = clock
        self._nudged: dict[str, float] = {}

    def carry_out(self, member: Member, order: Order) -> None:
        state, sitting, named = self._state, self._sitting, roster.named(self._state, order.name)
        match order.what:
            case "away" if not member.onlooker:
                self.stand_in(member, StandIn.AWAY)
            case "here" if member.stand_in:
                self.stand_in(member, StandIn.NONE)
            case "nudge":
                self._nudge(member)
            case "stand in" if named and named.seats and sitting.in_play and not named.stand_in:
                self._stand_in_for_another(member, named)
            case "invite" if named and not named.host and (member.host or named is member):
                self._invite_member(member, named)
            case _ if not member.host:
                pass
            case "invite" | "invite onlooker" if not order.name:
                self._invite(Invitation(onlooker=order.what != "invite"))
            case "start" if not sitting.dealer:
                sitting.deal(sitting.plan)
            case "hints on" | "hints off":
                state.hints = order.what == "hints on"
                sitting.saving.save()
                self._attendance.announce(Happening.HINTS_ON if state.hints else Happening.HINTS_OFF)
            case "rename table":
                state.name = plain_name(order.name)
                sitting.saving.save()
                self._attendance.announce(Happening.NAMED, state.name)
            case "remove" if named and not named.host:
                self.dismiss(named, Happening.REMOVED)

    def stand_in(self, member: Member, why: StandIn) -> None:
        member.stand_in = why
        self._sitting.saving.save()
        self._attendance.announce(Happening.STAND_IN if why else Happening.BACK, member.name, but=member)
        own = {StandIn.NONE: Happening.YOU_ARE_HERE, StandIn.SILENT: Happening.YOU_WERE_SILENT}
        self._attendance.tell(member, own.get(why, Happening.YOU_ARE_AWAY))
        self._sitting.follow_stand_ins()

    def dismiss(self, member: Member, why: Happening) -> None:
        state, sitting = self._state, self._sitting
        roster.dismiss(state, member)
        if why is Happening.REMOVED:
            member.heard = 2**62
            state.former.append(FormerMember(member, Happening.YOU_WERE_REMOVED, self._clock()))
            self.say_goodbye(state.former[-1])
        sitting.saving.save()
        self._attendance.announce(why, member.name)
        if member.seats and sitting.in_play:
            self._attendance.announce(Happening.SEAT_TAKEN_OVER, member.name)
            sitting.follow_stand_ins()
        sitting.deal_if_all_have_come()

    def _invite(self, invitation: Invitation) -> None:
        with suppress(BadInput):
            roster.add_invitation(self._state, self._sitting.plan, invitation)
            self._attendance.send_rosters()
            self._sitting.saving.save()

    def _invite_member(self, asker: Member, member: Member) -> None:
        """Asking again gives the same code, so that a guest cannot wear out the mailbox."""
        if not (given := next((each for each in self._state.invitations if each.name == member.name), None)):
            self._invite(Invitation(member.onlooker, member.name))
        elif given.code:
            self._attendance.tell(asker, Happening.MEMBER_CODE, member.name, given.code)

    def _stand_in_for_another(self, member: Member, other: Member) -> None:
        dealer = self._sitting.dealer
        slow = (
            dealer
            and dealer.awaited_seat in other.seats
            and self._clock() - dealer.latest_move_time >= GUESTS_PATIENCE
        )
        if member.host or (slow and member.seats):
            self.stand_in(other, StandIn.SILENT if self._attendance.session_of(other) else StandIn.ABSENT)
        else:
            self._attendance.tell(member, Happening.TOO_SOON)

    def _nudge(self, member: Member) -> None:
        """Whoever's turn it is, or the host while there is no match."""
        sitting, attendance = self._sitting, self._attendance
        seat = sitting.dealer.awaited_seat if sitting.dealer else None
        awaited = (
            each for each in self._state.members if (seat in each.seats if sitting.in_play else each.host)
        )
        if (other := next(awaited, member)) is member:
            attendance.tell(member, Happening.NOBODY_TO_NUDGE)
        elif not attendance.session_of(other):
            attendance.tell(member, Happening.AWAY, other.name)
        else:
            if abs(self._clock() - self._nudged.get(other.name, 0)) >= NUDGE_SECONDS:
                self._nudged[other.name] = self._clock()
                attendance.tell(other, Happening.NUDGED, member.name)
            attendance.tell(member, Happening.YOU_NUDGED, other.name)
