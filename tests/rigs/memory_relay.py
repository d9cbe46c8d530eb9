"""Pairs meetings and calls as the relay does, in memory. `test_relay.py` tries the same things on the real one."""

import os
from functools import partial
from types import SimpleNamespace

from ce_audio.network import protocol
from ce_audio.network.connection import Connection
from ce_audio.options.happenings import Happening


class MemoryRelay:
    def __init__(self):
        self.reachable = True
        self.meetings, self.calls = [], []
        self.sent = []
        """Every message, with the secret of its call and whether the host sent it."""

    def at(self, scheduler, address):
        return SimpleNamespace(meet=partial(Meeting, self, scheduler), call=partial(Call, self, scheduler))

    def cut(self, *, noticed=True):
        """Every call that is open."""
        for call in [call for call in self.calls if call.other]:
            call.other = None
            if noticed:
                call.report("on_lost")


class _Reporter:
    reached = closed = False

    def report(self, name, *arguments):
        self.scheduler.post(lambda: None if self.closed else getattr(self, name)(*arguments))


class Meeting(_Reporter):
    answering = False

    def __init__(self, relay, scheduler, code):
        self.scheduler, self.code, self.version = scheduler, code, protocol.VERSION
        self.on_reached = lambda port, message: None
        self.reached = relay.reachable
        if not self.reached:
            self.report("on_failed", Happening.UNREACHABLE, "")
            return
        self.report("on_reached", 0, "")
        waiting = (each for each in relay.meetings if not (each.closed or each.answering))
        other = next((each for each in waiting if each.code.split("-")[0] == code.split("-")[0]), None)
        relay.meetings.append(self)
        secret = os.urandom(32)
        for one, two in ((self, other), (other, self)) if other else ():
            one.answering = True
            one.report(
                *(
                    ["on_met", secret, two.version]
                    if one.code == two.code
                    else ["on_failed", Happening.WRONG_CODE, ""]
                )
            )

    def after(self, seconds, act):
        self.scheduler.later(seconds, act)

    def close(self):
        self.closed = True


class Call(_Reporter, Connection):
    other = None

    def __init__(self, relay, scheduler, secret, transit_port, *, host):
        super().__init__()
        self.relay, self.scheduler, self.secret, self.host = relay, scheduler, secret, host
        self.reached = self.waiting = relay.reachable
        self.report("on_relay", self.reached)
        if not self.reached:
            self.report("on_lost")
            return
        for other in relay.calls:
            if other.waiting and (other.secret, other.host) == (secret, not host):
                for one, two in ((self, other), (other, self)):
                    one.other, one.waiting = two, False
                    one.report("on_open")
                break
        relay.calls.append(self)

    def send(self, data):
        if self.other:
            self.relay.sent.append((self.secret, self.host, data))
            self.other.report("on_message", data)

    def close(self):
        self.closed, self.waiting = True, False
        if other := self.other:
            self.other = other.other = None
            other.report("on_lost")
