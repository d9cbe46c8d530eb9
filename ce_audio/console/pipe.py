"""Commands from a pipe: one a line, each read only once the one before has been answered."""

import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from ce_audio.commands.parse import LONGEST_LINE
from ce_audio.narration.message import Message
from ce_audio.presenters.lines import LinePresenter

from .console import Console


class Pipe:
    def __init__(self, console: Console, presenter: LinePresenter) -> None:
        self._presenter = presenter
        self._console = console
        self._wanted = threading.Semaphore(0)
        self._asked = False

    @contextmanager
    def reading(self) -> Iterator[None]:
        threading.Thread(target=self._read, name="pipe", daemon=True).start()
        yield

    def told(self, messages: Sequence[Message], now: float) -> None:
        if not (self._asked or self._presenter.busy or self._console.output.busy):
            self._asked = True
            self._wanted.release()

    def _read(self) -> None:
        lines = _lines()
        while self._wanted.acquire() and (line := next(lines, None)) is not None:
            self._console.loop.post(partial(self._run, line))
        self._console.loop.post(self._presenter.end)

    def _run(self, line: str) -> None:
        self._asked = False
        self._presenter.type(line)


def _lines() -> Iterator[str]:
    """An over-long line is given only in part, which is enough to have it refused."""
    # Not sys.stdin itself, which Python cannot close at exit while a thread is waiting in it.
    with (
        suppress(OSError),
        open(sys.stdin.fileno(), encoding=sys.stdin.encoding, errors="replace", closefd=False) as source,
    ):
        while line := source.readline(LONGEST_LINE + 2):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = source.readline(65536)
            yield line.removesuffix("\n")
