"""The codes that a host has given out. Each is good for one guest and one try, and is then replaced."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ce_audio.options.happenings import Happening
from ce_audio.scheduler import Scheduler

from .channel import Channel, Failure
from .meeting import FIRST_MEETING_SECONDS, meet_at, new_code
from .news import News


@dataclass(eq=False)
class Invitation:
    code: str
    onlooker: bool
    channel: Channel

    @property
    def news(self) -> News:
        return News(Happening.ONLOOKER_CODE if self.onlooker else Happening.CODE, text=self.code)


class Invitations:
    def __init__(
        self,
        scheduler: Scheduler,
        relay: str,
        tell: Callable[[News], None],
        on_met: Callable[[Invitation], None],
        on_unreachable: Callable[[Invitation], None],
    ) -> None:
        self.open: list[Invitation] = []
        self._scheduler = scheduler
        self._relay = relay
        self._tell = tell
        self._on_met = on_met
        self._on_unreachable = on_unreachable

    def add(self, *, onlooker: bool) -> None:
        code = new_code([invitation.code for invitation in self.open])
        channel = meet_at(self._scheduler, self._relay, code)
        invitation = Invitation(code, onlooker, channel)
        self.open.append(invitation)
        # A code is told only once it can be used.
        channel.on_reached = lambda: self._tell(invitation.news)
        channel.on_met = partial(self._met, invitation)
        channel.on_failed = partial(self._failed, invitation)
        channel.after(FIRST_MEETING_SECONDS, partial(self._give_up_unless_reached, invitation))

    def withdraw(self, *, onlookers_too: bool) -> None:
        for invitation in [each for each in self.open if onlookers_too or not each.onlooker]:
            self.open.remove(invitation)
            invitation.channel.close()

    def _met(self, invitation: Invitation) -> None:
        self.open.remove(invitation)
        self._on_met(invitation)

    def _failed(self, invitation: Invitation, failure: Failure) -> None:
        self.open.remove(invitation)
        if not invitation.channel.reached or (
            failure is Failure.UNREACHABLE and not invitation.channel.answering
        ):
            self._on_unreachable(invitation)
        else:
            self._tell(News(Happening.CODE_SPENT, text=invitation.code))
            self.add(onlooker=invitation.onlooker)

    def _give_up_unless_reached(self, invitation: Invitation) -> None:
        if invitation in self.open and not invitation.channel.reached:
            invitation.channel.close()
            self._failed(invitation, Failure.UNREACHABLE)
