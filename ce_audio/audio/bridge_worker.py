"""The process that talks to the screen reader, through prismatoid, or else to Speech Dispatcher."""

from contextlib import suppress
from typing import Any

from ce_audio.workers.channel import Channel

from .speech_dispatcher import SpeechDispatcher

# By name, because create_best() also settles for a plain voice.
READERS = ("NVDA", "JAWS", "ORCA")
# Freeing a context before its back end crashes with JAWS.
_never_freed: list[object] = []


def serve(channel: Channel) -> None:
    no_library = None
    try:
        import prism
    except (ImportError, OSError) as error:
        no_library = str(error)
    channel.ready()
    reader = None if no_library else _reader(prism)
    if back_end := reader or _service():
        channel.send({"name": back_end.name, "echoes": bool(reader)})
        _pass_on(channel, back_end)
    elif no_library:
        channel.send({"no_library": no_library})


def _reader(prism: Any) -> Any:
    context = prism.Context()
    _never_freed.append(context)
    for name in READERS:
        with suppress(prism.PrismError, ValueError):
            return context.create(prism.BackendId[name])
    return None


def _service() -> SpeechDispatcher | None:
    try:
        return SpeechDispatcher()
    except OSError:
        return None


def _pass_on(channel: Channel, back_end: Any) -> None:
    for order, _ in channel:
        # A screen reader chooses its own voice.
        if isinstance(back_end, SpeechDispatcher):
            back_end.language = order["language"]
        if order["text"]:
            back_end.output(order["text"], interrupt=order["stop"])
        else:
            back_end.stop()
        channel.send({})
