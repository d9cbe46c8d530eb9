"""The game's handle on listening. No method waits, and the callbacks come from another thread."""

import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NoReturn

from ce_audio.narration import listening as words
from ce_audio.workers.supervisor import Worker, WorkerLost

from .faults import CannotListen, Fault
from .heard import Heard
from .model_files import progress_sentence, require_libraries

__all__ = ["Heard", "Listener"]

LOADING_SECONDS = 60.0
HUNG_SECONDS = 15.0
"""A working worker reports every three seconds or less, apart from the time that it takes to recognise."""
_RECOVERED_SECONDS = 60
"""A worker that is lost sooner than this after a restart is left until the player asks."""

Sentence = Callable[[], str]
"""Worded only when it is told, since this thread does not know the player's language."""


class Listener:
    def __init__(
        self,
        model_folder: Path | None,
        *,
        heard: Callable[[Heard], None],
        notice: Callable[[Sentence], None],
        ready: Callable[[], None],
        failed: Callable[[Sentence], None],
    ) -> None:
        self._heard, self._notice, self._ready, self._failed = heard, notice, ready, failed
        self._lock = threading.Lock()
        self._worker = Worker(f"{__package__}.worker", str(model_folder or ""))
        self._mode = "pause"
        # Orders are numbered, so that what was heard under an earlier one can be dropped.
        self._number = 0
        self._listening = False
        self._closed = False

    def start(self) -> None:
        """Find the microphone and load the model, then call `ready`, or `failed` with the remedy.

        If the worker then hangs or dies, `notice` says so, and `ready` comes again once it is restarted.
        """
        threading.Thread(target=self._run, name="listener", daemon=True).start()

    def listen_once(self) -> None:
        """Open the microphone for one utterance or until a time-out, then call `heard` once."""
        self._order("tap")

    def resume(self) -> None:
        """The game has fallen silent: call `heard` for each utterance from now on."""
        self._order("open")

    def pause(self) -> None:
        """Stop listening, and drop whatever was being said."""
        self._order("pause")

    def release(self) -> None:
        """Pause, and also close the microphone, which a pause after `resume` leaves open."""
        self._order("release")

    def close(self) -> None:
        with self._lock:
            self._closed, self._listening = True, False
        self._worker.close()

    def _order(self, mode: str) -> None:
        with self._lock:
            if mode != self._mode:
                self._mode = mode
                self._number += 1
                self._send()

    def _send(self) -> None:
        if self._listening:
            self._worker.send({"mode": self._mode, "number": self._number})

    def _run(self) -> None:
        try:
            require_libraries()
            self._supervise()
        except CannotListen as error:
            if not self._closed:
                self.close()
                error.log()
                self._failed(partial(str, error))

    def _supervise(self) -> NoReturn:
        restarted: float | None = None
        while True:
            self._worker.start()
            try:
                self._relay()
            except WorkerLost as lost:
                again = restarted is not None and time.monotonic() - restarted < _RECOVERED_SECONDS
                if again or self._closed or not self._listening:
                    raise CannotListen(Fault.STOPPED, lost) from lost
            restarted = time.monotonic()
            with self._lock:
                self._listening = False
                # The microphone must not open for a tap long after its cue.
                if self._mode == "tap":
                    self._mode = "pause"
            self._notice(words.RESTARTING)

    def _relay(self) -> NoReturn:
        """Pass on the worker's reports, until it fails or is lost."""
        patience: float | None = LOADING_SECONDS
        while True:
            match self._worker.receive(patience).facts:
                case {"downloaded": percent}:
                    # A slow download is no fault, and the client times out a dead one.
                    patience = LOADING_SECONDS if percent == 100 else None
                    self._notice(partial(progress_sentence, percent))
                case {"loaded": True}:
                    patience = HUNG_SECONDS
                    with self._lock:
                        self._listening = True
                        self._send()
                    self._ready()
                case {"heard": command, "sure": sure, "number": number} if self._settle(number):
                    self._heard(Heard(command, sure))
                case {"fault": _} as facts:
                    raise CannotListen.from_facts(facts)

    def _settle(self, number: int) -> bool:
        """Whether an answer is to the order still in force. A tap ends with its answer."""
        with self._lock:
            if number == self._number and self._mode == "tap":
                self._mode = "pause"
            return number == self._number and not self._closed
