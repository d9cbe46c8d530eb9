"""Tries each part of sound and speech, with workers of its own. Each trial waits, on any thread."""

from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from ce_audio.narration.sound import SoundFault

from .bridge import Bridge
from .playback import Line, Playback
from .posting import Inbox
from .renderer import Renderer
from .speakers import Device, Speakers
from .style import Style, Utterance

_CUES = [("wild", 80, -0.8), ("wild", 80, 0.8)]
_BETWEEN_CUES = 0.15


class SoundTrial(NamedTuple):
    speaks: bool
    voices: int
    speech_faults: Sequence[SoundFault]
    device_faults: Sequence[SoundFault]


def try_sound(player: str, text: str, style: Style) -> SoundTrial:
    """Plays a cue on the left, one on the right, and the text."""
    inbox = Inbox()
    speech_faults: list[SoundFault] = []
    device_faults: list[SoundFault] = []
    renderer = Renderer(speech_faults.append)
    speakers = Speakers(inbox.post, device_faults.append, on_recovered=lambda: None)
    with closing(renderer), closing(speakers):
        speakers.use(player)
        utterance = Utterance(text, style)
        speaks = bool(renderer.render(utterance).result())
        voices = len(renderer.voices(style.language))
        inbox.run_while(lambda: speakers.device is Device.OPENING)
        playback = Playback(inbox.post, speakers, renderer, device_faults.append, on_quiet=lambda: None)
        if speakers.device is Device.WORKING:
            playback.add(Line(cues=[cue], linger=_BETWEEN_CUES) for cue in _CUES)
            playback.add([Line(speech=[utterance]), Line(linger=_BETWEEN_CUES)])
        inbox.run_while(lambda: bool(playback.lines))
    return SoundTrial(speaks, voices, list(dict.fromkeys(speech_faults)), device_faults[:1])


def try_bridge() -> str | SoundFault:
    """The name of what answered, or else the fault."""
    inbox = Inbox()
    faults: list[SoundFault] = []
    with closing(Bridge(inbox.post, lambda fault, _: faults.append(fault), on_idle=lambda: None)) as bridge:
        inbox.run_while(lambda: bridge.busy)
    return bridge.name or faults[0]
