"""Joins a client to the output and the microphone, on a terminal or through pipes alike."""

import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from ce_audio.audio.readers import running_reader
from ce_audio.client.client import Client
from ce_audio.narration.message import Message
from ce_audio.options.settings import Settings

from .loop import Loop
from .microphone import Microphone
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

    def told(self, messages: Sequence[Message]) -> None:
        """Called after everything that happens, with whatever it gave to be told."""


class Console:
    """Also the client's `Equipment`."""

    def __init__(
        self, writer: Writer, loop: Loop, findings: Callable[[Settings], Sequence[str]], *, terminal: bool
    ) -> None:
        self.loop = loop
        self.writer = writer
        self.output = Output(writer, loop.post, terminal=terminal)
        self.client: Client
        self._terminal = terminal
        self._findings = findings
        self._microphone: Microphone
        self._input: Input | None = None
        self._configured: object = None
        self._gathered: list[Message] = []
        self._reader_busy = self._retry = self._leaving = False

    def voices(self) -> Sequence[str]:
        return self.output.voices()

    def findings(self, settings: Settings) -> Sequence[str]:
        return self._findings(settings)

    def screen_reader(self) -> str | None:
        return running_reader()

    def try_again(self) -> None:
        self._retry = True

    def listen(self) -> None:
        self._microphone.tap()

    def run(self, client: Client, open_input: Callable[["Console"], Input]) -> None:
        """Play until the game is over. The client has been started."""
        # A key must not wait long for the interpreter while an opponent thinks.
        sys.setswitchinterval(0.001)
        self.client, output = client, self.output
        self._microphone = Microphone(client, output, self.loop.post)
        output.on_fault, output.on_recovered, self.writer.on_closed = (
            client.warn,
            client.retell,
            self.loop.stop,
        )
        try:
            self.deliver()
            # Only now, so that the first line does not wait for prompt_toolkit to load.
            self._input = open_input(self)
            with self._input.reading():
                self.loop.run(self.deliver)
        finally:
            self._microphone.close()
            output.close()
            self.writer.finish()

    def deliver(self) -> bool:
        """Tell whatever the client has to tell. False if it has nothing."""
        client, output = self.client, self.output
        messages = client.take()
        self._configure()
        if messages and client.busy and not output.speaks and not self._gathered:
            self.loop.later(GATHER_SECONDS, self._flush)
        self._gathered += messages
        if output.speaks or not client.busy:
            self._flush()
        if client.over or self.writer.closed:
            self._leave()
            return bool(messages)
        self._microphone.follow()
        if messages and output.speaks:
            self.loop.later(PREPARE_SECONDS, lambda: output.prepare(client.likely_answers()))
        if self._input:
            self._input.told(messages)
        return bool(messages)

    def _configure(self) -> None:
        wanted = (self.client.settings, self.client.speech_muted)
        if wanted != self._configured:
            self._configured = wanted
            self.output.configure(*wanted)
        if self._retry:
            self._retry = False
            self.output.try_again()

    def _flush(self) -> None:
        messages, self._gathered = self._gathered, []
        self.output.tell(messages, cues=not self._reader_busy)
        self._reader_busy = self.client.busy and (self._reader_busy or bool(messages))

    def _leave(self) -> None:
        """Once the farewell has been heard. A script's last lines are given all the time that they need."""
        if not self.output.busy:
            self.loop.stop()
        elif self._terminal and not self._leaving:
            self._leaving = True
            self.loop.later(GOODBYE_SECONDS, self.loop.stop)
