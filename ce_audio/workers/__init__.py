"""Worker processes, for whatever can stall or crash in a native library.

The game holds a `supervisor.Worker`, which names a module. In the new process that module's
`serve(channel, *arguments)` is called with a `channel.Channel`. Both ends send packets.
"""

from collections.abc import Sequence
from typing import NoReturn

FLAG = "--worker"
"""The hidden first argument that makes the program a worker, since a download has no `python -m`."""


def run(words: Sequence[str]) -> NoReturn:
    """Be the worker that the words after `FLAG` name."""
    from .entry import run_worker

    run_worker(words)
