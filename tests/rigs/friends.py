"""Several people's clients in one process, with no terminal. Unless given a real relay, they never wait."""

import os
import re
import threading
import time
from contextlib import contextmanager

from ce_audio.client.friends import starting
from ce_audio.client.opening import sit_down
from ce_audio.network.relay_client import Relay
from ce_audio.options.setup import TableFlags
from tests.rigs import table
from tests.rigs.memory_relay import MemoryRelay
from tests.rigs.relay import CODE, PATIENCE


def hosting(fixed):
    """A way to begin: as the host of one guest, with this deal."""
    return lambda game: starting.host(
        game, lambda: starting.plan_for(TableFlags(deal=fixed), game.settings, 1, 0), 1
    )


class Scheduler(table.Scheduler):
    posted = threading.Event()

    def __init__(self, clock):
        super().__init__()
        self._clock = clock

    def post(self, act):
        super().post(act)
        self.posted.set()

    def later(self, seconds, act):
        self.timers.append((self._clock() + seconds, act))

    def queue_due_timers(self):
        now = self._clock()
        self.slow += [act for due, act in self.timers if due <= now]
        self.timers = [(due, act) for due, act in self.timers if due > now]


class Friend(table.Seat):
    def __init__(self, circle, person, **options):
        self.circle, self.person = circle, person
        self.heard = []
        """Every message so far."""
        self._seen = 0
        self.clock, self.relay_at = circle.clock, circle.relay_at
        with self._at_home():
            super().__init__(**{"counted": True, "relay": circle.url, "name": person, **options})

    def new_scheduler(self):
        return Scheduler(self.clock)

    @property
    def lines(self):
        return [message.text for message in self.heard]

    @property
    def member(self):
        return self.game.friends.member

    @property
    def to_move(self):
        match = self.game.friends.match
        if not match or self.client.busy or self.finished or not match.viewpoint.here:
            return False
        return match.viewpoint.own_turn or not match.viewpoint.in_play

    def told(self):
        with self._at_home():
            said = super().told()
        self.heard += self.messages
        return said

    def __call__(self, text):
        with self._at_home():
            return super().__call__(text)

    def press(self, keys):
        with self._at_home():
            return super().press(keys)

    def expect(self, pattern):
        """Wait for a new line in which the pattern is found, and give the match."""

        def search():
            while self._seen < len(self.heard):
                self._seen += 1
                if found := re.search(pattern, self.heard[self._seen - 1].text):
                    return found
            return None

        return self.circle.until(search, lambda: f"no {pattern!r} after {self.lines[-12:]}")

    def code(self):
        return self.expect(CODE)[1]

    def leave(self):
        """As when the program ends."""
        self.circle.friends.remove(self)
        super().leave()

    @contextmanager
    def _at_home(self):
        before = os.environ.get("CE_AUDIO_HOME", "")
        os.environ["CE_AUDIO_HOME"] = str(self.circle.folder / self.person)
        try:
            yield
        finally:
            os.environ["CE_AUDIO_HOME"] = before


class Circle:
    def __init__(self, folder, url=""):
        self.folder, self.url = folder, url
        self.friends = []
        self.now = 1_800_000_000.0
        self.relay = MemoryRelay()
        self.relay_at = Relay if url else self.relay.at

    def clock(self):
        return self.now

    def start(self, person, begin=sit_down, **options):
        """The same person has the same home. `options` are those of `table.Seat`."""
        self.friends.append(Friend(self, person, begin=begin, **options))
        return self.friends[-1]

    def join(self, person, code, **options):
        guest = self.start(person, **options)
        guest(f"join {code}")
        guest.expect("^You have joined")
        return guest

    def table(self, host, *guests, **options):
        """The host and the guests, dealt. `options` are the host's."""
        people = [self.start(host, **options)]
        people[0](f"host {len(guests)}")
        for code, guest in zip([people[0].code() for _ in guests], guests, strict=True):
            people.append(self.join(guest, code))
        for person in people:
            person.expect("^Round 1")
        return people

    def run_what_is_due(self):
        """False if there was nothing."""
        Scheduler.posted.clear()
        for friend in self.friends:
            friend.scheduler.queue_due_timers()
        return [friend.told() for friend in self.friends if friend.scheduler.slow]

    def settle(self):
        while self.run_what_is_due():
            pass

    def wait(self, seconds):
        end = self.now + seconds
        while self.now < end:
            self.settle()
            self.now = min(end, self._next_timer())
        self.settle()

    def until(self, condition, complaint=lambda: "it never happened"):
        """Time passes only while nothing else can happen. With a real relay, time-outs never come."""
        began, deadline = self.now, time.monotonic() + PATIENCE
        while True:
            ran = self.run_what_is_due()
            if found := condition():
                return found
            assert time.monotonic() < deadline, complaint()
            assert self.now < began + 600, complaint()
            if self.url:
                self.now += 0 if Scheduler.posted.wait(0.02) else 0.001
            elif not (ran or Scheduler.posted.is_set()):
                self.now = min(self.now + 1, self._next_timer())

    def play(self, *people, until=None):
        """Make these people's moves, by default to the end of the match."""

        def step():
            if until() if until else all(person.finished for person in people):
                return True
            if mover := next((person for person in people if person.to_move), None):
                mover.move()
                Scheduler.posted.set()
            return False

        self.until(step, lambda: str([person.lines[-4:] for person in people]))

    def close(self):
        for friend in list(self.friends):
            friend.leave()

    def _next_timer(self):
        return min((due for each in self.friends for due, _ in each.scheduler.timers), default=float("inf"))
