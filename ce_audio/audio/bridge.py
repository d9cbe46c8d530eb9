"""Hands messages to the player's screen reader or speech service, through prismatoid."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING

from . import remedies
from .remedies import AudioFault

if TYPE_CHECKING:
    from prism import Backend

# By name, because create_best() also settles for a plain voice. A reader comes before a service.
BACK_ENDS = ("NVDA", "JAWS", "ORCA", "SPEECH_DISPATCHER")
PATIENCE = 3


class Bridge:
    """Raises `AudioFault` if nothing answers. If the other end goes away later, it calls `lost`."""

    def __init__(self, lost: Callable[[], None]) -> None:
        self._lost = lost
        self._changed = threading.Condition()
        self._texts: deque[str] = deque()
        self._stop = self._closed = False
        connected: Future[str | None] = Future()
        # A reader that hangs must not hold up the keyboard.
        self._thread = threading.Thread(target=self._run, args=(connected,), name="bridge", daemon=True)
        self._thread.start()
        try:
            name = connected.result(PATIENCE)
        except TimeoutError:
            name = None
        if name is None:
            self._closed = True
            raise AudioFault(remedies.no_bridge())
        self.name = name

    def say(self, text: str) -> None:
        with self._changed:
            self._texts.append(text)
            self._changed.notify()

    def stop(self) -> None:
        with self._changed:
            self._texts.clear()
            self._stop = True
            self._changed.notify()

    def close(self) -> None:
        """What has been handed over is left to finish."""
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join(0.5)

    def _run(self, connected: "Future[str | None]") -> None:
        try:
            import prism
        except (ImportError, OSError):
            connected.set_result(None)
            return
        context = prism.Context()
        for name in BACK_ENDS:
            try:
                back_end = context.create(prism.BackendId[name])
            except (prism.PrismError, ValueError):
                continue
            connected.set_result(back_end.name)
            try:
                self._serve(back_end)
            except prism.PrismError:
                self._lost()
            return
        connected.set_result(None)

    def _serve(self, back_end: "Backend") -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._texts or self._stop or self._closed)
                stop, self._stop = self._stop, False
                text = self._texts.popleft() if self._texts else None
            if text:
                back_end.output(text, interrupt=stop)
            elif stop:
                back_end.stop()
            elif self._closed:
                return
