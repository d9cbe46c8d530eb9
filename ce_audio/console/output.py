"""Sends each message to the terminal, the voice, the bridge and the cues, as the settings ask."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from ce_audio.audio.bridge import Bridge
from ce_audio.audio.playback import Line, Playback
from ce_audio.audio.renderer import Renderer
from ce_audio.audio.speakers import Speakers
from ce_audio.audio.style import utterances
from ce_audio.narration import braille, sound
from ce_audio.narration.message import Message, notice
from ce_audio.narration.sound import SoundFault
from ce_audio.options.settings import Settings
from ce_audio.scheduler import Scheduler

from .arrangement import Arrangement, SpokenLine, style_of
from .writer import Writer

# A longer silence than this has to be explained.
BRIDGE_SECONDS = 1.0
ROOM_RETRY_SECONDS = 2


class Output:
    """Belongs to the main thread, and never waits. The callbacks come only through the scheduler,
    except `on_sound`, which comes just before a sound can begin.
    """

    def __init__(self, writer: Writer, scheduler: Scheduler, *, terminal: bool) -> None:
        self.on_fault: Callable[[Message], None] = lambda _: None
        """Given each fault once, to be told."""
        self.on_recovered: Callable[[], None] = lambda: None
        """Sound is back, and has said so. Whatever was told meanwhile went unheard."""
        self.on_sound: Callable[[], None] = lambda: None
        self.on_quiet: Callable[[], None] = lambda: None
        self.mode = "text"
        """The output in use, which is not the one asked for if the bridge failed."""
        self._writer = writer
        self._scheduler = scheduler
        self._terminal = terminal
        self._settings = Settings(output="text")
        self._muted = self._skipping = self._private_shown = False
        self._told: set[str] = set()
        self._missed: list[Message] = []
        self._bridge: Bridge | None = None
        self._renderer = Renderer(
            lambda fault: scheduler.post(partial(self._report, fault)), lambda: scheduler.post(self._recover)
        )
        self._speakers = Speakers(scheduler, self._report, self._recover)
        self._playback = Playback(scheduler, self._speakers, self._renderer, self._report, self._maybe_quiet)

    @property
    def speaks(self) -> bool:
        return self.mode == "voice" and not self._muted

    @property
    def busy(self) -> bool:
        """Something is sounding, or has yet to be handed to the bridge. `on_quiet` follows."""
        return bool(self._playback.lines or (self._bridge and self._bridge.busy))

    @property
    def at_stop(self) -> bool:
        return any(line.message.stop for line in self._spoken_lines()[:1])

    def configure(self, settings: Settings, muted: bool = False) -> None:
        before, self._settings, self._muted = self._settings, settings, muted
        if settings.output != before.output:
            self._switch(settings.output)
        self._follow_settings()

    def try_again(self) -> None:
        """Forget what has failed: look again for the speech engine and the bridge, and tell of faults anew."""
        self._told.clear()
        self._renderer.retry()
        if self.mode != self._settings.output:
            self._switch(self._settings.output)
            self._follow_settings()

    def tell(self, messages: Sequence[Message], cues: bool = True) -> None:
        if not messages:
            return
        if self._skipping:
            stop = next((index for index, message in enumerate(messages) if message.stop), len(messages))
            self._print(messages[:stop])
            self._skipping, messages = stop == len(messages), messages[stop:]
        arrangement = self._arrangement
        lines = arrangement.lines(messages, cues=cues)
        if self.speaks:
            lines += [replace(arrangement.spoken(message), begun=True) for message in self._missed]
        self._missed = []
        self._play(lines)

    def whisper(self, text: str) -> None:
        """Speak what a screen reader would say by itself, such as a typed letter, without printing it."""
        if self.speaks:
            self._play([Line(speech=utterances(text, style_of(self._settings)))])

    def cut(self, typing: bool = False) -> None:
        """Be silent. `typing` says that the key was a letter, which a screen reader is now echoing."""
        self._skipping = False
        self._cut(None)
        self._writer.hurry()
        if self._bridge:
            self._bridge.stop(typing=typing)

    def skip(self, more_coming: bool = False) -> bool:
        """Jump to the next stop, such as the turn line. False if there is nothing to jump over."""
        lines = self._spoken_lines()
        stop = next((line for line in lines if line.message.stop), None)
        if stop is None and more_coming:
            self.cut()
            self._skipping = self.speaks
        elif stop and stop is not lines[0]:
            self._cut(stop)
            return True
        return more_coming

    def prepare(self, texts: Iterable[str]) -> None:
        """Have ready the speech that the next key may ask for."""
        if self.speaks:
            style = style_of(self._settings)
            self._renderer.render_ahead([part for text in texts for part in utterances(text, style)])

    def voices(self) -> list[str]:
        """Waits for the engine, so this alone is for a background thread."""
        return self._renderer.voices(style_of(self._settings).language)

    def close(self) -> None:
        self._playback.cut()
        self._speakers.close()
        self._renderer.close()
        self._close_bridge()

    @property
    def _arrangement(self) -> Arrangement:
        return Arrangement(self._settings, self.mode, self.speaks, self._show_spoken, self._pass_on)

    def _switch(self, output: str) -> None:
        self._close_bridge()
        self.mode = output
        if output == "bridge":
            self._bridge = Bridge(self._scheduler, self._lose_bridge, self._maybe_quiet)
            self._scheduler.later(BRIDGE_SECONDS, partial(self._explain_slow_bridge, self._bridge))

    def _follow_settings(self) -> None:
        settings = self._settings
        if self.speaks:
            self._renderer.start()
        if self.speaks or self._arrangement.has_cues:
            self._open_speakers()
        for_reader = self._terminal and self.mode == "reader"
        if (self._terminal and settings.braille_display) or (for_reader and settings.verbosity == "braille"):
            self._writer.manner = "braille"
        else:
            self._writer.manner = "reader" if for_reader else "plain"

    def _open_speakers(self) -> None:
        self._speakers.use(self._settings.player, keep_awake=self._settings.keep_awake)

    def _play(self, lines: Sequence[Line]) -> None:
        self.on_sound()
        if any(line.speech for line in lines):
            self._open_speakers()
        self._playback.add(lines or [Line()])

    def _maybe_quiet(self) -> None:
        self._scheduler.post(lambda: None if self.busy else self.on_quiet())

    def _spoken_lines(self) -> list[SpokenLine]:
        return [line for line in self._playback.lines if isinstance(line, SpokenLine)]

    def _cut(self, up_to: SpokenLine | None) -> None:
        for line in self._spoken_lines():
            if line is up_to:
                break
            if line.message.alert:
                # It gets one more hearing, so that a key can always be rid of it.
                self._missed.append(replace(line.message, alert=False))
        self._playback.cut(up_to)

    def _show_spoken(self, messages: Sequence[Message]) -> None:
        if self.mode != "bridge":
            self._print(messages)

    def _pass_on(self, messages: Sequence[Message]) -> None:
        if self._bridge:
            self._bridge.language = self._settings.language
            self._bridge.say(messages)
        else:
            self._print(messages)

    def _print(self, messages: Sequence[Message]) -> None:
        if self._private_shown and any(message.of_move for message in messages):
            self._private_shown = False
            self._writer.wipe()
        # What was whispered to one of several people is not for the eyes of the rest.
        shown = [message for message in messages if not (message.private and self.speaks and self._terminal)]
        self._private_shown |= self._terminal and any(message.private for message in shown)
        lines = [message.text for message in shown if message.text]
        width = self._settings.width
        if self._settings.verbosity == "braille":
            lines = [line for text in lines for line in braille.fit(text, width)]
        # A display follows the cursor, so after a line that just fills it, it would show only blanks.
        if self._writer.manner == "braille" and lines and len(lines[-1]) % width == 0:
            lines[-1:] = braille.fit(lines[-1], width - 1)
        self._writer.lines(lines)

    def _explain_slow_bridge(self, bridge: Bridge) -> None:
        if bridge is self._bridge and not bridge.name:
            self.tell([Message(sound.CONNECTING(), aloud=True)])

    def _close_bridge(self) -> None:
        if self._bridge:
            self._bridge.close()
            self._maybe_quiet()
        self._bridge = None

    def _lose_bridge(self, fault: SoundFault, unsaid: list[Message]) -> None:
        # Later, so that the fault is told first.
        self._scheduler.post(partial(self.tell, unsaid))
        self._switch("voice")
        self._follow_settings()
        self._report(fault)

    def _report(self, fault: SoundFault) -> None:
        text = sound.during_play(fault, self._renderer.language_without_voice)
        if text not in self._told:
            self._told.add(text)
            self.on_fault(notice(text))
        if fault is SoundFault.NO_ROOM:
            self._look_for_room()

    def _look_for_room(self) -> None:
        if self._renderer.look_for_room():
            self._scheduler.later(ROOM_RETRY_SECONDS, self._look_for_room)

    def _recover(self) -> None:
        self._told.clear()
        self._renderer.retry()
        if self.speaks or self._arrangement.has_cues:
            self.tell([Message(sound.SOUND_IS_BACK())])
            self.on_recovered()
