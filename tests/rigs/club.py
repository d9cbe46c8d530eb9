"""A club: in this process with a clock of its own, or as `ce-audio serve`."""

import heapq
import itertools
import json
import os
import re
import subprocess
import time
from collections import deque
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from http.client import HTTPConnection
from queue import Empty, SimpleQueue
from threading import Thread
from urllib.parse import urlsplit

from ce_audio.club.club import Club
from ce_audio.club.seats import club_client
from ce_audio.storage.club import ClubFile
from ce_audio.web.session import Arrival
from tests.rigs.terminal import GAME

ORIGIN = "https://club.example.org"


class Evening:
    """The club, its scheduler and its clock. Nothing waits."""

    def __init__(self, path):
        self.path, self.now, self.visitors = path, time.time(), []
        self._order = itertools.count()
        self._open()

    def _open(self):
        self._posted, self._timers = deque(), []
        self.file = ClubFile(self.path, 0)
        self.club = Club(self.file, self, lambda: self.now)

    def post(self, act):
        self._posted.append(act)

    def later(self, seconds, act):
        heapq.heappush(self._timers, (self.now + seconds, next(self._order), act))

    def background(self, work, then):
        self.post(lambda: then(work()))

    def settle(self):
        while True:
            for visitor in self.visitors:
                visitor.lines += [message.text for message in visitor.client.take(whole=True)]
            if not self._posted:
                return
            while self._posted:
                self._posted.popleft()()

    def wait(self, seconds):
        """Each timer that is due by then goes off once."""
        self.now += seconds
        while self._timers and self._timers[0][0] <= self.now:
            self.post(heapq.heappop(self._timers)[2])
        self.settle()

    def crash(self):
        self.visitors = []
        self.file.close()
        self._open()

    def visit(self, device, code="", address="192.0.2.1"):
        visitor = Visitor(self, device, code, address)
        self.visitors.append(visitor)
        self.settle()
        return visitor

    def player(self, name, code="", **where):
        visitor = self.visit(name, code, **where)
        if visitor.screen.id == "club-name":
            visitor.type(name)
        return visitor

    def table(self, *names):
        """A private one, dealt. The first is its host."""
        host = self.player(names[0])
        host.type(f"host {len(names) - 1}")
        code = host.code
        return host, *(self.player(name, code) for name in names[1:])


class Visitor:
    def __init__(self, evening, device, code, address):
        self.evening, self.lines, self.id = evening, [], sha256(device.encode()).hexdigest()[:32]
        self.client = club_client(evening.club, Arrival(self.id, "en", "", address, ORIGIN), evening, code)

    @property
    def screen(self):
        return self.client.screen

    @property
    def labels(self):
        return [", ".join(filter(None, (item.label, item.value))) for item in self.screen.items]

    @property
    def code(self):
        return re.search(r"#(\d{9})", self.type("code"))[1]

    @property
    def heard(self):
        return " ".join(self.lines)

    def type(self, *texts):
        return self._each(self.client.type, texts)

    def choose(self, *ids):
        return self._each(self.client.choose, ids)

    def move(self):
        """Any, if one is asked for."""
        screen = self.screen
        moves = [item.id for item in screen.items if item.move and item.enabled]
        if moves and screen.asks not in ("nothing", "rematch"):
            self.choose(moves[0])
            return True
        return False

    def go(self):
        self.evening.visitors.remove(self)
        self.client.close()
        self.evening.settle()

    def _each(self, do, steps):
        before = len(self.lines)
        for step in steps:
            do(step)
            self.evening.settle()
        return " ".join(self.lines[before:])


@contextmanager
def serving(path, *flags, port=0):
    """Gives the process and its address. Its log goes beside its file."""
    command = [*GAME, "serve", *map(str, ("--file", path, "--port", port, *flags))]
    with (
        path.with_suffix(".log").open("a") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, encoding="utf-8") as server,
    ):
        try:
            yield server, re.search(r"https?://[^/\s]+", server.stdout.readline())[0]
        finally:
            server.terminate()


class Console:
    """A real game, through pipes."""

    def __init__(self, process):
        self.process, self.lines, self._unread = process, [], SimpleQueue()
        Thread(
            target=lambda: [*map(self._unread.put, process.stdout), self._unread.put(None)], daemon=True
        ).start()

    def type(self, text):
        print(text, file=self.process.stdin, flush=True)

    def expect(self, pattern):
        with suppress(Empty):
            while (line := self._unread.get(timeout=25)) is not None:
                self.lines.append(line)
                if found := re.search(pattern, line):
                    return found
        raise AssertionError(f"no {pattern!r} in {self.lines}")


@contextmanager
def console(home, link, *flags, **environment):
    env = os.environ | {"CE_AUDIO_HOME": str(home), **environment}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*GAME, "--server", link, *flags], env=env, encoding="utf-8", **pipes) as process:
        try:
            yield Console(process)
        finally:
            process.kill()


class Device:
    """Makes a console's requests, with nothing behind them."""

    def __init__(self, address, connect=None, **headers):
        self.headers = {"Origin": address, **{name.replace("_", "-"): each for name, each in headers.items()}}
        self._connect = connect or (lambda: HTTPConnection(urlsplit(address).netloc))

    def send(self, method, path, body=None):
        with closing(self._connect()) as connection:
            connection.request(method, path, body, self.headers)
            response = connection.getresponse()
            if cookie := response.getheader("Set-Cookie"):
                self.headers["Cookie"] = cookie.partition(";")[0]
            return response.status, response.read()

    def knock(self, secret=""):
        return json.loads(self.send("POST", "/door", json.dumps({"secret": secret}))[1])

    def ask(self, kind, **fields):
        status, body = self.send("POST", "/club", json.dumps({"type": kind, **fields}))
        return json.loads(body) if status == 200 else status
