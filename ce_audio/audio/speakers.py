"""The game's end of the process that plays sound. It keeps looking for a device that has been lost."""

import logging
import threading
import time
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import Any

from ce_audio.narration.sound import SoundFault
from ce_audio.scheduler import Scheduler
from ce_audio.workers.supervisor import Loss, Worker, WorkerLost

from .player_worker import RETRY_SECONDS, Report

USUAL_PLAYER = "pygame"
# Doubled after each hang, so that a device that is only slow to open gets its time.
_PATIENCE, _MOST_PATIENCE = 3, 24
_NEVER_STARTED_RETRY_SECONDS = 10
_FAULTS: dict[Report | Loss, SoundFault] = {
    Report.STALLED: SoundFault.DEVICE_STALLED,
    Report.NO_DEVICE: SoundFault.NO_DEVICE,
    Report.NOT_INSTALLED: SoundFault.NO_PLAYER,
    Loss.HUNG: SoundFault.DEVICE_STALLED,
    # SDL 2.32 crashes on a PulseAudio server that has no sink at all.
    Loss.DIED: SoundFault.NO_DEVICE,
    Loss.NEVER_STARTED: SoundFault.NO_PLAYER,
}

log = logging.getLogger(__name__)


class Device(Enum):
    UNUSED = auto()
    OPENING = auto()
    WORKING = auto()
    LOST = auto()


class Speakers:
    """Belongs to the main thread, and never waits. `on_fault` is called once for each loss of sound."""

    def __init__(
        self, scheduler: Scheduler, on_fault: Callable[[SoundFault], None], on_recovered: Callable[[], None]
    ) -> None:
        self.device = Device.UNUSED
        self.on_change: Callable[[], None] = lambda: None
        self._post = scheduler.post
        self._on_fault = on_fault
        self._on_recovered = on_recovered
        self._worker: Worker | None = None
        self._chosen = self._in_use = ""
        self._keep_awake = self._interrupted = False
        self._number = 0
        self._on_started: Callable[[], None] = lambda: None

    def use(self, player: str, *, keep_awake: bool = False) -> None:
        if player != self._chosen:
            self._chosen = player
            self._launch(player)
        if keep_awake != self._keep_awake:
            self._keep_awake = keep_awake
            self._send({"keep_awake": keep_awake})

    def play(self, stereo: bytes, on_started: Callable[[], None]) -> None:
        self._number += 1
        self._on_started = on_started
        self._send({"play": self._number}, stereo)

    def play_under(self, stereo: bytes) -> None:
        self._send({"under": True}, stereo)

    def stop(self) -> None:
        self._number += 1
        self._send({"stop": True})

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker, self._chosen, self.device = None, "", Device.UNUSED

    def _send(self, order: dict[str, object], payload: bytes = b"") -> None:
        if self._worker:
            self._worker.send(order, payload)

    def _launch(self, player: str) -> None:
        if self._worker:
            self._worker.close()
        worker = self._worker = Worker(f"{__package__}.player_worker", player)
        self._in_use, self.device = player, Device.OPENING

        def pass_on(news: Report | Loss, facts: dict[str, Any]) -> None:
            self._post(partial(self._hear, worker, news, facts))

        threading.Thread(target=_keep_running, args=(worker, pass_on), name="speakers", daemon=True).start()

    def _hear(self, worker: Worker, news: Report | Loss, facts: dict[str, Any]) -> None:
        if worker is not self._worker:
            return
        if news is Report.STARTED:
            if facts["number"] == self._number:
                self._on_started()
        elif news is Report.WORKING:
            self._found()
        elif news is Report.NOT_INSTALLED and self._in_use != USUAL_PLAYER:
            self._launch(USUAL_PLAYER)
            self._on_fault(SoundFault.NO_SIMPLEAUDIO)
        elif news is Loss.DIED and self.device is Device.WORKING:
            # The next process finds out whether there is anything to tell.
            self.device, self._interrupted = Device.OPENING, True
        elif self.device is not Device.LOST:
            log.warning("Sound was lost: %s %s", news.name, facts.get("detail", ""))
            self.device, self._interrupted = Device.LOST, True
            self._on_fault(_FAULTS[news])
        self.on_change()

    def _found(self) -> None:
        self.device = Device.WORKING
        self._send({"keep_awake": self._keep_awake})
        if self._interrupted:
            self._interrupted = False
            log.info("Sound is back")
            self._on_recovered()


def _keep_running(worker: Worker, pass_on: Callable[[Report | Loss, dict[str, Any]], None]) -> None:
    """Until the worker is closed. Passes on only what is new."""
    patience = _PATIENCE
    last: Report | Loss | None = None
    while True:
        worker.start()
        try:
            facts = worker.receive(patience).facts
        except WorkerLost as lost:
            if lost.loss is Loss.STOPPED:
                return
            pass_on(lost.loss, {})
            if lost.loss is Loss.HUNG:
                patience = min(2 * patience, _MOST_PATIENCE)
            elif last is not Report.WORKING:
                time.sleep(RETRY_SECONDS if lost.loss is Loss.DIED else _NEVER_STARTED_RETRY_SECONDS)
            last = lost.loss
            continue
        report = Report(facts["report"])
        if report is Report.STARTED:
            pass_on(report, facts)
        elif report not in (last, Report.WAITING):
            pass_on(last := report, facts)
            if report is Report.WORKING:
                patience = _PATIENCE
