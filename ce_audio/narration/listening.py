"""What is said about spoken commands: faults with their remedies, the model's download, `doctor` and `hear`."""

from .phrase import _, n_

NOT_INSTALLED = _(
    "Spoken commands are not installed: in the game's folder, run "
    'python3 play.py --listen tap, or pip install ".[listen]".'
)
BROKEN_LIBRARY = _(
    "Spoken commands need onnxruntime, which does not load: reinstall it with "
    "pip install --force-reinstall onnxruntime."
)
DOWNLOAD_CANNOT_LISTEN = _(
    "The part of the game that hears spoken commands does not load: download the game again, and unpack all of it."
)
NO_MICROPHONE = _("No microphone was found: connect one, allow this program to use it, and try again.")
MICROPHONE_GONE = _("The microphone has gone away: connect it, then press Control T.")
SILENT_MICROPHONE = _(
    "The microphone gives only silence: {name}. Usually it is muted, its input volume is at zero, "
    "the system's privacy settings keep it from this program, or the wrong microphone is the default. "
    "Some are silent until you speak, so try again while talking."
)
MICROPHONE_STUCK = _("The microphone does not answer: connect it again, or restart the computer's sound.")
RESTARTING = _("Listening stopped, and is starting again.")
STOPPED = _("Listening has stopped: press Control T to try again, or run ce-audio doctor to find out why.")

MODEL_NOT_DOWNLOADED = n_(
    "The speech model is not downloaded yet: start the game with --listen tap to fetch its {count} megabyte.",
    "The speech model is not downloaded yet: start the game with --listen tap to fetch its {count} megabytes.",
)
MODEL_FILE_MISSING = _(
    "The speech model's {name} is not in {folder}: put it there, or leave out --model to download the model."
)
MODEL_FOLDER_DAMAGED = _(
    "The speech model in {folder} is damaged: replace it, or leave out --model to download it."
)
MODEL_STUCK = _(
    "The speech model did not finish loading: close other programs to free memory, and try again."
)
MODEL_DOWNLOAD_FAILED = _(
    "The speech model could not be downloaded: check the connection and the disk space "
    "and start again, or name a folder that holds it with --model."
)
DOWNLOADING = n_(
    "Downloading the speech model from huggingface.co: {count} megabyte, this once.",
    "Downloading the speech model from huggingface.co: {count} megabytes, this once.",
)
DOWNLOAD_PROGRESS = n_("Speech model: {count} percent.", "Speech model: {count} percent.")
DOWNLOADED = _("The speech model is downloaded.")

INSTALLED = _("Spoken commands are installed.")
MODEL_LOADS = _("The speech model loads.")
MICROPHONE_WORKS = _("The microphone works: {name}.")
DEFAULT_MICROPHONE = _("the system's default")

NO_SUCH_RECORDING = _("Cannot read {name}: there is no file of that name.")
RECORDING_TOO_LONG = n_(
    "{name} is too long: give one command, in {count} second at most.",
    "{name} is too long: give one command, in {count} seconds at most.",
)
NOT_A_RECORDING = _("Cannot read {name} as sound: give an ordinary WAV file.")
UNSURE_OF_RECORDING = _("Unsure of {name}. The game would ask: {command}?")
RECORDING_NOT_UNDERSTOOD = _("not understood")
