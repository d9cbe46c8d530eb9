"""Lays messages out as lines for the playback queue: what is shown, cued and spoken, and in what order."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ce_audio.audio.playback import UNDER, Line
from ce_audio.audio.style import Style, utterances
from ce_audio.narration.message import Cue, Message
from ce_audio.options.settings import Settings

# A guess at a screen reader's pace, where the game cannot tell when it has finished.
READER_WORD_SECONDS = 0.3
_IMPORTANCE = {cue: rank for rank, cue in enumerate(Cue)}

Show = Callable[[Sequence[Message]], None]


@dataclass(eq=False, kw_only=True)
class SpokenLine(Line):
    message: Message


def style_of(settings: Settings) -> Style:
    return Style(settings.voice, settings.rate, settings.volume, settings.pitch, settings.language)


class Arrangement(NamedTuple):
    settings: Settings
    mode: str
    speaks: bool
    show_spoken: Show
    """Shows what the game's own voice is beginning to say."""
    pass_on: Show
    """Gives messages to whoever reads them instead."""

    @property
    def has_cues(self) -> bool:
        return self.settings.cues and self.settings.cue_volume > 0 and self.mode != "text"

    def lines(self, messages: Sequence[Message], *, cues: bool) -> list[Line]:
        lines: list[Line] = []
        together: list[Message] = []
        for message in messages:
            if message.aloud or message.voice or self.speaks:
                lines += [*self._for_reader(together, cues), self.spoken(message)]
                together = []
            elif message.paced:
                lines += self._for_reader(together, cues, paced=True)
                lines += self._for_reader([message], cues, paced=True)
                together = []
            else:
                together.append(message)
        return lines + self._for_reader(together, cues)

    def spoken(self, message: Message) -> SpokenLine:
        style = style_of(self.settings)._replace(
            voice=message.voice or self.settings.voice, language=message.language or self.settings.language
        )
        speech = utterances(message.text, style)
        return SpokenLine(
            show=partial(self.show_spoken, [message]),
            cues=self._cues(message.cues, message.pan),
            speech=speech,
            cues_first=message.paced,
            linger=self.settings.gap / 1000 if speech else 0,
            message=message,
        )

    def _for_reader(self, messages: Sequence[Message], cues: bool, *, paced: bool = False) -> list[Line]:
        """A reader takes all the lines at once. Cues that stand for words come first, and then the chief one."""
        if not messages:
            return []
        words = Line(partial(self.pass_on, messages))
        if paced and self.mode != "text":
            words.linger = READER_WORD_SECONDS * sum(len(message.text.split()) + 3 for message in messages)
        lap = [Line(cues=self._cues(message.cues, message.pan)) for message in messages if not message.text]
        candidates = [(cue, message.pan) for message in messages if message.text for cue in message.cues]
        if not (cues and candidates):
            return [*lap, words]
        cue, pan = max(reversed(candidates), key=lambda candidate: _IMPORTANCE[candidate[0]])
        if paced:
            return [*lap, Line(cues=self._cues([cue], pan)), words]
        words.cues = self._cues([cue], pan, UNDER)
        return [*lap, words]

    def _cues(self, cues: Iterable[Cue], pan: float, share: float = 1) -> list[tuple[str, int, float]]:
        if not self.has_cues:
            return []
        return [
            (cue.value, round(self.settings.cue_volume * share), pan if self.settings.stereo else 0)
            for cue in cues
        ]
