"""Hands messages to the player's screen reader or speech service, through prismatoid."""

import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from prism import Backend, Context

# By name, because create_best() also settles for a plain voice. A reader comes before a service.
BACK_ENDS = ("NVDA", "JAWS", "ORCA", "SPEECH_DISPATCHER")
# Connecting to Speech Dispatcher lists its 13,000 voices, which takes seconds.
PATIENCE = 15


class Bridge:
    """Keeps what it is told until it has connected.

    If nothing answers, or the other end goes away, `lost` is given the unsaid texts, from another thread.
    """

    def __init__(self, lost: Callable[[list[str]], None]) -> None:
        self.name: str | None = None
        """What answered, once something has."""
        self._lost = lost
        self._changed = threading.Condition()
        self._texts: deque[str] = deque()
        self._stop = self._closed = False
        # A reader that hangs must not hold up the keyboard.
        self._thread = threading.Thread(target=self._run, name="bridge", daemon=True)

    def connect(self) -> None:
        self._thread.start()
        threading.Thread(target=self._watch, name="bridge patience", daemon=True).start()

    def wait(self, timeout: float | None = None) -> bool:
        """Until it has connected or given up. False if it is still trying."""
        with self._changed:
            return self._changed.wait_for(lambda: bool(self.name or self._closed), timeout)

    def say(self, text: str) -> None:
        with self._changed:
            self._texts.append(text)
            self._changed.notify_all()

    def stop(self) -> None:
        with self._changed:
            self._texts.clear()
            self._stop = True
            self._changed.notify_all()

    def close(self) -> None:
        """What has been handed over is left to finish."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        if self.name:
            self._thread.join(0.5)

    def _watch(self) -> None:
        if not self.wait(PATIENCE):
            self._give_up([])

    def _give_up(self, unsaid: list[str]) -> None:
        with self._changed:
            if not self._closed:
                self._lost([*unsaid, *self._texts])
            self._closed = True
            self._texts.clear()
            self._changed.notify_all()

    def _run(self) -> None:
        try:
            import prism
        except (ImportError, OSError):
            self._give_up([])
            return
        # Held here, so that it outlives the back end.
        context = prism.Context()
        back_end = _first_to_answer(context)
        with self._changed:
            if self._closed or not back_end:
                self._give_up([])
                return
            self.name = back_end.name
            self._changed.notify_all()
        self._serve(back_end)

    def _serve(self, back_end: "Backend") -> None:
        from prism import PrismError

        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._texts or self._stop or self._closed)
                stop, self._stop = self._stop, False
                text = self._texts.popleft() if self._texts else None
            try:
                if text:
                    back_end.output(text, interrupt=stop)
                elif stop:
                    back_end.stop()
                elif self._closed:
                    return
            except PrismError:
                self._give_up([text] if text else [])
                return


def _first_to_answer(context: "Context") -> "Backend | None":
    from prism import BackendId, PrismError

    for name in BACK_ENDS:
        with suppress(PrismError, ValueError):
            return context.create(BackendId[name])
    return None
