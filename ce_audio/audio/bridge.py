"""Hands messages to the player's screen reader or speech service."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from queue import SimpleQueue
from typing import Any

from ce_audio.narration.message import Message
from ce_audio.narration.sound import SoundFault
from ce_audio.scheduler import Scheduler
from ce_audio.workers.supervisor import Loss, Worker, WorkerLost

# Speech Dispatcher may have to be started first.
CONNECT_SECONDS = 15
ANSWER_SECONDS = 5

log = logging.getLogger(__name__)


class Bridge:
    """Belongs to the main thread, and keeps what it is told until it has connected.

    If nothing answers, or the other end goes away, `on_lost` is given the messages that went unsaid.
    """

    def __init__(
        self,
        scheduler: Scheduler,
        on_lost: Callable[[SoundFault, list[Message]], None],
        on_idle: Callable[[], None],
    ) -> None:
        self.name: str | None = None
        """What answered, once something has."""
        self.busy = True
        """Connecting, or handing something over. There is no telling when it has been spoken."""
        self.language = "en"
        self._post = scheduler.post
        self._on_lost = on_lost
        self._on_idle = on_idle
        self._waiting: deque[Sequence[Message]] = deque()
        self._handing_over: Sequence[Message] = ()
        self._stop = self._echoes = self._closed = False
        self._orders: SimpleQueue[Mapping[str, object] | None] = SimpleQueue()
        self._worker = Worker(f"{__package__}.bridge_worker")
        self._worker.start()
        threading.Thread(target=self._converse, name="bridge", daemon=True).start()

    def say(self, messages: Sequence[Message]) -> None:
        if any(message.text for message in messages):
            self._waiting.append(messages)
            self._hand_over()

    def stop(self, *, typing: bool = False) -> None:
        """A screen reader silences itself for a typed letter, and stopping it would cut off its echo."""
        self._waiting.clear()
        self._handing_over = ()
        if self.name and not (typing and self._echoes):
            self._stop = True
            self._hand_over()

    def close(self) -> None:
        """What has been handed over is left to finish."""
        self._closed, self.busy = True, False
        self._worker.close()
        self._orders.put(None)

    def _hand_over(self) -> None:
        if self.busy or self._closed or not (self._waiting or self._stop):
            return
        self._handing_over = self._waiting.popleft() if self._waiting else ()
        text = " ".join(message.text for message in self._handing_over)
        self._orders.put({"text": text, "stop": self._stop, "language": self.language})
        self.busy, self._stop = True, False

    def _converse(self) -> None:
        """On its own thread."""
        try:
            self._post(partial(self._answered, self._worker.receive(CONNECT_SECONDS).facts))
            while order := self._orders.get():
                self._worker.send(order)
                self._post(partial(self._answered, self._worker.receive(ANSWER_SECONDS).facts))
        except WorkerLost as lost:
            loaded = lost.loss is not Loss.NEVER_STARTED
            self._post(
                partial(self._give_up, SoundFault.NO_BRIDGE if loaded else SoundFault.NO_BRIDGE_LIBRARY)
            )

    def _answered(self, facts: dict[str, Any]) -> None:
        if "no_library" in facts:
            log.warning("The bridge's library cannot be loaded: %s", facts["no_library"])
            self._give_up(SoundFault.NO_BRIDGE_LIBRARY)
            return
        if "name" in facts:
            self.name, self._echoes = facts["name"], facts["echoes"]
        self.busy, self._handing_over = False, ()
        self._hand_over()
        if not self.busy:
            self._on_idle()

    def _give_up(self, fault: SoundFault) -> None:
        if not self._closed:
            self.close()
            unsaid = [message for messages in (self._handing_over, *self._waiting) for message in messages]
            self._on_lost(fault, unsaid)
