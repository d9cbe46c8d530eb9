"""Play on a terminal."""

import queue
import sys

from ce_audio.game.sitting import Sitting

from .output import Output
from .writer import Writer


def play_on_terminal(sitting: Sitting, writer: Writer) -> None:
    # A key must not wait long for the interpreter while an opponent thinks.
    sys.setswitchinterval(0.001)
    early_faults: queue.SimpleQueue[str] = queue.SimpleQueue()
    teller = Output(writer, early_faults.put, terminal=True)
    preferences = sitting.preferences
    preferences.list_voices = teller.voices
    try:
        teller.configure(preferences.settings)
        teller.tell(sitting.start())
        # Only now, so that the first line does not wait for prompt_toolkit to load.
        from .loop import run

        run(sitting, teller, writer, early_faults)
    finally:
        teller.close()
        writer.finish()
