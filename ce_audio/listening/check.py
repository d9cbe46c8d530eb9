"""What `doctor` says about listening."""

from collections.abc import Callable
from pathlib import Path

from . import model_files
from .basics import CannotListen, require_extra
from .microphone import Microphone
from .recogniser import Recogniser


def check(model_folder: Path | None) -> list[tuple[bool, str]]:
    """Whether the extra, the model and the microphone work, each with a sentence. Downloads nothing."""
    extra = _outcome(_extra)
    model = [_outcome(lambda: _model(model_folder))] if extra[0] else []
    return [extra, *model, _outcome(_microphone)]


def _outcome(trial: Callable[[], str]) -> tuple[bool, str]:
    try:
        return True, trial()
    except CannotListen as error:
        return False, str(error)


def _extra() -> str:
    require_extra()
    return "Spoken commands are installed."


def _model(folder: Path | None) -> str:
    if model_files.find(folder) is None:
        raise CannotListen(
            "The speech model is not downloaded yet: start the game with --listen tap "
            f"to fetch its {model_files.MEGABYTES} megabytes."
        )
    Recogniser.load(folder, lambda sentence: None)
    return "The speech model loads."


def _microphone() -> str:
    return f"The microphone opens: {Microphone().name}."
