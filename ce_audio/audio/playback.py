"""The one queue of everything audible."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import islice

from ce_audio.narration.sound import SoundFault
from ce_audio.scheduler import Scheduler

from . import samples
from .renderer import Renderer
from .speakers import Device, Speakers
from .style import Utterance

CUE_GAP = 0.05
"""After a cue that is heard alone, so that several can be counted."""
UNDER = 0.6
"""The share of its volume that a cue has under words."""
# How long a sound may take to begin. A screen reader's words wait behind a cue, so that gets little time.
_CUE_START, _SPEECH_START = 0.3, 5

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Line:
    """Shown, and then spoken over its cues."""

    show: Callable[[], None] = lambda: None
    cues: Sequence[tuple[str, int, float]] = ()
    """Each as name, volume and pan."""
    speech: Sequence[Utterance] = ()
    cues_first: bool = False
    linger: float = 0.0
    """Seconds before the next line may begin."""
    begun: bool = False
    clips: list[Future[bytes]] = field(default_factory=list)

    def begin(self) -> None:
        if not self.begun:
            self.begun = True
            self.show()


class Playback:
    """Belongs to the main thread, and never waits. With no device, lines are shown at once."""

    def __init__(
        self,
        scheduler: Scheduler,
        speakers: Speakers,
        renderer: Renderer,
        on_fault: Callable[[SoundFault], None],
        on_quiet: Callable[[], None],
    ) -> None:
        self.lines: deque[Line] = deque()
        """What has not finished. The first is sounding."""
        self._scheduler = scheduler
        self._speakers = speakers
        self._renderer = renderer
        self._on_fault = on_fault
        self._on_quiet = on_quiet
        self._performance: Iterator[bool] | None = None
        speakers.on_change = self._advance

    def add(self, lines: Iterable[Line]) -> None:
        self.lines.extend(lines)
        self._advance()

    def cut(self, up_to: Line | None = None) -> None:
        """Silence everything, or everything before `up_to`. What is dropped is still shown."""
        if not self.lines or up_to is self.lines[0]:
            return
        self._speakers.stop()
        self._performance = None
        while self.lines and self.lines[0] is not up_to:
            self._finish_first()
        self._advance()

    def _finish_first(self) -> None:
        line = self.lines.popleft()
        line.begin()
        for clip in line.clips:
            clip.cancel()
        if not self.lines:
            self._on_quiet()

    def _advance(self) -> None:
        """Go on until there is something to wait for. Whatever ends a wait calls this again."""
        while self.lines:
            self._order_speech()
            self._performance = self._performance or self._perform(self.lines[0])
            if next(self._performance, False):
                return
            self._performance = None
            self._finish_first()

    def _order_speech(self) -> None:
        for line in islice((line for line in self.lines if line.speech), 2):
            if not line.clips and self._speakers.device is not Device.LOST:
                line.clips = [self._renderer.render(utterance) for utterance in line.speech]
                for clip in line.clips:
                    clip.add_done_callback(lambda _: self._scheduler.post(self._advance))

    def _perform(self, line: Line) -> Iterator[bool]:
        line.begin()
        # Words for a screen reader do not wait for the sound library to load.
        while line.speech and self._speakers.device is Device.OPENING:
            yield True
        if line.speech and not line.cues_first:
            cues = b"".join(self._cue(name, round(volume * UNDER), pan) for name, volume, pan in line.cues)
            if cues and self._working:
                self._speakers.play_under(cues)
        else:
            cues = b"".join(self._cue(*cue) for cue in line.cues)
            yield from self._sound(cues, CUE_GAP, _SPEECH_START if line.speech else _CUE_START)
        for utterance, clip in zip(line.speech, line.clips, strict=False):
            while self._speakers.device is Device.OPENING or (self._working and not clip.done()):
                yield True
            if self._working:
                yield from self._sound(samples.stereo(clip.result()), utterance.style.pause, _SPEECH_START)
        if line.linger and (self._working or not line.speech):
            timer = self._timer(line.linger)
            # The gap between spoken messages is no reason to stay busy after the last.
            while not timer.done() and (len(self.lines) > 1 or not line.speech):
                yield True

    @property
    def _working(self) -> bool:
        return self._speakers.device is Device.WORKING

    def _cue(self, name: str, volume: int, pan: float) -> bytes:
        try:
            return samples.cue(name, volume, pan)
        except samples.UNREADABLE as error:
            log.warning("The cue %s cannot be read: %r", name, error)
            self._scheduler.post(lambda: self._on_fault(SoundFault.NO_CUE))
            return b""

    def _sound(self, stereo: bytes, gap: float, patience: float) -> Iterator[bool]:
        if not (stereo and self._working):
            return
        length = samples.seconds(stereo) + gap
        timers = [self._timer(length + patience)]
        self._speakers.play(stereo, on_started=lambda: timers.append(self._timer(length)))
        while not timers[-1].done() and self._working:
            yield True

    def _timer(self, seconds: float) -> Future[None]:
        """One that nothing waits for any more does no harm, so none is cancelled."""
        timer: Future[None] = Future()
        timer.add_done_callback(lambda _: self._advance())
        self._scheduler.later(seconds, lambda: timer.set_result(None))
        return timer
