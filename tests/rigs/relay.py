"""The real relay on loopback, and real games that play through it by pipes."""

import os
import re
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress

GAME = [sys.executable, "-m", "ce_audio"]
PATIENCE = 90
CODE = r"code (?:for an onlooker )?is (\d{3} \d{3} \d{3})\."
ASKED = r"^(?:Your turn\. |Name a suit)"


class Program:
    """Keeps every line that it prints, with the time at which it came."""

    def __init__(self, *flags, env, command=GAME):
        self.process = subprocess.Popen(
            [*command, *map(str, flags)],
            env=env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            bufsize=1,
        )
        self.lines, self.times, self.typed = [], [], []
        self.plays = False
        """Whether it answers each turn line with a move."""
        self._seen = 0
        self._ended = False
        self._changed = threading.Condition()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            with self._changed:
                self.lines.append(line.rstrip("\n"))
                self.times.append(time.perf_counter())
                if self.plays and re.search(ASKED, line):
                    self.type(answer(line))
                self._changed.notify_all()
        with self._changed:
            self._ended = True
            self._changed.notify_all()
        self.process.stdout.close()

    def type(self, *lines):
        self.typed += lines
        with suppress(OSError, ValueError):
            self.process.stdin.write("".join(f"{line}\n" for line in lines))

    def play(self):
        """From now on, beginning with any turn line that is still unanswered."""
        with self._changed:
            self.plays = True
            self.type("")

    def expect(self, pattern, timeout=PATIENCE, *, keep=False):
        """Wait for a new line in which the pattern is found, and give the match. `keep` leaves it new."""

        def search():
            while self._seen < len(self.lines):
                self._seen += 1
                if found := re.search(pattern, self.lines[self._seen - 1]):
                    return found
            return self._ended

        with self._changed:
            found = self._changed.wait_for(search, timeout)
        assert isinstance(found, re.Match), f"no {pattern!r} after {self.lines[-15:]}"
        self._seen -= keep
        return found

    @property
    def heard_at(self):
        """When the line that was expected last came."""
        return self.times[self._seen - 1]

    def code(self):
        return self.expect(CODE)[1]

    def finish(self):
        """End its input, and give its exit status."""
        with suppress(OSError):
            self.process.stdin.close()
        with self._changed:
            assert self._changed.wait_for(lambda: self._ended, PATIENCE), self.lines[-15:]
        return self.process.wait(PATIENCE)

    def kill(self):
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()


def answer(line):
    """A legal move, for a turn line under rules with no call of last card."""
    if line.startswith("Name a suit"):
        return "hearts"
    card = re.search(r"You can play (?:the )?(wild )?(\w+ of \w+)", line)
    return "draw" if not card else f"{card[2]} hearts" if card[1] else card[2]


class Relay:
    def __init__(self, folder, command=GAME, environment=dict):
        self._how = {"command": command, "env": environment({**os.environ, "CE_AUDIO_HOME": str(folder)})}
        self.port = 0
        self.start()

    @property
    def url(self):
        return f"ws://127.0.0.1:{self.port}/v1"

    def start(self):
        """After a kill, on the same port and with the same file."""
        self.program = Program("relay", "--address", "127.0.0.1", "--port", self.port, **self._how)
        self.port = int(self.program.expect(r"running on port (\d+)")[1])

    def kill(self):
        self.program.kill()


@contextmanager
def running_relay(folder, **how):
    relay = Relay(folder, **how)
    try:
        yield relay
    finally:
        relay.kill()


class Homes:
    """Starts games, each in the home of the person named."""

    def __init__(self, folder, relay):
        self._folder, self._relay = folder, relay
        self._started = []

    def environment(self, person):
        return {**os.environ, "CE_AUDIO_HOME": str(self._folder / person), "CE_AUDIO_RELAY": self._relay.url}

    def start(self, person, *flags, env=None, command=GAME):
        self._started.append(Program(*flags, env=env or self.environment(person), command=command))
        return self._started[-1]

    def table(self, host, *guests, flags=()):
        """The host's game and the guests', dealt."""
        games = [self.start(host, "host", "--guests", len(guests), "--name", host, *flags)]
        for guest, code in zip(guests, [games[0].code() for _ in guests], strict=True):
            games.append(self.start(guest, "join", *code.split(), "--name", guest))
        for game in games:
            game.expect("^Round 1")
        return games

    def close(self):
        for game in self._started:
            game.kill()


def free_ports():
    """The first of two in a row."""
    while True:
        with socket.socket() as first, socket.socket() as second, suppress(OSError):
            first.bind(("127.0.0.1", 0))
            second.bind(("127.0.0.1", first.getsockname()[1] + 1))
            return first.getsockname()[1]


class StockServer:
    """The `mailbox` or the `transit` server alone, as its makers ship it and as the public relay runs it."""

    def __init__(self, kind, port, folder, *flags):
        self.port, self.url = port, f"ws://127.0.0.1:{port}/v1"
        plugin = {
            "mailbox": ["wormhole-mailbox", f"--channel-db={folder}/mailbox.sqlite"],
            "transit": ["transitrelay"],
        }
        self._flags = (*plugin[kind], f"--port=tcp:{port}:interface=127.0.0.1", *flags)
        self.start()

    def start(self):
        self.program = Program(*self._flags, env=os.environ, command=[sys.executable, "-um", "twisted"])
        self.program.expect(f"starting on {self.port}")

    def kill(self):
        self.program.kill()

    close = kill
