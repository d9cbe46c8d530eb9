"""Where a worker process begins."""

import os
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from .channel import Channel
from .lifetime import end_with_game


def run_worker(words: Sequence[str]) -> NoReturn:
    game, module, *arguments = words
    end_with_game(int(game))
    channel = _take_pipes()
    try:
        import_module(module).serve(channel, *arguments)
    except Exception:
        import traceback

        channel.report_crash(traceback.format_exc())
    finally:
        # Tidying up can hang on a device that has gone.
        os._exit(0)


def _take_pipes() -> Channel:
    """Libraries print, and on Windows a waiting read of standard input stalls the loading of one."""
    channel = Channel(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return channel
