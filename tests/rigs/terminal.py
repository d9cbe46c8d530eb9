"""Runs the real program, on a pseudo-terminal or through pipes."""

import ctypes
import os
import re
import select
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pexpect
import psutil

from tests.rigs.sound_card import wait_until

GAME = [sys.executable, "-m", "ce_audio"]
WORKED_DEAL = Path(__file__).parents[1] / "deals" / "worked-example.toml"
WORKED = ("--deal", WORKED_DEAL, "--seed", 1)
LEFT, RIGHT, UP, DOWN = "\x1b[D", "\x1b[C", "\x1b[A", "\x1b[B"
HOME, END, DELETE, BACK_TAB = "\x1b[H", "\x1b[F", "\x1b[3~", "\x1b[Z"
ESCAPE, BACKSPACE = "\x1b", "\x7f"

_KEY = re.compile(rb"\x1b\[\[?[0-?]*[ -/]*[@-~]|\x1bO[@-~]|[\xc2-\xf4][\x80-\xbf]+|.", re.DOTALL)
_AFTER_ESCAPE_SECONDS = 0.25
"""A key that came sooner could be taken for a chord with Alt. To send such a chord, use `paste`."""


def _as_bytes(text):
    return text if isinstance(text, bytes) else text.encode()


def _far_end(terminal):
    ptsname = ctypes.CDLL(None).ptsname
    ptsname.restype = ctypes.c_char_p
    return ptsname(terminal)


def piped(*flags, typed="", env=None, command=GAME):
    """The finished process, with text for `stdout` and `stderr`."""
    given = _as_bytes(typed)
    done = subprocess.run(
        [*command, *map(str, flags)], input=given, capture_output=True, env=env, timeout=120
    )
    done.stdout, done.stderr = (data.decode().replace("\r\n", "\n") for data in (done.stdout, done.stderr))
    return done


class Terminal:
    def __init__(self, command, env):
        self.process = pexpect.spawn(command[0], command[1:], env=env or os.environ, dimensions=(24, 200))
        self.process.delaybeforesend = None
        self._far_end = _far_end(self.process.child_fd)
        self._escape_ends = 0
        self._printed = bytearray()
        self._seen = 0
        self._reading = True
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        with suppress(OSError, ValueError):
            while self._reading:
                if select.select([self.process.child_fd], [], [], 0.05)[0]:
                    if not (data := os.read(self.process.child_fd, 65536)):
                        return
                    self._printed += data

    @property
    def printed(self):
        """Everything so far, with plain line ends, and without the requests to bracket pastes."""
        return re.sub(r"\r|\x1b\[\?2004[hl]", "", self._printed.decode(errors="replace"))

    def expect(self, text, timeout=30):
        """Wait for new output that holds `text`, and return the output up to its end."""
        wait_until(
            lambda: text in self.printed[self._seen :],
            lambda: f"no {text!r} in {self.printed[-1500:]!r}",
            timeout,
        )
        start, self._seen = self._seen, self.printed.index(text, self._seen) + len(text)
        return self.printed[start : self._seen]

    def skip_printed(self):
        """Once every key has been read, have `expect` look only at what comes later."""
        wait_until(self._all_read, "keys were not read")
        self._seen = len(self.printed)

    def ready(self):
        """Wait until the game is reading keys."""
        wait_until(lambda: not self.process.getecho(), lambda: f"never read keys: {self.printed!r}")

    def send(self, keys, gap=0):
        """Type as a person does: each key only once the game has read the one before.

        `keys` is text, bytes, or a list of either. `gap` is a pause after each of its items.
        """
        for piece in keys if gap or isinstance(keys, list) else [keys]:
            for key in _KEY.findall(_as_bytes(piece)):
                self._press(key)
            time.sleep(gap)

    def _press(self, key):
        wait_until(self._wants_a_key, lambda: f"keys are not being read: {self.printed[-1500:]!r}")
        time.sleep(max(0, self._escape_ends - time.monotonic()))
        self.paste(key)
        wait_until(self._all_read, lambda: f"{key} was not read: {self.printed[-1500:]!r}")
        if key == ESCAPE.encode():
            self._escape_ends = time.monotonic() + _AFTER_ESCAPE_SECONDS

    def paste(self, text):
        """All at once, whether or not anything is reading."""
        data = _as_bytes(text)
        while data:
            data = data[os.write(self.process.child_fd, data) :]

    def _wants_a_key(self):
        return not (self._reader.is_alive() and self.process.getecho())

    def _all_read(self):
        if not self._reader.is_alive():
            return True
        # Held open, the game's end of the terminal would hide that the game has gone.
        far_end = os.open(self._far_end, os.O_RDONLY | os.O_NOCTTY)
        try:
            return not select.select([far_end], [], [], 0)[0]
        finally:
            os.close(far_end)

    def family(self):
        game = psutil.Process(self.process.pid)
        return [game, *game.children(recursive=True)]

    def status(self):
        wait_until(lambda: not self.process.isalive(), "the game did not end")
        self._reader.join(1)
        return self.process.exitstatus

    def hang_up(self):
        self._reading = False
        self._reader.join()
        self.process.ptyproc.fileobj.close()


@contextmanager
def terminal(*flags, env=None, command=GAME):
    game = Terminal([*command, *map(str, flags)], env)
    try:
        yield game
    finally:
        if game.process.isalive():
            game.process.kill(15)
            with suppress(TimeoutError):
                game.status()
        game._reading = False
        game._reader.join()
        game.process.close(force=True)
