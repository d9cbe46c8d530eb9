"""Several people's clients in one process, with no terminal, playing through the real relay."""

import os
import re
import threading
import time
from contextlib import contextmanager

from ce_audio.client.opening import sit_down
from tests.rigs import table
from tests.rigs.relay import CODE, PATIENCE

SHORTEST_TIME_OUT = 3


class Scheduler(table.Scheduler):
    """Short timers run by themselves. Time-outs run only at `pass_time`, however busy the machine is."""

    posted = threading.Event()

    def __init__(self):
        super().__init__()
        self._short = []

    def post(self, act):
        super().post(act)
        self.posted.set()

    def later(self, seconds, act):
        if seconds < SHORTEST_TIME_OUT:
            self._short.append((time.monotonic() + seconds, act))
        else:
            super().later(seconds, act)

    def queue_due_timers(self):
        now = time.monotonic()
        self.slow += [act for due, act in self._short if due <= now]
        self._short = [(due, act) for due, act in self._short if due > now]


class Friend(table.Seat):
    new_scheduler = Scheduler

    def __init__(self, circle, person, **options):
        self.circle, self.person = circle, person
        self.heard = []
        """Every message so far."""
        self._seen = 0
        with self._at_home():
            super().__init__(**{"counted": True, "relay": circle.relay, "name": person, **options})

    @property
    def lines(self):
        return [message.text for message in self.heard]

    @property
    def side(self):
        return self.game.friends.side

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
        wanted = {"CE_AUDIO_HOME": str(self.circle.folder / self.person)}
        before = {name: os.environ.get(name, "") for name in wanted}
        os.environ.update(wanted)
        try:
            yield
        finally:
            os.environ.update(before)


class Circle:
    def __init__(self, folder, relay):
        self.folder, self.relay = folder, relay
        self.friends = []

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
        Scheduler.posted.clear()
        for friend in self.friends:
            friend.scheduler.queue_due_timers()
            if friend.scheduler.slow:
                friend.told()

    def until(self, condition, complaint=lambda: "it never happened"):
        deadline = time.monotonic() + PATIENCE
        while True:
            self.run_what_is_due()
            if found := condition():
                return found
            assert time.monotonic() < deadline, complaint()
            Scheduler.posted.wait(0.02)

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
