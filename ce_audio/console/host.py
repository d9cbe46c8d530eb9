"""Carries a sitting's messages to the teller on a terminal, and does its slow work off the keyboard's thread."""

import threading
import time
from asyncio import AbstractEventLoop
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from ce_audio.game.conversation import Thought
from ce_audio.game.sitting import Sitting
from ce_audio.narration.message import Message

from .output import Output
from .spoken import Spoken

# How long lines for a screen reader wait for the opponents, in the hope of going out together.
GATHER_SECONDS = 0.1


class Host:
    def __init__(self, sitting: Sitting, teller: Output, loop: AbstractEventLoop) -> None:
        self.sitting = sitting
        self.teller = teller
        self.moved: tuple[float, list[Message]] = (0.0, [])
        """When the latest move was made, and what was told then."""
        self.on_over: Callable[[], None] = lambda: None
        self._loop = loop
        self._spoken = Spoken(sitting, teller, self.post)
        self._thinking: Thought | None = None
        self._gathered: list[Message] = []
        self._reader_busy = False
        self._moves_made = 0
        self._prepared: object = None

    def deliver(self, messages: list[Message]) -> None:
        sitting, preferences = self.sitting, self.sitting.preferences
        self.teller.configure(preferences.settings, muted=preferences.speech_muted)
        if preferences.wants_sound_back:
            preferences.wants_sound_back = False
            self.teller.try_again()
        if self._moves_made != sitting.dealer.moves_made:
            self._moves_made = sitting.dealer.moves_made
            self.moved = (time.monotonic(), [*self._gathered, *messages])
        thought = sitting.talk.thought
        if thought and not self.teller.speaks and not self._gathered:
            self._loop.call_later(GATHER_SECONDS, self._flush)
        self._gathered += messages
        if self.teller.speaks or not thought:
            self._flush()
        if thought and thought is not self._thinking:
            self._thinking = thought
            threading.Thread(target=self._think, args=(thought,), name="thinking", daemon=True).start()
        if sitting.over:
            self.on_over()
            return
        self._spoken.follow()
        # Later, so that the answer to this key has the processor first.
        self._loop.call_later(0.03, self._prepare)

    def post(self, act: Callable[[], list[Message]]) -> None:
        """From any thread: do this on the keyboard's thread, and deliver its messages."""
        # The loop may close at any moment.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(lambda: None if self.sitting.over else self.deliver(act()))

    def close(self) -> None:
        self._spoken.close()

    def _flush(self) -> None:
        messages, self._gathered = self._gathered, []
        self.teller.tell(messages, cues=not self._reader_busy)
        self._reader_busy = bool(self.sitting.talk.thought) and (self._reader_busy or bool(messages))

    def _think(self, thought: Thought) -> None:
        outcome: Future[object] = Future()
        try:
            outcome.set_result(thought.work())
        except Exception as error:
            outcome.set_exception(error)
        self.post(lambda: self.sitting.conclude(outcome.result()))

    def _prepare(self) -> None:
        dealer = self.sitting.dealer
        if self.sitting.seated and self.teller.speaks:
            position = (dealer.moves_made, dealer.intent, dealer.preferences.settings)
            if position != self._prepared:
                self._prepared = position
                self.teller.prepare(self.sitting.inquiries.likely())
