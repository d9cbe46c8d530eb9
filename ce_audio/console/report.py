"""Tells a report that needs no answer, such as the statistics or a past match."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial

from ce_audio.narration.message import Message
from ce_audio.options.settings import Settings

from .loop import Loop
from .output import Output
from .writer import Writer


def recite(messages: Sequence[Message], settings: Settings, writer: Writer, *, terminal: bool) -> None:
    loop = Loop()
    output = Output(writer, loop, terminal=False)
    output.on_fault = lambda fault: output.tell([fault])
    with ExitStack() as stack:
        stack.callback(output.close)
        output.configure(settings)
        output.tell(messages)
        if terminal and output.busy:
            from .devices import open_keyboard

            stack.enter_context(
                open_keyboard(
                    lambda keys, *_: loop.post(partial(_press, output, keys)) if keys else None, loop.stop
                )
            )
        # Posted, so that a fault that is on its way is told first.
        loop.run(lambda: None if output.busy else loop.post(lambda: None if output.busy else loop.stop()))


def _press(output: Output, keys: list[str]) -> None:
    """Space or Enter skips to the next result, and any other key stops."""
    from prompt_toolkit.keys import Keys

    if not (keys in ([" "], [Keys.Enter]) and (output.skip() or output.at_stop)):
        output.cut()
