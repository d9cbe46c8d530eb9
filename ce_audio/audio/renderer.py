"""Turns sentences into samples, ahead of need where it can."""

import re
import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, NamedTuple

from ce_audio.narration.sound import SoundFault

from .engine_process import EngineProcess, WorkerLost

CACHE_BYTES = 6_000_000
MOST_FAILURES = 3
# Engines take angle brackets and square brackets as markup.
_PLAIN = str.maketrans(dict.fromkeys("<>[]", " "))


class Style(NamedTuple):
    voice: str
    rate: int
    volume: int

    @property
    def pause(self) -> float:
        """Seconds between sentences, and the longest pause left within one."""
        return min(0.05, 10 / self.rate)


class Utterance(NamedTuple):
    text: str
    style: Style


def utterances(text: str, style: Style) -> list[Utterance]:
    """One for each sentence: the first is ready sooner, and most are found in the cache."""
    sentences = re.split(r"(?<=[.?]) +", text.translate(_PLAIN))
    return [Utterance(sentence.strip(), style) for sentence in sentences if sentence.strip()]


class Renderer:
    """Faults go to `complain`, from any thread. What cannot be rendered comes back empty."""

    def __init__(self, complain: Callable[[SoundFault], None]) -> None:
        self._complain = complain
        self._changed = threading.Condition()
        self._cache: OrderedDict[Utterance, bytes] = OrderedDict()
        self._cached_bytes = 0
        self._jobs: deque[tuple[Future[Any], Callable[[], object]]] = deque()
        self._ahead: deque[Utterance] = deque()
        self._worker: EngineProcess | None = None
        self._closed = False
        self._failures = 0
        threading.Thread(target=self._run, name="renderer", daemon=True).start()

    def start(self) -> None:
        """Have the engine load now, and not at the first sentence."""
        with self._changed, suppress(OSError):
            if not self._failures:
                self._worker = self._worker or EngineProcess()

    def render(self, utterance: Utterance) -> Future[bytes]:
        with self._changed:
            if utterance not in self._cache:
                return self._submit(lambda: self._samples(utterance))
            ready: Future[bytes] = Future()
            ready.set_result(self._samples(utterance))
            return ready

    def render_ahead(self, likely: Iterable[Utterance]) -> None:
        with self._changed:
            self._ahead = deque(likely)
            self._changed.notify()

    def voices(self) -> list[str]:
        """Waits for the answer."""
        return list(self._submit(lambda: self._ask({})[0].get("voices", [])).result())

    def retry(self) -> None:
        """Give an engine that was given up another chance."""
        self._failures = 0

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
            if self._worker:
                self._worker.close()

    def _submit(self, job: Callable[[], object]) -> Future[Any]:
        future: Future[Any] = Future()
        with self._changed:
            self._jobs.append((future, job))
            self._changed.notify()
        return future

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._jobs or self._ahead or self._closed)
                if self._closed:
                    return
                if not self._jobs:
                    self.render(self._ahead.popleft())
                    continue
                future, job = self._jobs.popleft()
            if future.set_running_or_notify_cancel():
                future.set_result(job())

    def _samples(self, utterance: Utterance) -> bytes:
        with self._changed:
            if utterance in self._cache:
                self._cache.move_to_end(utterance)
                return self._cache[utterance]
        text, style = utterance
        facts, samples = self._ask({"text": text, "pause": style.pause, **style._asdict()})
        if not facts:
            return b""
        if style.voice and not (facts["voice_found"] and (samples or not any(map(str.isalnum, text)))):
            self._complain(SoundFault.VOICE_MISSING)
            samples = self._samples(Utterance(text, style._replace(voice="")))
        with self._changed:
            self._cache[utterance] = samples
            self._cached_bytes += len(samples)
            while self._cached_bytes > CACHE_BYTES:
                self._cached_bytes -= len(self._cache.popitem(last=False)[1])
        return samples

    def _ask(self, request: dict[str, object]) -> tuple[dict[str, Any], bytes]:
        while self._failures < MOST_FAILURES:
            try:
                with self._changed:
                    if self._closed:
                        break
                    worker = self._worker = self._worker or EngineProcess()
                answer = worker.ask(request)
            except (WorkerLost, OSError):
                self._lose_worker()
            else:
                if self._failures:
                    self._complain(SoundFault.ENGINE_RESTARTED)
                self._failures = 0
                return answer
        return {}, b""

    def _lose_worker(self) -> None:
        with self._changed:
            worker, self._worker = self._worker, None
            if worker:
                worker.close()
        # One that never started will not start next time either.
        self._failures = self._failures + 1 if worker and worker.started else MOST_FAILURES
        if self._failures >= MOST_FAILURES and not self._closed:
            self._complain(SoundFault.NO_ENGINE)
