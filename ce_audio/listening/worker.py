"""The listening process. It takes the listener's orders, and reports data that the game puts into words.

In a process of its own the model cannot delay a key, sound libraries cannot print on the player's
terminal, and neither a download nor a stuck driver can hold up the game's exit.
"""

import threading
import time
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple

import numpy as np

from ce_audio.workers.channel import Channel

from .endpoint import LONG_PAUSE, PAUSE, Endpointer, Utterance
from .faults import CannotListen, Fault
from .grammar import may_go_on
from .heard import NOT_UNDERSTOOD, Heard
from .microphone import Microphone
from .recogniser import Recogniser
from .samples import RATE, Floats

TAIL = 0.25
"""Seconds for the game's last sound to leave the sound card and the room."""
TAP_WAIT = 5.0
"""Seconds that a tap waits for speech to start."""
TAP_LIMIT = 10.0
_STALL = 3.0
"""Seconds without a sample, after which an open microphone is taken to have stopped."""


class Order(NamedTuple):
    mode: str
    """One of tap, open, pause and release."""
    number: int

    @property
    def listens(self) -> bool:
        return self.mode in ("tap", "open")


class Ear:
    """Listens as the latest order says."""

    def __init__(self, recogniser: Recogniser, microphone: Microphone, channel: Channel) -> None:
        self._recogniser = recogniser
        self._microphone = microphone
        self._channel = channel
        self._inbox: SimpleQueue[Order | Floats] = SimpleQueue()
        self._order = Order("pause", 0)
        self._endpointer = Endpointer(drop_leading=False)
        self._seconds = 0.0
        self._pause = PAUSE
        self._judged: tuple[Floats, Heard | None] | None = None
        self._revived = False

    def run(self) -> None:
        threading.Thread(target=self._read_orders, daemon=True).start()
        last_pulse = time.monotonic()
        while True:
            # From this loop and no other thread, so that the pulse stops when listening does.
            if time.monotonic() - last_pulse > 1:
                last_pulse = time.monotonic()
                self._channel.send({"alive": True})
            try:
                item = self._inbox.get(timeout=_STALL)
            except Empty:
                if self._microphone.is_open:
                    self._revive()
                continue
            if isinstance(item, Order):
                self.obey(item)
            else:
                self._revived = False
                self.take(item)

    def _read_orders(self) -> None:
        for packet in self._channel:
            self._inbox.put(Order(**packet.facts))

    def obey(self, order: Order) -> None:
        # Hands free, it stays open through a pause: a headset takes a second or more to reopen.
        if self._order.mode == "tap" or order.mode == "release":
            self._microphone.close()
        if order.listens and not self._microphone.is_open:
            self._microphone.open(self._inbox.put)
        self._order = order
        self._endpointer = Endpointer(drop_leading=order.mode == "open")
        self._seconds = 0.0
        self._judged = None

    def _revive(self) -> None:
        """The samples have stopped. One more try, since that also happens when a laptop wakes."""
        self._microphone.confirm()
        if self._revived:
            raise CannotListen(Fault.MICROPHONE_GONE)
        self._revived = True
        self._microphone.close()
        self._microphone.open(self._inbox.put)

    def take(self, block: Floats) -> None:
        """Time is counted in the samples taken."""
        if not self._order.listens:
            return
        self._seconds += len(block) / RATE
        if self._order.mode == "open" and self._seconds <= TAIL:
            return
        utterance = self._endpointer.feed(block, self._pause)
        heard = self._judge(utterance) if utterance else None
        self._pause = LONG_PAUSE if heard and heard.command and may_go_on(heard.command) else PAUSE
        if utterance and utterance.finished and heard:
            self._answer(Heard(heard.command, heard.sure and not utterance.doubtful))
        elif self._order.mode == "tap" and self._seconds > (
            TAP_LIMIT if self._endpointer.speaking else TAP_WAIT
        ):
            self._answer(NOT_UNDERSTOOD)

    def _judge(self, utterance: Utterance) -> Heard | None:
        """Recognise at the first lull, so that the answer is ready by the time the pause is certain."""
        if self._judged is None or not np.array_equal(self._judged[0], utterance.sound):
            self._judged = utterance.sound, self._recogniser.recognise(utterance.sound)
        return self._judged[1]

    def _answer(self, heard: Heard) -> None:
        self._microphone.confirm()
        number = self._order.number
        if self._order.mode == "tap":
            self.obey(Order("pause", number))
        self._channel.send({"heard": heard.command, "sure": heard.sure, "number": number})


def serve(channel: Channel, folder: str) -> None:
    channel.ready()
    try:
        # First, so that nobody downloads a model that they cannot use.
        microphone = Microphone()
        recogniser = Recogniser.load(
            Path(folder) if folder else None, lambda percent: channel.send({"downloaded": percent})
        )
        channel.send({"loaded": True})
        Ear(recogniser, microphone, channel).run()
    except CannotListen as error:
        channel.send(error.as_facts())
