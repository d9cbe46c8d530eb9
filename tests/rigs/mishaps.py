"""Plays the real program on a terminal while sound and saving fail, text is pasted, and it is suspended.

A twin plays the same seed undisturbed. It says what to type, what must be answered, and what must be stored.
"""

import os
import random
import signal
import sqlite3
import tempfile
import termios
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from unittest.mock import patch

import psutil

from ce_audio.console.keyboard import SURPRISE
from tests.rigs.ear import listening
from tests.rigs.sound_card import sound_card, stopped_server, suspended_sink, unloaded_sink, wait_until
from tests.rigs.table import Seat
from tests.rigs.terminal import terminal

FROZEN_SECONDS = 10
"""A key that has no answer in this time is a freeze."""
LONGEST_FAULT = 6
PASTES = ("Tony", "very funny", "new\ry\r", "draw\r", "d\rd\rd\r", "x\r", "set rate 900\r")
UNUSED_KEY, CLEAR_LINE = "\x07", "\x15"
TARGET = 100_000


class Failure(Exception):
    """Its arguments are the kind, and what happened."""


@dataclass
class Outcome:
    rounds: int = 0
    moves: int = 0
    injected: Counter = field(default_factory=Counter)
    failures: list = field(default_factory=list)
    slowest_key: float = 0
    leaving: float = 0


@contextmanager
def locked_database(path):
    with closing(sqlite3.connect(path, timeout=FROZEN_SECONDS)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def full_disk(game):
    """None of the game's processes can write a byte to any file, the temporary folder's included."""

    def limit(size):
        with suppress(psutil.NoSuchProcess):
            for process in game.family():
                with suppress(psutil.NoSuchProcess):
                    process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    limit(0)
    try:
        yield
    finally:
        limit(psutil.RLIM_INFINITY)


class Saboteur:
    """Brings on one of its faults after another, on a thread, each at a random moment and for a random time."""

    def __init__(self, faults, seed, active):
        self.injected = Counter()
        self._faults, self._rng, self._active = faults, random.Random(seed), active
        self._stop = threading.Event()
        self._pool = ThreadPoolExecutor(1)
        self._running = self._pool.submit(self._run)

    def _run(self):
        while not self._stop.wait(self._rng.uniform(0, 3)):
            name = self._rng.choice(sorted(self._faults))
            with self._faults[name]():
                self.injected.update([name, "during another fault"] if self._active else [name])
                self._active.add(name)
                self._stop.wait(self._rng.uniform(0.05, LONGEST_FAULT))
                self._active.remove(name)

    def close(self):
        self._stop.set()
        self._running.result()
        self._pool.shutdown()


class Player:
    def __init__(self, game, twin, rng, outcome, slash):
        self.family = set()
        self._game, self._twin, self._rng, self._outcome, self._slash = game, twin, rng, outcome, slash

    def play_round(self):
        if not self._twin.viewpoint.in_play:
            self._move()
        while self._twin.viewpoint.in_play:
            self._move()
        self._outcome.rounds += 1

    def _move(self):
        if self._twin.client.screen.unexpected:
            time.sleep(SURPRISE + 0.3)  # Keys typed sooner are dropped.
        if self._rng.random() < 0.1:
            self._paste()
        command = self._twin.some_move()
        for key in self._slash + command:
            if self._rng.random() < 0.01:
                self._suspend()
            self.press(key, "" if key == "/" else key)
        mark = len(self._game.printed)
        self.press("\r")
        # Long enough, at times, for speech to be under way when the next key comes.
        time.sleep(self._rng.choice((0, 0, 0.05, 0.3)))
        self.hear(self._twin(command)[-1], mark)
        self.family.update(self._game.family())

    def press(self, keys, answer=""):
        mark, start = len(self._game.printed), time.monotonic()
        self._game.send(keys)
        self._wait(lambda: (new := self._game.printed[mark:]) and answer in new, f"{keys!r} had no answer")
        self._outcome.slowest_key = max(self._outcome.slowest_key, time.monotonic() - start)

    def hear(self, text, mark):
        """Lines are printed as they are spoken, and a key brings the rest."""

        def told():
            if text in self._game.printed[mark:]:
                return True
            self._game.send([UNUSED_KEY], gap=0.05)
            return False

        self._wait(told, f"{text!r} was never told")

    def _wait(self, condition, complaint):
        try:
            wait_until(lambda: condition() or not self._game.process.isalive(), complaint, FROZEN_SECONDS)
        except TimeoutError:
            raise Failure("freezes", f"{complaint}, after {self._game.printed[-600:]!r}") from None
        if not self._game.process.isalive():
            raise Failure("crashes", self._game.printed[-1500:])

    def _paste(self):
        text = self._rng.choice((*PASTES, self._twin.some_move() + "\r"))
        self._outcome.injected["paste"] += 1
        mark = len(self._game.printed)
        bracketed = f"\x1b[200~{text}\x1b[201~"
        # In line input one whole line with no brackets is typing, as from a braille keyboard.
        is_typing = not self._slash and text.count("\r") == 1
        self._game.paste(self._rng.choice((bracketed if is_typing else text, bracketed)))
        self._wait(lambda: self._game.printed[mark:], "a paste had no answer")
        # Whatever waits on the line is cleared, once the paste is plainly over.
        time.sleep(0.3)
        self._game.send([CLEAR_LINE], gap=0.1)

    def _suspend(self):
        """As a shell does, which gives the terminal its usual mode meanwhile."""
        process, terminal = psutil.Process(self._game.process.pid), self._game.process
        self._outcome.injected["SIGTSTP"] += 1
        process.send_signal(signal.SIGTSTP)
        self._wait(lambda: process.status() == psutil.STATUS_STOPPED, "it did not stop")
        mode = termios.tcgetattr(terminal.child_fd)
        mode[3] |= termios.ECHO | termios.ICANON
        termios.tcsetattr(terminal.child_fd, termios.TCSANOW, mode)
        time.sleep(self._rng.choice((0.05, 0.5, 4)))
        mark = len(self._game.printed)
        process.send_signal(signal.SIGCONT)
        self._wait(lambda: not terminal.getecho() and self._game.printed[mark:], "it did not come back")


def _stored(home):
    with closing(sqlite3.connect(home / "matches.sqlite3", timeout=FROZEN_SECONDS)) as database:
        return database.execute("SELECT * FROM moves ORDER BY match, number").fetchall()


def _hear_something(game, card):
    with listening(card) as ear:
        try:
            wait_until(lambda: game.send([UNUSED_KEY], gap=0.7) or ear.sound(0), "", 4 * FROZEN_SECONDS)
        except TimeoutError:
            raise Failure("silences", game.printed[-600:]) from None


def _leave(game, how):
    start = time.monotonic()
    {
        "Control-C": partial(game.send, "\x03"),
        "closed terminal": game.hang_up,
        "killed": partial(game.process.kill, signal.SIGKILL),
    }[how]()
    try:
        status = game.status()
    except TimeoutError:
        raise Failure("freezes", f"it did not end when {how}") from None
    if "Traceback" in game.printed or (how == "Control-C" and status != 0):
        raise Failure("crashes", game.printed[-1500:])
    return time.monotonic() - start


def _running(processes):
    found = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                found.append(process)
    return found


def troubled_sitting(seed, rounds):
    """One run of the program, of which the seed also picks the output, the input and the way of leaving."""
    outcome = Outcome()
    with tempfile.TemporaryDirectory() as folder, sound_card() as card:
        try:
            _sit(Path(folder), card, seed, rounds, outcome)
        except Failure as failure:
            outcome.failures.append(failure.args)
        except TimeoutError as error:
            outcome.failures.append(("freezes", str(error)))
    return outcome


def _sit(folder, card, seed, rounds, outcome):
    rng = random.Random(seed)
    home, twins_home = folder / "game", folder / "twin"
    output, way_in = ("voice", "reader")[seed % 2], ("line", "keys")[seed // 2 % 2]
    settings = f'output = "{output}"\ninput = "{way_in}"\npause = "enter"\n'
    for place in (home, twins_home):
        place.mkdir()
        (place / "settings.toml").write_text(settings)
    with patch.dict(os.environ, CE_AUDIO_HOME=str(twins_home)):
        twin = Seat(seed=seed, target=TARGET)
    flags = ("--seed", seed, "--target", TARGET)
    sound = {
        "suspended sink": partial(suspended_sink, card),
        "stopped server": partial(stopped_server, card),
        "unloaded sink": partial(unloaded_sink, card),
    }
    with terminal(*flags, env=card | {"CE_AUDIO_HOME": str(home)}) as game, ExitStack() as lasting:
        lasting.callback(twin.leave)
        game.ready()
        player = Player(game, twin, rng, outcome, slash="/" if way_in == "keys" else "")
        player.hear(twin.opening[-1], 0)
        saving = {
            "locked database": partial(locked_database, home / "matches.sqlite3"),
            "full disk": partial(full_disk, game),
        }
        active = set()
        with ExitStack() as trouble:
            for faults in (sound, saving):
                saboteur = Saboteur(faults, rng.random(), active)
                trouble.callback(outcome.injected.update, saboteur.injected)
                trouble.callback(saboteur.close)
            for _ in range(rounds):
                player.play_round()
        # No further move is made, so whatever is unsaved must be stored unprompted.
        expected = _stored(twins_home)
        with suppress(TimeoutError):
            wait_until(lambda: _stored(home) == expected, "", FROZEN_SECONDS)
        # Read now, since leaving saves too.
        stored_unprompted = _stored(home)
        _hear_something(game, card)
        if rng.random() < 0.7:
            name = rng.choice(sorted(sound))
            lasting.enter_context(sound[name]())
            outcome.injected[name] += 1
            game.send([UNUSED_KEY], gap=rng.uniform(0.05, 4))
        player.family.update(game.family())
        outcome.leaving = _leave(game, rng.choice(("Control-C", "Control-C", "closed terminal", "killed")))
        with suppress(TimeoutError):
            wait_until(lambda: not _running(player.family), "", 2)
        outcome.failures += [("leftover processes", left.cmdline()) for left in _running(player.family)]
    stored = _stored(home)
    outcome.moves = len(expected)
    outcome.failures += [
        ("lost moves", move) for move in expected if move not in stored or move not in stored_unprompted
    ]
    outcome.failures += [("accidents", move) for move in stored if move not in expected]
    if (home / "settings.toml").read_text() != settings:
        outcome.failures.append(("accidents", "a setting was changed"))
