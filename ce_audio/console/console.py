"""Joins a presenter to its input and output, on a terminal or through pipes alike."""

import sys
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from ce_audio.narration.catalogues import use_language
from ce_audio.narration.message import Message
from ce_audio.presenters.presenter import Presenter

from .loop import Loop
from .output import Output
from .writer import Writer

# How long lines for a screen reader wait for the opponents, in the hope of going out together.
GATHER_SECONDS = 0.1
GOODBYE_SECONDS = 1.2
# So that the answer to a key has the processor first.
PREPARE_SECONDS = 0.03


class Input(Protocol):
    """Where commands come from: a keyboard, or a pipe."""

    def reading(self) -> AbstractContextManager[None]: ...

    def told(self, messages: Sequence[Message], now: float) -> None:
        """Called after everything that happens, with whatever it gave to be told, and when."""


class Console:
    """Also the client's `Sound`."""

    def __init__(self, writer: Writer, loop: Loop, *, terminal: bool) -> None:
        self.loop = loop
        self.writer = writer
        self.output = Output(writer, loop, terminal=terminal)
        self.presenter: Presenter
        self.listen: Callable[[], None] = lambda: None
        """Opens the microphone, once a terminal has one."""
        self._terminal = terminal
        self._input: Input | None = None
        self._configured: object = None
        self._gathered: list[Message] = []
        self._reader_busy = self._retry = self._leaving = False

    def voices(self) -> Sequence[str]:
        return self.output.voices()

    def try_again(self) -> None:
        self._retry = True

    def run(self, presenter: Presenter, open_input: Callable[[], Input]) -> None:
        """Play until the game is over. The client has been started."""
        # A key must not wait long for the interpreter while an opponent thinks.
        sys.setswitchinterval(0.001)
        self.presenter, output = presenter, self.output
        output.on_fault, output.on_recovered = presenter.client.warn, lambda: presenter.client.type("")
        self.writer.on_closed = self.loop.stop
        try:
            self.deliver()
            # Only now, so that the first line does not wait for prompt_toolkit to load.
            self._input = open_input()
            with self._input.reading():
                self.loop.run(self.deliver)
        finally:
            output.close()
            self.writer.finish()

    def deliver(self) -> bool:
        """Tell whatever the client has to tell. False if it has nothing."""
        presenter, output = self.presenter, self.output
        messages = presenter.take()
        # Before they are shown, or on a busy machine a key that answers them would seem to have come first.
        now = time.perf_counter()
        self._configure()
        if messages and presenter.busy and not output.speaks and not self._gathered:
            self.loop.later(GATHER_SECONDS, self._flush)
        self._gathered += messages
        if output.speaks or not presenter.busy:
            self._flush()
        if presenter.client.over or self.writer.closed:
            self._leave()
            return bool(messages)
        if messages and output.speaks:
            self.loop.later(PREPARE_SECONDS, lambda: output.prepare(presenter.likely_answers()))
        if self._input:
            self._input.told(messages, now)
        return bool(messages)

    def _configure(self) -> None:
        wanted = (self.presenter.settings, self.presenter.client.speech_muted)
        if wanted != self._configured:
            self._configured = wanted
            use_language(wanted[0].language, wanted[0].verbosity)
            self.output.configure(*wanted)
        if self._retry:
            self._retry = False
            self.output.try_again()

    def _flush(self) -> None:
        messages, self._gathered = self._gathered, []
        self.output.tell(messages, cues=not self._reader_busy)
        self._reader_busy = self.presenter.busy and (
            self._reader_busy or any(message.text for message in messages)
        )

    def _leave(self) -> None:
        """Once the farewell has been heard. A script's last lines are given all the time that they need."""
        if not self.output.busy:
            self.loop.stop()
        elif self._terminal and not self._leaving:
            self._leaving = True
            self.loop.later(GOODBYE_SECONDS, self.loop.stop)
