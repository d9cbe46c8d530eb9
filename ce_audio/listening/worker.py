"""The listening process: orders come on standard input and reports leave on standard output, as JSON lines.

In a process of its own the model cannot delay a key, sound libraries cannot print on the player's
terminal, and neither a download nor a stuck driver can hold up the game's exit.
"""

import json
import os
import sys
import threading
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple

import numpy as np

from .basics import NOT_UNDERSTOOD, RATE, CannotListen, Heard, require_extra
from .endpoint import Endpointer, Utterance
from .microphone import GONE, Microphone
from .moonshine import Floats
from .recogniser import Recogniser

TAIL = 0.25
"""Seconds for the game's last sound to leave the sound card and the room."""
TAP_WAIT = 5.0
"""Seconds that a tap waits for speech to start."""
TAP_LIMIT = 10.0
_STALL = 3.0


class Order(NamedTuple):
    mode: str
    """One of tap, open, pause and release."""
    number: int

    @property
    def listens(self) -> bool:
        return self.mode in ("tap", "open")


class Ear:
    """Listens as the latest order says."""

    def __init__(
        self, recogniser: Recogniser, microphone: Microphone, inbox: "SimpleQueue[Order | Floats]"
    ) -> None:
        self._recogniser = recogniser
        self._microphone = microphone
        self._inbox = inbox
        self._order = Order("pause", 0)
        self._endpointer = Endpointer(drop_leading=False)
        self._seconds = 0.0
        self._judged: tuple[Floats, Heard | None] | None = None
        self._revived = False

    def run(self) -> None:
        while True:
            try:
                item = self._inbox.get(timeout=_STALL if self._microphone.is_open else None)
            except Empty:
                self._revive()
                continue
            if isinstance(item, Order):
                self._obey(item)
            else:
                self._revived = False
                if self._order.listens:
                    self._take(item)

    def _obey(self, order: Order) -> None:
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
            raise CannotListen(GONE)
        self._revived = True
        self._microphone.close()
        self._microphone.open(self._inbox.put)

    def _take(self, block: Floats) -> None:
        self._seconds += len(block) / RATE
        if self._order.mode == "open" and self._seconds <= TAIL:
            return
        utterance = self._endpointer.feed(block)
        heard = self._judge(utterance) if utterance else None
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
            self._obey(Order("pause", number))
        _report("heard", number, heard.command, heard.sure)


def _report(*fields: object) -> None:
    print(json.dumps(fields), flush=True)


def _read_orders(inbox: "SimpleQueue[Order | Floats]") -> None:
    for line in sys.stdin:
        inbox.put(Order(*json.loads(line)))
    # The game has gone, however it went.
    os._exit(0)


def main(folder: Path | None) -> None:
    inbox: SimpleQueue[Order | Floats] = SimpleQueue()
    try:
        require_extra()
        # First, so that nobody downloads a model that they cannot use.
        microphone = Microphone()
        recogniser = Recogniser.load(folder, lambda sentence: _report("notice", sentence))
        # Only now: on Windows a waiting read of standard input can stall the loading of a library.
        threading.Thread(target=_read_orders, args=(inbox,), daemon=True).start()
        _report("ready")
        Ear(recogniser, microphone, inbox).run()
    except CannotListen as error:
        _report("failed", str(error))
        # Closing a microphone that has gone can hang.
        os._exit(1)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
