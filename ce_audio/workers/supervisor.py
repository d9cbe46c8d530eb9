"""The game's end of a worker: starts it, times it out, starts it again, and ends it."""

import logging
import os
import subprocess
import threading
from collections.abc import Mapping
from contextlib import suppress
from enum import Enum, auto
from queue import Empty, SimpleQueue
from typing import IO

from ce_audio.installation import child_environment, own_command

from . import FLAG
from .channel import Packet, decode, encode
from .lifetime import adopt

# The first start on Windows generates code, and a virus scanner reads every library.
START_SECONDS = 20
_TICK = 0.1

log = logging.getLogger(__name__)


class Loss(Enum):
    NEVER_STARTED = auto()
    DIED = auto()
    HUNG = auto()
    STOPPED = auto()
    """By `stop` or `close`, so it is no fault."""


class WorkerLost(Exception):
    def __init__(self, loss: Loss) -> None:
        super().__init__(loss.name)
        self.loss = loss


class Worker:
    """Runs `module.serve(channel, *arguments)` in a process of its own.

    Any thread may call any method, but only one should receive. Only `receive` and `ask` wait.
    """

    def __init__(self, module: str, *arguments: str) -> None:
        self._words = [module, *arguments]
        self._lock = threading.Lock()
        self._process: _Process | None = None
        self._closed = False

    def start(self) -> None:
        """Does nothing if it has been started, and has not since been stopped or reported lost."""
        with self._lock:
            if not self._process and not self._closed:
                self._process = _Process(self._words)

    def send(self, facts: Mapping[str, object], payload: bytes = b"") -> None:
        """Dropped if the worker is not running: `receive` tells of that."""
        if process := self._process:
            process.outbox.put(encode(facts, payload))

    def receive(self, timeout: float | None = None) -> Packet:
        """The next packet, or `WorkerLost`. A worker that is too slow is killed.

        The time counts from the worker's `channel.ready()`, for which it has `START_SECONDS`.
        """
        process = self._process
        if not process:
            raise WorkerLost(Loss.STOPPED)
        answer = process.next_packet(timeout)
        if isinstance(answer, Packet):
            return answer
        process.kill()
        with self._lock:
            if self._process is not process:
                raise WorkerLost(Loss.STOPPED)
            self._process = None
        log.warning("The worker %s was lost: %s", self._words[0], answer.name)
        raise WorkerLost(answer)

    def ask(self, facts: Mapping[str, object], payload: bytes = b"", *, timeout: float) -> Packet:
        """Send and receive, starting the worker first if need be."""
        self.start()
        self.send(facts, payload)
        return self.receive(timeout)

    def stop(self) -> None:
        """Kill it. It may be started again."""
        with self._lock:
            process, self._process = self._process, None
        if process:
            process.kill()

    def close(self) -> None:
        """Kill it for good."""
        self._closed = True
        self.stop()


class _Process:
    """One life of a worker. Threads do the reading and writing, since a stuck worker blocks both."""

    def __init__(self, words: list[str]) -> None:
        self.outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._inbox: SimpleQueue[Packet | None] = SimpleQueue()
        self._words = words
        self._ready = self._killed = False
        self._popen: subprocess.Popen[bytes] | None = None
        threading.Thread(target=self._live, name=words[0], daemon=True).start()

    def next_packet(self, timeout: float | None) -> Packet | Loss:
        # Counted in ticks, so that time spent suspended or asleep is not held against the worker.
        ticks_starting = ticks_working = 0
        while timeout is None or (ticks_starting * _TICK < START_SECONDS and ticks_working * _TICK < timeout):
            try:
                packet = self._inbox.get(timeout=None if timeout is None else _TICK)
            except Empty:
                ticks_working += self._ready
                ticks_starting += not self._ready
            else:
                return packet or (Loss.DIED if self._ready else Loss.NEVER_STARTED)
        return Loss.HUNG if self._ready else Loss.NEVER_STARTED

    def kill(self) -> None:
        self._killed = True
        self._inbox.put(None)
        if self._popen:
            self._popen.kill()

    def _live(self) -> None:
        # Linux ends a worker with the thread that launched it, so this thread must outlast it.
        try:
            self._popen = popen = _launch(self._words)
        except OSError:
            log.exception("The worker %s could not be launched", self._words[0])
            self._inbox.put(None)
            return
        assert popen.stdout
        threading.Thread(target=self._write, args=(popen.stdin,), name="to worker", daemon=True).start()
        with popen.stdout:
            if not self._killed:
                self._read(popen.stdout)
        unasked = not self._killed
        self.kill()
        self.outbox.put(None)
        status = popen.wait()
        if unasked:
            log.info("The worker %s ended with status %s", self._words[0], status)

    def _read(self, stream: IO[bytes]) -> None:
        for kind, packet in decode(stream):
            if kind == "ready":
                self._ready = True
            elif kind == "crash":
                log.error("The worker %s crashed:\n%s", self._words[0], packet.facts["traceback"])
            else:
                self._inbox.put(packet)

    def _write(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            while data := self.outbox.get():
                stream.write(data)
                stream.flush()


def _launch(words: list[str]) -> "subprocess.Popen[bytes]":
    popen = subprocess.Popen(
        [*own_command(), FLAG, str(os.getpid()), *words],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # ALSA and others write here, and a screen reader would read every line.
        stderr=subprocess.DEVNULL,
        env=child_environment(),
        # Control-C at the terminal is for the game alone.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    adopt(popen.pid)
    return popen
