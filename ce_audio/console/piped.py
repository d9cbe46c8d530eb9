"""Play through pipes: one command a line, and every answer flushed before the next is read."""

import queue
from collections.abc import Iterator
from typing import TextIO

from ce_audio.audio.posting import Inbox
from ce_audio.commands.parse import LONGEST_LINE
from ce_audio.game.sitting import Sitting
from ce_audio.narration.message import Message

from .output import Output
from .writer import Writer


def play_piped(sitting: Sitting, source: TextIO, writer: Writer) -> None:
    faults: queue.SimpleQueue[Message] = queue.SimpleQueue()
    inbox = Inbox()
    teller = Output(writer, inbox.post, terminal=False)
    teller.on_fault = faults.put
    preferences = sitting.preferences
    preferences.list_voices = teller.voices

    def deliver(messages: list[Message]) -> None:
        while True:
            teller.configure(preferences.settings, muted=preferences.speech_muted)
            teller.tell(messages)
            if thought := sitting.talk.thought:
                messages = sitting.conclude(thought.work())
                continue
            inbox.run_while(lambda: teller.busy)
            if faults.empty():
                return
            messages = sitting.warn(faults.get().text)

    try:
        deliver(sitting.start())
        lines = _lines(source)
        while not sitting.over and not writer.closed and (line := next(lines, None)) is not None:
            deliver(sitting.handle(line))
    finally:
        teller.close()


def _lines(source: TextIO) -> Iterator[str]:
    """An over-long line is given only in part, which is enough to have it refused."""
    while line := source.readline(LONGEST_LINE + 2):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = source.readline(65536)
        yield line.removesuffix("\n")
