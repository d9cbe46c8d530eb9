"""`ce-audio doctor`: tries each part of sound and speech, and says how to mend what fails."""

import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ce_audio.audio import remedies, samples
from ce_audio.audio.bridge import Bridge
from ce_audio.audio.players import open_player, silence_libraries
from ce_audio.audio.remedies import AudioFault
from ce_audio.audio.renderer import Renderer, Style, Utterance
from ce_audio.listening.check import check
from ce_audio.narration.wording import counted
from ce_audio.options.settings import Settings

from .context import Context

TEST = "Sound test."
Finding = tuple[bool, str]


def examine(context: Context, model_folder: Path | None) -> int:
    """The status is 1 if something that the settings rely on does not work."""
    silence_libraries()
    settings = context.settings
    speech, voices = _speech(settings)
    device = _try(lambda: _device(settings.player, speech))
    engine = (True, "The speech engine works.") if speech else (False, remedies.no_engine())
    bridge, listening = _try(_bridge), check(model_folder)
    needed = [
        device,
        engine,
        *voices,
        *[bridge] * (settings.output == "bridge"),
        *listening * (settings.listen != "off"),
    ]
    optional = [finding for finding in (bridge, *listening) if finding not in needed]
    faults = sum(not works for works, _ in needed)
    lines = [f"Found {counted(faults, 'fault')}." if faults else "Sound and speech are ready to play."]
    lines += [text for _, text in sorted(needed, key=lambda finding: finding[0])]
    lines += [text if works else f"Optional. {text}" for works, text in optional]
    lines += [
        f"Settings are kept in {context.settings_file.path}.",
        f"Matches are kept in {context.database.path}.",
    ]
    if not (device[0] and speech) or (settings.output == "bridge" and not bridge[0]):
        # Trying to speak the report would only tell of the same fault again.
        context.settings = replace(settings, output="text")
    context.recite(lines)
    return 1 if faults else 0


def _try(trial: Callable[[], str]) -> Finding:
    try:
        return True, trial()
    except AudioFault as fault:
        return False, str(fault)


def _speech(settings: Settings) -> tuple[bytes, list[Finding]]:
    complaints: list[str] = []
    renderer = Renderer(complaints.append)
    try:
        speech = renderer.render(
            Utterance(TEST, Style(settings.voice, settings.rate, settings.volume))
        ).result()
        if not speech:
            return b"", []
        voices = (
            f"There are {counted(len(renderer.voices()), 'voice')}. To hear them, type set voice in the game."
        )
        return speech, [(False, complaint) for complaint in complaints] or [(True, voices)]
    finally:
        renderer.close()


def _device(name: str, speech: bytes) -> str:
    player = open_player(name)
    try:
        for sound in (samples.cue("wild", 80, -0.8), samples.cue("wild", 80, 0.8), samples.stereo(speech)):
            if sound:
                player.play(sound)
                time.sleep(samples.seconds(sound) + 0.15)
    except samples.UNREADABLE:
        raise AudioFault(remedies.NO_CUE) from None
    finally:
        player.close()
    test = "a cue on the left, one on the right" + ", and speech" * bool(speech)
    return f"The sound device works. The test was {test}. If you heard nothing, check the volume and the chosen output."


def _bridge() -> str:
    bridge = Bridge(lost=lambda _: None)
    bridge.connect()
    bridge.wait()
    bridge.close()
    if not bridge.name:
        raise AudioFault(remedies.no_bridge())
    return f"Bridge output reaches {bridge.name}."
