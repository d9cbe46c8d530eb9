"""Commands from a terminal: gives the keyboard its keys and the time, and keeps the terminal in the game's mode."""

import math
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial

from ce_audio.narration.message import Message
from ce_audio.narration.window import CALLING
from ce_audio.presenters.keys import KeyPresenter

from .console import Console
from .devices import KeyboardDevice, open_keyboard
from .editor import Editor
from .keyboard import Keyboard
from .microphone import Microphone


class Terminal:
    def __init__(self, console: Console, presenter: KeyPresenter) -> None:
        self._client = presenter.client
        self._microphone = Microphone(presenter, console.output, console.loop)
        console.listen = self._microphone.tap
        self._console = console
        self._loop = console.loop
        self._keyboard = Keyboard(presenter, console.output, Editor(console.writer), console.deliver)
        self._deadline = math.inf
        self._calling = False
        self._read_by = 0.0
        """When a screen reader, or an eye, will have finished what has been printed."""

    @contextmanager
    def reading(self) -> Iterator[None]:
        def read(keys: list[str], now: float, late: float) -> None:
            # Only this thread can tell that no key was pressed, so a timer on the loop would not do.
            if keys or now >= self._deadline:
                self._loop.post(partial(self._read, keys, now, late))

        # Before the terminal's mode is changed, so that a stop can never leave it changed.
        if sys.platform != "win32":
            signal.signal(signal.SIGTSTP, lambda *_: self._loop.post(lambda: self._suspend(device)))
            signal.signal(signal.SIGCONT, lambda *_: self._loop.post(lambda: self._come_back(device)))
        with closing(self._microphone), open_keyboard(read, self._loop.stop) as device:
            try:
                yield
            finally:
                self._show_calling(False)

    def told(self, messages: Sequence[Message], now: float) -> None:
        self._microphone.follow()
        self._show_calling(self._client.calling)
        output = self._console.output
        self._keyboard.told(messages, now)
        if messages and not output.speaks:
            words = sum(len(message.text.split()) for message in messages)
            self._read_by = now + words * 60 / self._client.settings.rate
        waits = self._client.screen.automatic and not output.busy
        self._deadline = min(self._keyboard.deadline or math.inf, self._read_by if waits else math.inf)

    def _read(self, keys: list[str], now: float, late: float) -> None:
        if not keys:
            self._keyboard.tick(now)
            if self._client.screen.automatic and not self._console.output.busy and now >= self._read_by:
                self._client.carry_on()
        elif self._client.over:
            self._loop.stop()
        else:
            self._client.wake()
            self._keyboard.read(keys, now, late)

    def _show_calling(self, calling: bool) -> None:
        if calling != self._calling:
            self._calling = calling
            self._console.writer.name_window(CALLING() if calling else "")

    def _suspend(self, device: KeyboardDevice) -> None:
        if sys.platform != "win32":
            self._console.output.cut()
            with device.released():
                os.kill(os.getpid(), signal.SIGSTOP)

    def _come_back(self, device: KeyboardDevice) -> None:
        device.restore_mode()
        self._client.type("")
