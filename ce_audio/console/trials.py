"""Tries each part of sound and speech, with workers of its own. Each trial waits, on any thread."""

from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from ce_audio.audio.bridge import Bridge
from ce_audio.audio.playback import Line, Playback
from ce_audio.audio.renderer import Renderer
from ce_audio.audio.speakers import Device, Speakers
from ce_audio.audio.style import Style, Utterance
from ce_audio.narration.sound import SoundFault

from .loop import Loop

_CUES = [("wild", 80, -0.8), ("wild", 80, 0.8)]
_BETWEEN_CUES = 0.15


class SoundTrial(NamedTuple):
    speaks: bool
    voices: int
    speech_faults: Sequence[SoundFault]
    device_faults: Sequence[SoundFault]


def try_sound(player: str, text: str, style: Style) -> SoundTrial:
    """Plays a cue on the left, one on the right, and the text."""
    loop = Loop()
    speech_faults: list[SoundFault] = []
    device_faults: list[SoundFault] = []
    renderer = Renderer(speech_faults.append)
    speakers = Speakers(loop, device_faults.append, on_recovered=lambda: None)
    with closing(renderer), closing(speakers):
        speakers.use(player)
        utterance = Utterance(text, style)
        speaks = bool(renderer.render(utterance).result())
        voices = len(renderer.voices(style.language))
        loop.run_while(lambda: speakers.device is Device.OPENING)
        playback = Playback(loop, speakers, renderer, device_faults.append, on_quiet=lambda: None)
        if speakers.device is Device.WORKING:
            playback.add(Line(cues=[cue], linger=_BETWEEN_CUES) for cue in _CUES)
            playback.add([Line(speech=[utterance]), Line(linger=_BETWEEN_CUES)])
        loop.run_while(lambda: playback.lines)
    return SoundTrial(speaks, voices, list(dict.fromkeys(speech_faults)), device_faults[:1])


def try_bridge() -> str | SoundFault:
    """The name of what answered, or else the fault."""
    loop = Loop()
    faults: list[SoundFault] = []
    with closing(Bridge(loop, lambda fault, _: faults.append(fault), on_idle=lambda: None)) as bridge:
        loop.run_while(lambda: bridge.busy)
    return bridge.name or faults[0]
