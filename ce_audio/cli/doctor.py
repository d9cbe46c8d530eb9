"""`doctor`: tries each part of sound and speech, and says how to mend what fails."""

from dataclasses import replace
from typing import NamedTuple

from ce_audio import __version__
from ce_audio.console.arrangement import style_of
from ce_audio.console.trials import try_bridge, try_sound
from ce_audio.folders import database_path, log_path, settings_path
from ce_audio.listening.check import check
from ce_audio.narration import doctor
from ce_audio.narration.sound import SoundFault, cause_and_remedy
from ce_audio.options.settings import Settings

from .context import Context


class Finding(NamedTuple):
    works: bool
    text: str


class Examination(NamedTuple):
    lines: list[str]
    faults: int
    """How many of the things that the settings rely on do not work."""
    audible: bool
    """Whether the report can be told in the chosen output."""


def findings(settings: Settings) -> list[str]:
    """The report. It takes seconds, and may be made on any thread while the game's own output is open."""
    return _examination(settings).lines


def examine(context: Context) -> int:
    """The subcommand, and its exit status."""
    examination = _examination(context.settings)
    if not examination.audible:
        # Trying to speak the report would only tell of the same fault again.
        context.settings = replace(context.settings, output="text")
    context.recite(examination.lines)
    return 1 if examination.faults else 0


def _examination(settings: Settings) -> Examination:
    needed = _sound(settings)
    audible = all(finding.works for finding in needed[:2])
    optional: list[Finding] = []
    bridge = try_bridge()
    if settings.output == "bridge":
        needed.append(_bridge(bridge))
        audible = audible and needed[-1].works
    elif bridge is not SoundFault.NO_BRIDGE_LIBRARY:
        optional.append(_bridge(bridge))
    (optional if settings.listen == "off" else needed).extend(
        map(Finding._make, check(settings.model_folder))
    )
    faults = sum(not finding.works for finding in needed)
    lines = [
        doctor.FAULTS(count=faults) if faults else doctor.ALL_WELL(),
        *(finding.text for finding in sorted(needed, key=lambda finding: finding.works)),
        *(text if works else doctor.OPTIONAL(finding=text) for works, text in optional),
        doctor.VERSION(version=__version__),
        doctor.SETTINGS_PATH(path=settings_path()),
        doctor.MATCHES_PATH(path=database_path()),
        doctor.LOG_PATH(path=log_path()),
    ]
    return Examination(lines, faults, audible)


def _sound(settings: Settings) -> list[Finding]:
    """The device, the engine, and then the voices."""
    style = style_of(settings)
    trial = try_sound(settings.player, doctor.TEST(), style)
    device_faults = [Finding(False, cause_and_remedy(fault, style.language)) for fault in trial.device_faults]
    speech_faults = [Finding(False, cause_and_remedy(fault, style.language)) for fault in trial.speech_faults]
    if not trial.speaks:
        return [
            *(device_faults or [Finding(True, doctor.DEVICE_WORKS_WITHOUT_SPEECH())]),
            *(speech_faults or [Finding(False, cause_and_remedy(SoundFault.NO_ENGINE))]),
        ]
    return [
        *(device_faults or [Finding(True, doctor.DEVICE_WORKS())]),
        Finding(True, doctor.ENGINE_WORKS()),
        *(speech_faults or [Finding(True, doctor.VOICES(count=trial.voices))]),
    ]


def _bridge(answer: str | SoundFault) -> Finding:
    if isinstance(answer, SoundFault):
        return Finding(False, cause_and_remedy(answer))
    return Finding(True, doctor.BRIDGE_WORKS(name=answer))
