"""Reading an audio file as the model needs it."""

from pathlib import Path

import miniaudio
import numpy as np

from ce_audio.narration import listening as words

from .samples import RATE, Floats

MOST_SECONDS = 30


class BadRecording(Exception):
    """Its text is one sentence for the player."""


def read(file: Path) -> Floats:
    try:
        if not file.is_file():
            raise BadRecording(words.NO_SUCH_RECORDING(name=file))
        blocks = [np.empty(0, np.float32)]
        # A second at a time, so that an hour's recording is refused without being loaded.
        for block in miniaudio.stream_file(str(file), miniaudio.SampleFormat.FLOAT32, 1, RATE, RATE):
            blocks.append(np.frombuffer(block, np.float32))
            if sum(map(len, blocks)) > MOST_SECONDS * RATE:
                raise BadRecording(words.RECORDING_TOO_LONG(name=file, count=MOST_SECONDS))
    except (OSError, UnicodeError, miniaudio.MiniaudioError) as error:
        raise BadRecording(words.NOT_A_RECORDING(name=file)) from error
    # A file of floats can hold any number, or none.
    return np.nan_to_num(np.concatenate(blocks)).clip(-4, 4)
