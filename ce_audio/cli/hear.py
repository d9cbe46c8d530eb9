"""`ce-audio hear`: the command spoken in each audio file."""

import sys
from pathlib import Path

from ce_audio.listening import recording
from ce_audio.listening.basics import NOT_UNDERSTOOD, CannotListen
from ce_audio.listening.endpoint import trim
from ce_audio.listening.recogniser import Recogniser


def run(files: list[Path], model_folder: Path | None) -> int:
    """Print one line for each file: the command that the game would act on, or `not understood`."""
    recogniser = None
    status = 0
    for file in files:
        heard = NOT_UNDERSTOOD
        try:
            if (speech := trim(recording.read(file))) is not None:
                # Only now, so that a mistyped name costs no download.
                recogniser = recogniser or Recogniser.load(model_folder, _remark)
                heard = recogniser.recognise(speech) or NOT_UNDERSTOOD
        except recording.BadRecording as error:
            _remark(str(error))
            status = 2
        except CannotListen as error:
            _remark(str(error))
            return 2
        if heard.command and not heard.sure:
            _remark(f"Unsure of {file}. The game would ask: {heard.command}?")
        print(heard.command if heard.sure else "not understood", flush=True)
    return status


def _remark(sentence: str) -> None:
    print(sentence, file=sys.stderr, flush=True)
