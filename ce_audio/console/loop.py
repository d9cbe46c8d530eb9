"""The event loop that waits for keys."""

import asyncio
from typing import Any

from ce_audio.game.sitting import Sitting

from .editor import Editor
from .host import Host
from .keyboard import Keyboard
from .keys import KeyReader
from .output import Output
from .writer import Writer

GOODBYE_SECONDS = 1.2


def run(sitting: Sitting, teller: Output, writer: Writer, loop: asyncio.AbstractEventLoop) -> None:
    ended: asyncio.Future[None] = loop.create_future()
    host = Host(sitting, teller, loop)

    def end(error: BaseException | None = None) -> None:
        if not ended.done():
            ended.set_exception(error) if error else ended.set_result(None)

    def end_soon() -> None:
        loop.call_soon_threadsafe(end)

    def say_goodbye() -> None:
        teller.on_quiet = end_soon
        loop.call_later(GOODBYE_SECONDS if teller.busy else 0, end)

    def fail(_: object, context: dict[str, Any]) -> None:
        end(context.get("exception") or RuntimeError(context["message"]))

    async def play() -> None:
        with KeyReader(host, Keyboard(host, Editor(writer), loop), loop, end).reading():
            host.deliver([])
            await ended

    host.on_over, writer.on_closed = say_goodbye, end_soon
    teller.on_fault = lambda fault: host.deliver(sitting.warn(fault.text))
    teller.on_recovered = lambda: host.post(sitting.ask_again)
    loop.set_exception_handler(fail)
    task = loop.create_task(play())
    try:
        loop.run_until_complete(task)
    finally:
        teller.on_quiet = writer.on_closed = lambda: None
        host.close()
        # After a signal the task is still waiting, and must be let restore the terminal.
        end()
        if not task.done():
            loop.run_until_complete(task)
        loop.close()
