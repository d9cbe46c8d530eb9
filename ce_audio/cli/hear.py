"""`ce-audio hear`: the command spoken in each audio file."""

import sys
from pathlib import Path

from ce_audio.listening import recording
from ce_audio.listening.endpoint import trim
from ce_audio.listening.faults import CannotListen
from ce_audio.listening.heard import NOT_UNDERSTOOD
from ce_audio.listening.model_files import progress_sentence, require_libraries
from ce_audio.listening.recogniser import Recogniser
from ce_audio.narration import listening as words

from .context import Context


def run(context: Context) -> int:
    """Print one line for each file: the command that the game would act on, or `not understood`."""
    try:
        require_libraries()
        return _hear_each(context.flags["files"], context.settings.model_folder)
    except CannotListen as error:
        error.log()
        _remark(str(error))
        return 2


def _hear_each(files: list[Path], model_folder: Path | None) -> int:
    recogniser = None
    status = 0
    for file in files:
        heard = NOT_UNDERSTOOD
        try:
            if (speech := trim(recording.read(file))) is not None:
                # Only now, so that a mistyped name costs no download.
                recogniser = recogniser or Recogniser.load(
                    model_folder, lambda percent: _remark(progress_sentence(percent))
                )
                heard = recogniser.recognise(speech) or NOT_UNDERSTOOD
        except recording.BadRecording as error:
            _remark(str(error))
            status = 2
        if heard.command and not heard.sure:
            _remark(words.UNSURE_OF_RECORDING(name=file, command=heard.command))
        print(heard.command if heard.sure else words.RECORDING_NOT_UNDERSTOOD(), flush=True)
    return status


def _remark(sentence: str) -> None:
    print(sentence, file=sys.stderr, flush=True)
