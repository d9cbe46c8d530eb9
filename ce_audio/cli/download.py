"""Where a ready-made download starts."""

import io
import logging
import multiprocessing
from contextlib import redirect_stderr, suppress

from ce_audio.console.window import claim_window

from .main import main as run_command

log = logging.getLogger(__name__)


def main() -> int:
    # The processes of `simulate` start here too.
    multiprocessing.freeze_support()
    return run_in_own_window() if claim_window("ce-audio") else run_command()


def run_in_own_window() -> int:
    """The window closes with the program, and no screen reader may be there. So an error is told, and waits."""
    from ce_audio.folders import log_path
    from ce_audio.narration import window as words

    with redirect_stderr(io.StringIO()) as errors:
        try:
            status = run_command()
        except SystemExit as leaving:
            status = leaving.code if isinstance(leaving.code, int) else 1
        except Exception:
            log.exception("The game crashed.")
            print(words.CRASHED(path=log_path()), file=errors)
            status = 1
    if status:
        with suppress(EOFError, KeyboardInterrupt):
            _tell([*errors.getvalue().splitlines(), words.PRESS_ENTER()])
            input()
    return status


def _tell(lines: list[str]) -> None:
    try:
        from .context import Context

        Context({}).recite(lines)
    except Exception:
        # Whatever stopped the game can stop its speech too.
        log.exception("The error could not be spoken.")
        print(*lines, sep="\n")
