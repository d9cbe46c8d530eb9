"""Sends each message to the terminal, the voice, the bridge and the cues, as the output asks."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ce_audio.audio.bridge import Bridge
from ce_audio.audio.playback import Line, Playback
from ce_audio.audio.players import silence_libraries
from ce_audio.audio.remedies import no_bridge
from ce_audio.audio.renderer import Renderer, Style, utterances
from ce_audio.narration import braille
from ce_audio.narration.message import Cue, Message
from ce_audio.options.settings import Settings

from .writer import Writer

# A guess at a screen reader's pace, where the game cannot tell when it has finished.
READER_WORD_SECONDS = 0.3
# A longer silence than this has to be explained.
BRIDGE_SECONDS = 0.4
CONNECTING = "Connecting to your speech service."
_IMPORTANCE = {cue: rank for rank, cue in enumerate(Cue)}


@dataclass(eq=False, kw_only=True)
class _Spoken(Line):
    message: Message


class Output:
    """The callbacks may come from any thread. `complain` is given each fault once."""

    def __init__(self, writer: Writer, complain: Callable[[str], None], *, terminal: bool) -> None:
        self.on_sound: Callable[[], None] = lambda: None
        self.on_quiet: Callable[[], None] = lambda: None
        self.mode = "text"
        """The output in use, which is not the one asked for if the bridge failed."""
        self._writer = writer
        self._terminal = terminal
        self.complain = complain
        self._complaints: set[str] = set()
        self._settings = Settings(output="")
        self._muted = False
        self._playback: Playback | None = None
        self._renderer: Renderer | None = None
        self._bridge: Bridge | None = None
        self._missed: list[Message] = []
        self._skipping = False

    @property
    def speaks(self) -> bool:
        return self.mode == "voice" and not self._muted

    def configure(self, settings: Settings, *, muted: bool = False) -> None:
        before, self._settings, self._muted = self._settings, settings, muted
        if settings.output != before.output:
            self._switch(settings.output)
        if self._playback and settings.player != before.player:
            self._playback.use(settings.player)
        manner = "braille" if settings.verbosity == "braille" else "reader"
        self._writer.manner = manner if self._terminal and self.mode == "reader" else "plain"

    def try_again(self) -> None:
        """Look again for a speech engine that was given up."""
        if self._renderer:
            self._renderer.retry()

    def tell(self, messages: Sequence[Message], *, cues: bool = True) -> None:
        if not messages:
            return
        self.on_sound()
        if self._playback:
            self._playback.keep_awake = self._settings.keep_awake
            self._playback.look_for_device()
        if self._skipping:
            stop = next((index for index, message in enumerate(messages) if message.stop), len(messages))
            self._print(messages[:stop])
            self._skipping, messages = stop == len(messages), messages[stop:]
        lines: list[Line] = []
        passed_on: list[Message] = []
        for message in messages:
            if message.aloud or message.voice or self.speaks:
                lines += [*self._for_reader(passed_on, cues), self._spoken(message)]
                passed_on = []
            elif message.paced:
                lines += [
                    *self._for_reader(passed_on, cues, paced=True),
                    *self._for_reader([message], cues, paced=True),
                ]
                passed_on = []
            else:
                passed_on.append(message)
        lines += self._for_reader(passed_on, cues)
        if self.speaks:
            lines += [replace(self._spoken(message), begun=True) for message in self._missed]
        self._missed = []
        # Words for a reader do not wait for the sound library to load.
        if any(line.speech for line in lines) or self.busy or (self._playback and self._playback.ready):
            self._open_playback().add(lines)
            return
        for line in lines:
            line.begin()
        self.on_quiet()

    def whisper(self, text: str) -> None:
        """Speak what a screen reader would say by itself, such as a deleted letter, without printing it."""
        if self.speaks:
            self.on_sound()
            self._open_playback().add([Line(speech=utterances(text, self._style))])

    def cut(self) -> None:
        self._skipping = False
        self._cut(None)
        self._writer.hurry()
        if self._bridge:
            self._bridge.stop()

    def skip(self, *, more_coming: bool) -> bool:
        """Jump to the next stop, such as the turn line. False if there is nothing to jump over."""
        lines = self._unfinished()
        stop = next((line for line in lines if line.message.stop), None)
        if stop is None and more_coming:
            self.cut()
            self._skipping = self.speaks
        elif stop and stop is not lines[0]:
            self._cut(stop)
            return True
        return more_coming

    @property
    def busy(self) -> bool:
        return bool(self._playback and self._playback.unfinished())

    @property
    def at_stop(self) -> bool:
        return any(line.message.stop for line in self._unfinished()[:1])

    def prepare(self, texts: Iterable[str]) -> None:
        if self.speaks:
            self._open_renderer().render_ahead(
                [part for text in texts for part in utterances(text, self._style)]
            )

    def voices(self) -> list[str]:
        return self._open_renderer().voices()

    def wait(self, timeout: float | None = None) -> None:
        if self._playback:
            self._playback.wait(timeout)
        if bridge := self._bridge:
            bridge.wait(timeout)

    def close(self) -> None:
        for part in (self._playback, self._renderer, self._bridge):
            if part:
                part.close()

    @property
    def _style(self) -> Style:
        return Style(self._settings.voice, self._settings.rate, self._settings.volume)

    def _switch(self, output: str) -> None:
        if self._bridge:
            self._bridge.close()
        self._bridge, self.mode = None, output
        if output == "text":
            return
        silence_libraries()
        if output == "bridge":
            self._connect_bridge()
        if self.mode == "voice":
            self._open_renderer()
        self._open_playback()

    def _connect_bridge(self) -> None:
        bridge = self._bridge = Bridge(lost=self._lose_bridge)
        bridge.connect()
        if not bridge.wait(BRIDGE_SECONDS):
            self.tell([Message(CONNECTING, aloud=True)])

    def _lose_bridge(self, unsaid: list[str]) -> None:
        self.mode = "voice"
        self._missed += map(Message, unsaid)
        self.complain(f"{no_bridge()} The game's own voice is speaking instead.")
        # Last, so that `wait` cannot return ahead of the complaint.
        self._bridge = None

    def _open_renderer(self) -> Renderer:
        self._renderer = self._renderer or Renderer(self._fault)
        return self._renderer

    def _open_playback(self) -> Playback:
        if not self._playback:
            silence_libraries()
            self._playback = Playback(
                self._settings.player, self._open_renderer, self._fault, lambda: self.on_quiet()
            )
        return self._playback

    def _fault(self, text: str) -> None:
        if text not in self._complaints:
            self._complaints.add(text)
            self.complain(text)

    def _unfinished(self) -> list[_Spoken]:
        lines = self._playback.unfinished() if self._playback else []
        return [line for line in lines if isinstance(line, _Spoken)]

    def _cut(self, up_to: _Spoken | None) -> None:
        for line in self._unfinished():
            if line is up_to:
                break
            if line.message.alert:
                # It gets one more hearing, so that a key can always be rid of it.
                self._missed.append(replace(line.message, alert=False))
        if self._playback:
            self._playback.cut(up_to)

    def _cues(self, cues: Iterable[Cue], pan: float) -> list[tuple[str, int, float]]:
        settings = self._settings
        audible = settings.cues and settings.cue_volume and self.mode != "text"
        return [(cue.value, settings.cue_volume, pan * settings.stereo) for cue in cues if audible]

    def _spoken(self, message: Message) -> _Spoken:
        style = self._style._replace(voice=message.voice or self._style.voice)
        show = partial(self._print, [message] if self.mode != "bridge" else [])
        return _Spoken(
            show, self._cues(message.cues, message.pan), utterances(message.text, style), message=message
        )

    def _for_reader(self, messages: Sequence[Message], cues: bool, *, paced: bool = False) -> list[Line]:
        """A reader takes all the lines at once. So that no cue masks it, only the chief one plays, and first."""
        if not messages:
            return []
        length = sum(len(message.text.split()) + 3 for message in messages)
        waits = paced and self.mode != "text"
        words = Line(partial(self._pass_on, messages), linger=READER_WORD_SECONDS * length if waits else 0)
        candidates = [(cue, message.pan) for message in messages for cue in message.cues if cues]
        if not candidates:
            return [words]
        cue, pan = max(reversed(candidates), key=lambda candidate: _IMPORTANCE[candidate[0]])
        return [Line(cues=self._cues([cue], pan)), words]

    def _pass_on(self, messages: Sequence[Message]) -> None:
        if bridge := self._bridge:
            bridge.say(" ".join(message.text for message in messages))
        else:
            self._print(messages)

    def _print(self, messages: Sequence[Message]) -> None:
        lines = [message.text for message in messages if message.text]
        if self._settings.verbosity == "braille":
            lines = [line for text in lines for line in braille.fit(text, self._settings.width)]
        self._writer.lines(lines)
