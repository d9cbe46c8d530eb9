"""Where a ready-made download starts."""

import multiprocessing
import sys
import traceback
from contextlib import suppress

from ce_audio.console.devices.window import claim_window
from ce_audio.narration import window as words

from .main import main as run_command


def main() -> int:
    # The processes of `simulate` start here too.
    multiprocessing.freeze_support()
    if not claim_window("ce-audio"):
        return run_command()
    try:
        status = run_command()
    except SystemExit as leaving:
        status = leaving.code if isinstance(leaving.code, int) else 1
    except Exception:
        traceback.print_exc()
        print(words.CRASHED(), file=sys.stderr)
        status = 1
    if status:
        with suppress(EOFError, KeyboardInterrupt):
            input(words.PRESS_ENTER())
    return status
