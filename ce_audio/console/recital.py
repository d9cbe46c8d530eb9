"""Tells a report that needs no answer, such as the statistics or a past match."""

import asyncio
from collections.abc import Sequence

from ce_audio.audio.posting import Inbox
from ce_audio.narration.message import Message
from ce_audio.options.settings import Settings

from .output import Output
from .writer import Writer


def recite(messages: Sequence[Message], settings: Settings, writer: Writer, *, terminal: bool) -> None:
    inbox = Inbox()
    teller = Output(writer, inbox.post, terminal=False)
    teller.on_fault = lambda fault: teller.tell([fault])
    try:
        teller.configure(settings)
        teller.tell(messages)
        if terminal and teller.busy:
            asyncio.run(_until_done_or_stopped(teller, inbox))
        inbox.run_while(lambda: teller.busy)
    finally:
        teller.close()


async def _until_done_or_stopped(teller: Output, inbox: Inbox) -> None:
    """Space or Enter skips to the next result, and any other key stops."""
    from prompt_toolkit.input import create_input
    from prompt_toolkit.keys import Keys

    keyboard = create_input()

    def pressed() -> None:
        keys = [press.key for press in keyboard.read_keys()]
        if not (keys in ([" "], [Keys.Enter]) and (teller.skip(more_coming=False) or teller.at_stop)):
            teller.cut()

    with keyboard.raw_mode(), keyboard.attach(pressed):
        while teller.busy:
            await asyncio.sleep(0.005)
            inbox.run_while(lambda: False)
