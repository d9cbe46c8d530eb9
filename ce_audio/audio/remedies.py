"""What to do about a fault in sound or speech, on this platform."""

import shutil
import sys

_INSTALLERS = {
    "apt-get": "sudo apt-get install {}",
    "dnf": "sudo dnf install {}",
    "pacman": "sudo pacman -S {}",
    "zypper": "sudo zypper install {}",
    "apk": "sudo apk add {}",
}
NO_CUE = "A sound cue is missing or damaged: install the game again."
_SYSTEM = {"win32": "Windows", "darwin": "macOS"}.get(sys.platform, "Linux")


class AudioFault(Exception):
    """Carries a sentence with the cause and the remedy."""


def _install(package: str) -> str:
    command = next((command for tool, command in _INSTALLERS.items() if shutil.which(tool)), None)
    return f"run {command.format(package)}" if command else f"install your distribution's {package} package"


def no_device() -> str:
    remedy = {
        "Windows": "connect speakers or headphones, and choose them under Settings, System, Sound",
        "macOS": "choose an output under System Settings, Sound",
        "Linux": "connect speakers or headphones, and start PipeWire or PulseAudio",
    }[_SYSTEM]
    return f"No sound device was found: {remedy}."


def no_engine() -> str:
    remedy = {
        "Windows": "add a voice under Settings, Time and language, Speech",
        "macOS": "choose a system voice under System Settings, Accessibility, Spoken Content",
    }.get(_SYSTEM) or _install("espeak-ng")
    return f"No speech engine is working: {remedy}."


def no_bridge() -> str:
    remedy = {
        "Windows": "start NVDA or JAWS",
        "macOS": "VoiceOver cannot be reached from a terminal, so use reader output with it",
    }.get(_SYSTEM) or f"start Orca or Speech Dispatcher, or {_install('speech-dispatcher')}"
    return f"No screen reader or speech service answered: {remedy}."


def no_simpleaudio() -> str:
    return 'The simpleaudio player is not installed: in the game\'s folder, run pip install ".[simpleaudio]".'
