"""The one queue of everything audible."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field

from . import samples
from .players import NotInstalled, Player, open_player
from .remedies import NO_CUE, AudioFault
from .renderer import Renderer, Utterance

# Keeps a cue clear of the words on each side, however the card's buffers fall.
CUE_GAP = 0.01
DEVICE_RETRY_SECONDS = 3
REST_SECONDS = 2


@dataclass(eq=False)
class Line:
    """Shown, then its cues, then its speech: never two sounds at once."""

    show: Callable[[], None] = lambda: None
    cues: Sequence[tuple[str, int, float]] = ()
    """Each as name, volume and pan."""
    speech: Sequence[Utterance] = ()
    linger: float = 0.0
    begun: bool = False
    clips: list[Future[bytes]] = field(default_factory=list)

    def begin(self) -> None:
        if not self.begun:
            self.begun = True
            self.show()


class Playback:
    """No method waits for sound, except `wait`. The callbacks may come from any thread."""

    def __init__(
        self,
        player: str,
        renderer: Callable[[], Renderer],
        complain: Callable[[str], None],
        quiet: Callable[[], None],
    ) -> None:
        self.keep_awake = False
        self._renderer = renderer
        self._complain = complain
        self._quiet = quiet
        self._changed = threading.Condition()
        self._lines: deque[Line] = deque()
        self._cuts = 0
        self._closed = False
        self._player_name = player
        self._wanted_player: str | None = player
        self._opened_at = time.monotonic()
        self._player: Player | None = None
        self._thread = threading.Thread(target=self._run, name="playback", daemon=True)
        self._thread.start()

    @property
    def ready(self) -> bool:
        return self._player is not None

    def use(self, player: str) -> None:
        """Change players before the next line."""
        with self._changed:
            self._wanted_player = self._player_name = player
            self._opened_at = time.monotonic()
            self._changed.notify_all()

    def look_for_device(self) -> None:
        """If it is missing, try it again now and then."""
        if not self.ready and time.monotonic() - self._opened_at > DEVICE_RETRY_SECONDS:
            self.use(self._player_name)

    def add(self, lines: Iterable[Line]) -> None:
        with self._changed:
            self._lines.extend(lines)
            self._prepare()
            self._changed.notify_all()

    def unfinished(self) -> list[Line]:
        with self._changed:
            return list(self._lines)

    def cut(self, up_to: Line | None = None) -> None:
        """Silence everything, or everything before `up_to`. What is dropped is still shown."""
        with self._changed:
            if not self._lines or (up_to and (up_to not in self._lines or up_to is self._lines[0])):
                return
            self._cuts += 1
            if self._player:
                self._player.stop()
            while self._lines and self._lines[0] is not up_to:
                line = self._lines.popleft()
                line.begin()
                for clip in line.clips:
                    clip.cancel()
            self._prepare()
            self._changed.notify_all()

    def wait(self, timeout: float | None = None) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._lines, timeout)

    def close(self) -> None:
        self.cut()
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._thread.join(0.5)

    def _prepare(self) -> None:
        """Show the first line, and have the speech of the first two on its way."""
        if not self._lines:
            self._quiet()
            return
        self._lines[0].begin()
        for line in (self._lines[index] for index in range(min(2, len(self._lines)))):
            if line.speech and not line.clips:
                line.clips = [self._renderer().render(utterance) for utterance in line.speech]

    def _has_work(self) -> bool:
        return bool(self._lines or self._wanted_player or self._closed)

    def _run(self) -> None:
        while True:
            with self._changed:
                if not self._changed.wait_for(self._has_work, REST_SECONDS):
                    if self._player and not self.keep_awake:
                        self._player.rest()
                    self._changed.wait_for(self._has_work)
                wanted, self._wanted_player = self._wanted_player, None
                line, cuts = self._lines[0] if self._lines else None, self._cuts
            if self._closed:
                self._drop_player()
                return
            if wanted:
                self._open(wanted)
            elif line:
                self._perform(line, cuts)

    def _perform(self, line: Line, cuts: int) -> None:
        for cue in line.cues:
            try:
                sound = samples.cue(*cue)
            except samples.UNREADABLE:
                self._complain(NO_CUE)
            else:
                self._sound(sound, CUE_GAP, cuts)
        for utterance, clip in zip(line.speech, line.clips, strict=False):
            if self._player and self._arrives(clip, cuts):
                # A cue sets two messages apart as well as a pause does.
                last = clip is line.clips[-1] and any(following.cues for following in self.unfinished()[1:2])
                self._sound(samples.stereo(clip.result()), CUE_GAP if last else utterance.style.pause, cuts)
        with self._changed:
            if not self._changed.wait_for(lambda: self._cuts != cuts, line.linger):
                self._lines.popleft()
                self._prepare()
                self._changed.notify_all()

    def _arrives(self, clip: Future[bytes], cuts: int) -> bool:
        def wake(_: Future[bytes]) -> None:
            with self._changed:
                self._changed.notify_all()

        clip.add_done_callback(wake)
        with self._changed:
            self._changed.wait_for(lambda: clip.done() or self._cuts != cuts)
            return self._cuts == cuts

    def _sound(self, stereo: bytes, gap: float, cuts: int) -> None:
        try:
            # Under the lock, so that nothing can start just after it was cut.
            with self._changed:
                if self._player and stereo and self._cuts == cuts:
                    self._player.play(stereo)
                    self._changed.wait_for(lambda: self._cuts != cuts, samples.seconds(stereo) + gap)
        except AudioFault as fault:
            self._drop_player()
            self._complain(str(fault))

    def _open(self, name: str) -> None:
        self._drop_player()
        try:
            self._player = open_player(name)
        except NotInstalled as fault:
            self._complain(f"{fault} The usual player is in use.")
            self._open("pygame")
        except AudioFault as fault:
            self._complain(str(fault))

    def _drop_player(self) -> None:
        with self._changed:
            player, self._player = self._player, None
        if player:
            player.close()
