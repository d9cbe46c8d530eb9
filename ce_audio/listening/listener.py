"""The game's handle on listening. No method waits, and the callbacks come from another thread."""

import json
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from .basics import CannotListen, Heard, require_extra

__all__ = ["Heard", "Listener"]

_STOPPED = "Listening has stopped: press Control T to try again, or run ce-audio doctor to find out why."


class Listener:
    def __init__(
        self,
        model_folder: Path | None,
        *,
        heard: Callable[[Heard], None],
        notice: Callable[[str], None],
        ready: Callable[[], None],
        failed: Callable[[str], None],
    ) -> None:
        self._folder = model_folder
        self._heard, self._notice, self._ready, self._failed = heard, notice, ready, failed
        self._lock = threading.Lock()
        self._worker: subprocess.Popen[bytes] | None = None
        self._mode = "pause"
        # Orders are numbered, so that what was heard under an earlier one can be dropped.
        self._number = 0
        self._listening = False
        self._closed = False

    def start(self) -> None:
        """Find the microphone and load the model, then call `ready`, or `failed` with the remedy."""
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
            if self._worker:
                self._worker.kill()

    def _order(self, mode: str) -> None:
        with self._lock:
            if mode != self._mode:
                self._mode = mode
                self._number += 1
                self._send()

    def _send(self) -> None:
        if self._listening and self._worker and self._worker.stdin:
            # If the worker has died, the thread that reads it says so.
            with suppress(OSError):
                self._worker.stdin.write(f"{json.dumps([self._mode, self._number])}\n".encode())

    def _run(self) -> None:
        try:
            require_extra()
            complaint = self._supervise()
        except CannotListen as error:
            complaint = str(error)
        except OSError:
            complaint = _STOPPED
        if not self._closed:
            self.close()
            self._failed(complaint)

    def _supervise(self) -> str:
        """Relay the worker's reports until it ends, and return the reason."""
        folder = [str(self._folder)] if self._folder else []
        with subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.worker", *folder],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # Ctrl+C at the terminal is for the game alone.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        ) as worker:
            with self._lock:
                self._worker = worker
                if self._closed:
                    worker.kill()
            try:
                return self._relay(worker)
            finally:
                with self._lock:
                    self._listening = False
                worker.kill()

    def _relay(self, worker: "subprocess.Popen[bytes]") -> str:
        for line in worker.stdout or ():
            # A library may have printed a line of its own.
            if self._closed or not line.startswith(b'["'):
                continue
            match json.loads(line):
                case ["notice", sentence]:
                    self._notice(sentence)
                case ["ready"]:
                    with self._lock:
                        self._listening = True
                        self._send()
                    self._ready()
                case ["heard", number, command, sure]:
                    if self._settle(number):
                        self._heard(Heard(command, sure))
                case ["failed", sentence]:
                    return str(sentence)
        return _STOPPED

    def _settle(self, number: int) -> bool:
        """Whether an answer is to the order still in force. A tap ends with its answer."""
        with self._lock:
            if number == self._number and self._mode == "tap":
                self._mode = "pause"
            return number == self._number
