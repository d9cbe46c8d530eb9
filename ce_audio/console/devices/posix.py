"""The keyboard of a terminal on Linux or macOS."""

import codecs
import errno
import os
import select
import sys
import termios
from collections.abc import Iterator
from contextlib import suppress

from prompt_toolkit.input import create_input

from .sequences import SequenceDecoder

assert sys.platform != "win32"

# Asked for this, a terminal brackets whatever is pasted. Nothing is drawn.
BRACKET_PASTES, PLAIN_PASTES = b"\x1b[?2004h", b"\x1b[?2004l"


class Terminal:
    def __init__(self) -> None:
        self._input = sys.stdin.fileno()
        self._mode = create_input(sys.stdin).raw_mode()
        self._interrupted, self._interrupter = os.pipe()

    def make_raw(self) -> None:
        try:
            self._mode.__enter__()
        except termios.error as error:
            # In the background this call stops the game, and the signal that continues it interrupts the call.
            if error.args[0] == errno.EINTR:
                self.make_raw()
        else:
            self._ask(BRACKET_PASTES)

    def make_normal(self) -> None:
        self._ask(PLAIN_PASTES)
        self._mode.__exit__(None, None, None)

    def _ask(self, request: bytes) -> None:
        # A dumb terminal would print the request, and one that has hung up refuses it.
        if os.environ.get("TERM", "dumb") != "dumb":
            with suppress(OSError):
                os.write(self._input, request)

    def reads(self, seconds: float) -> Iterator[list[str] | None]:
        """The keys of each read, or None after `seconds` with none, until the terminal closes or `interrupt`."""
        text = codecs.getincrementaldecoder(sys.stdin.encoding)(errors="ignore")
        sequences, quiet, wait = SequenceDecoder(), 0.0, 0.0
        # A terminal that has hung up may answer with an error, not an end of file.
        with os.fdopen(self._interrupted, "rb") as interrupted, suppress(OSError):
            while True:
                ready = select.select([self._input, interrupted], [], [], wait)[0]
                quiet, wait = 0 if ready else quiet + wait, seconds
                if not ready:
                    due = sequences.patience is not None and quiet >= sequences.patience
                    yield (due and sequences.flush()) or None
                elif interrupted not in ready and (data := os.read(self._input, 65536)):
                    yield sequences.feed(text.decode(data))
                else:
                    return

    def interrupt(self) -> None:
        os.close(self._interrupter)
