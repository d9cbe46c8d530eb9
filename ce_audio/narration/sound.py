"""What can go wrong with sound and speech, and what to do about it on this system."""

import sys
from enum import Enum, auto

from ce_audio.installation import install_command, is_download
from ce_audio.options.languages import LANGUAGES

from .phrase import Text, _, sentences


class SoundFault(Enum):
    NO_DEVICE = auto()
    DEVICE_STALLED = auto()
    NO_PLAYER = auto()
    NO_SIMPLEAUDIO = auto()
    NO_CUE = auto()
    NO_ENGINE = auto()
    ENGINE_RESTARTED = auto()
    NO_ROOM = auto()
    VOICE_MISSING = auto()
    NO_VOICE_FOR_LANGUAGE = auto()
    NO_BRIDGE = auto()
    NO_BRIDGE_LIBRARY = auto()


CONNECTING = _("Connecting to your speech service.")
SOUND_IS_BACK = _("Sound is back.")
_INSTEAD = {
    SoundFault.NO_SIMPLEAUDIO: _("The usual player is in use."),
    SoundFault.NO_BRIDGE: _("The game's own voice is speaking instead."),
    SoundFault.NO_BRIDGE_LIBRARY: _("The game's own voice is speaking instead."),
}
_ANYWHERE = {
    SoundFault.DEVICE_STALLED: _(
        "The sound device has stopped answering: reconnect it, or choose another output. "
        "The game goes on, and sound will return by itself."
    ),
    SoundFault.NO_PLAYER: _("The library that plays sound could not start: install the game again."),
    SoundFault.NO_SIMPLEAUDIO: _(
        'The simpleaudio player is not installed: in the game\'s folder, run pip install ".[simpleaudio]".'
    ),
    SoundFault.NO_CUE: _("A sound cue is missing or damaged: install the game again."),
    SoundFault.ENGINE_RESTARTED: _(
        "The speech engine stopped, and has been restarted. If that keeps happening, type doctor."
    ),
    SoundFault.NO_ROOM: _(
        "Speech has stopped because the temporary folder is full or cannot be written: free some disk space. "
        "Speech will return by itself."
    ),
    SoundFault.VOICE_MISSING: _(
        "The chosen voice is missing or silent, so the default speaks. Type set voice."
    ),
    SoundFault.NO_BRIDGE_LIBRARY: _(
        'The library for bridge output is not installed: in the game\'s folder, run pip install ".[bridge]", '
        "or use reader output."
    ),
}
_IN_A_DOWNLOAD = {
    SoundFault.NO_PLAYER: _("The library that plays sound could not start: unpack the download again."),
    SoundFault.NO_SIMPLEAUDIO: _("The simpleaudio player is not part of this download."),
    SoundFault.NO_CUE: _("A sound cue is missing or damaged: unpack the download again."),
    SoundFault.NO_BRIDGE_LIBRARY: _("Bridge output cannot run on this computer: use reader output."),
}
_ON_WINDOWS = {
    SoundFault.NO_DEVICE: _(
        "No sound device was found: connect speakers or headphones, and choose them under Settings, System, Sound."
    ),
    SoundFault.NO_ENGINE: _(
        "No speech engine is working: add a voice under Settings, Time and language, Speech."
    ),
    SoundFault.NO_BRIDGE: _("No screen reader or speech service answered: start NVDA or JAWS."),
}
_ON_MACOS = {
    SoundFault.NO_DEVICE: _("No sound device was found: choose an output under System Settings, Sound."),
    SoundFault.NO_ENGINE: _(
        "No speech engine is working: choose a system voice under System Settings, Accessibility, Spoken Content."
    ),
    SoundFault.NO_BRIDGE: _(
        "No screen reader or speech service answered: VoiceOver cannot be reached from a terminal, "
        "so use reader output with it."
    ),
}
_ON_LINUX = {
    SoundFault.NO_DEVICE: _(
        "No sound device was found: connect speakers or headphones, and start PipeWire or PulseAudio."
    ),
    SoundFault.NO_ENGINE: _("No speech engine is working: install your distribution's espeak-ng package."),
    SoundFault.NO_BRIDGE: _(
        "No screen reader or speech service answered: start Orca or Speech Dispatcher, "
        "or install your distribution's speech-dispatcher package."
    ),
}
_BY_COMMAND = {
    SoundFault.NO_ENGINE: ("espeak-ng", _("No speech engine is working: run {command}.")),
    SoundFault.NO_BRIDGE: (
        "speech-dispatcher",
        _("No screen reader or speech service answered: start Orca or Speech Dispatcher, or run {command}."),
    ),
}

# Never translated, since the voice that has to say it cannot speak the language.
_NO_VOICE = "No {language} voice is installed, so another voice is speaking: {remedy}."
_BACK_TO_ENGLISH = "For English, type set language en."
_ADD_A_VOICE = {
    "win32": "add one under Settings, Time and language, Speech",
    "darwin": "add one under System Settings, Accessibility, Spoken Content",
}
_ADD_ESPEAK_DATA = "install your distribution's whole espeak-ng package"


def cause_and_remedy(fault: SoundFault, language: str = "en") -> str:
    if fault is SoundFault.NO_VOICE_FOR_LANGUAGE:
        remedy = _ADD_A_VOICE.get(sys.platform, _ADD_ESPEAK_DATA)
        cause = _NO_VOICE.format(language=LANGUAGES[language].english_name, remedy=remedy)
        return cause if language == "en" else sentences(cause, _BACK_TO_ENGLISH)
    if fault in _BY_COMMAND:
        package, text = _BY_COMMAND[fault]
        if command := install_command(package):
            return text(command=command)
    texts: dict[SoundFault, Text] = _ANYWHERE | {"win32": _ON_WINDOWS, "darwin": _ON_MACOS}.get(
        sys.platform, _ON_LINUX
    )
    if is_download():
        texts |= _IN_A_DOWNLOAD
    return texts[fault]()


def during_play(fault: SoundFault, language: str) -> str:
    """The cause and the remedy, and then what the game is doing about it."""
    return sentences(cause_and_remedy(fault, language), _INSTEAD[fault]() if fault in _INSTEAD else "")
