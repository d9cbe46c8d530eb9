"""Turns sentences into samples, ahead of need where it can."""

import logging
import os
import sys
import tempfile
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from ce_audio.narration.sound import SoundFault
from ce_audio.workers.channel import Packet
from ce_audio.workers.supervisor import Loss, Worker, WorkerLost

from .style import Utterance

CACHE_BYTES = 6_000_000
MOST_FAILURES = 3
ANSWER_SECONDS = 3 if sys.platform == "linux" else 8

log = logging.getLogger(__name__)


class Renderer:
    """Any thread may use it. The callbacks come from its own. What cannot be rendered comes back empty."""

    def __init__(
        self, on_fault: Callable[[SoundFault], None], on_recovered: Callable[[], None] = lambda: None
    ) -> None:
        self._on_fault = on_fault
        self._on_recovered = on_recovered
        self._executor = ThreadPoolExecutor(1, "renderer")
        self._cache_lock = threading.Lock()
        self._cache: OrderedDict[Utterance, bytes] = OrderedDict()
        self._cached_bytes = 0
        self._ahead: Iterator[Utterance] = iter(())
        self._file_name = f"ce-audio-{os.urandom(8).hex()}.wav"
        self._worker = Worker(f"{__package__}.speech_worker", self._file_name)
        self._used = False
        self._failures = 0
        self.language_without_voice = "en"
        """The latest one, which need not be the language now in use."""
        self._awaiting_room: Utterance | None = None

    def start(self) -> None:
        """Have the engine load now, and not at the first sentence."""
        if not self._used:
            self._used = True
            self._worker.start()

    def render(self, utterance: Utterance) -> Future[bytes]:
        if (samples := self._cached(utterance)) is None:
            return self._executor.submit(self._samples, utterance)
        ready: Future[bytes] = Future()
        ready.set_result(samples)
        return ready

    def render_ahead(self, likely: Iterable[Utterance]) -> None:
        self._ahead = iter(likely)
        self._executor.submit(self._render_next, self._ahead)

    def voices(self, language: str) -> list[str]:
        """Waits for the answer."""
        return list(self._executor.submit(self._ask, {"language": language}).result().facts.get("voices", []))

    def retry(self) -> None:
        """Give an engine that was given up another chance."""
        self._executor.submit(self._forget_failures)

    def look_for_room(self) -> bool:
        """Try again the sentence for which the disk had no room. False if there is none."""
        if utterance := self._awaiting_room:
            self.render(utterance)
        return utterance is not None

    def close(self) -> None:
        """Without its worker, every job that is left ends at once."""
        self._worker.close()
        if self._used:
            # The worker may have been killed in the middle of a recording.
            with suppress(OSError):
                Path(tempfile.gettempdir(), self._file_name).unlink()

    def _render_next(self, ahead: Iterator[Utterance]) -> None:
        """One to a job, so that a sentence that is needed now waits for one at most."""
        if ahead is self._ahead and (utterance := next(ahead, None)):
            self._samples(utterance)
            self._executor.submit(self._render_next, ahead)

    def _forget_failures(self) -> None:
        self._failures = 0

    def _cached(self, utterance: Utterance) -> bytes | None:
        with self._cache_lock:
            if utterance in self._cache:
                self._cache.move_to_end(utterance)
            return self._cache.get(utterance)

    def _samples(self, utterance: Utterance) -> bytes:
        if (cached := self._cached(utterance)) is not None:
            return cached
        facts, samples = self._ask(utterance._asdict())
        if "no_room" in facts:
            self._run_out_of_room(utterance, facts["no_room"])
        elif facts:
            self._note(facts, utterance.style.language)
            self._keep(utterance, samples)
        return samples

    def _run_out_of_room(self, utterance: Utterance, detail: str) -> None:
        if not self._awaiting_room:
            self._awaiting_room = utterance
            log.warning("There is no room for speech: %s", detail)
            self._on_fault(SoundFault.NO_ROOM)

    def _note(self, facts: dict[str, Any], language: str) -> None:
        if self._awaiting_room:
            self._awaiting_room = None
            self._on_recovered()
        if not facts["has_language"]:
            self.language_without_voice = language
            self._on_fault(SoundFault.NO_VOICE_FOR_LANGUAGE)
        if "voice_fault" in facts:
            log.warning("The chosen voice cannot speak: %s", facts["voice_fault"])
            self._on_fault(SoundFault.VOICE_MISSING)

    def _keep(self, utterance: Utterance, samples: bytes) -> None:
        with self._cache_lock:
            self._cache[utterance] = samples
            self._cached_bytes += len(samples)
            while self._cached_bytes > CACHE_BYTES:
                self._cached_bytes -= len(self._cache.popitem(last=False)[1])

    def _ask(self, request: dict[str, object]) -> Packet:
        self._used = True
        while self._failures < MOST_FAILURES:
            try:
                answer = self._worker.ask(request, timeout=ANSWER_SECONDS)
            except WorkerLost as lost:
                if lost.loss is Loss.STOPPED:
                    break
                # One that never started will not start next time either.
                self._failures = MOST_FAILURES if lost.loss is Loss.NEVER_STARTED else self._failures + 1
                if self._failures == MOST_FAILURES:
                    self._on_fault(SoundFault.NO_ENGINE)
            else:
                if self._failures:
                    self._on_fault(SoundFault.ENGINE_RESTARTED)
                self._failures = 0
                return answer
        return Packet({})
