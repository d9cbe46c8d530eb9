"""Play on a terminal."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress

from ce_audio.game.sitting import Sitting

from .output import Output
from .writer import Writer


def play_on_terminal(sitting: Sitting, writer: Writer) -> None:
    # A key must not wait long for the interpreter while an opponent thinks.
    sys.setswitchinterval(0.001)
    loop = asyncio.new_event_loop()

    def post(act: Callable[[], None]) -> None:
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(act)

    teller = Output(writer, post, terminal=True)
    preferences = sitting.preferences
    preferences.list_voices = teller.voices
    try:
        teller.configure(preferences.settings)
        teller.tell(sitting.start())
        # Only now, so that the first line does not wait for prompt_toolkit to load.
        from .loop import run

        run(sitting, teller, writer, loop)
    finally:
        teller.close()
        writer.finish()
