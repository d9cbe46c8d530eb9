"""The process that talks to the screen reader or speech service, through prismatoid."""

from contextlib import suppress
from typing import TYPE_CHECKING

from ce_audio.workers.channel import Channel

if TYPE_CHECKING:
    from prism import Context

# By name, because create_best() also settles for a plain voice. A reader comes before a service.
READERS = ("NVDA", "JAWS", "ORCA")
SERVICES = ("SPEECH_DISPATCHER",)


def serve(channel: Channel) -> None:
    try:
        import prism
    except (ImportError, OSError) as error:
        channel.send({"no_library": str(error)})
        return
    channel.ready()
    # Freeing a context before its back end crashes with JAWS, so the back end lives in an inner call.
    context = prism.Context()
    _serve_first_to_answer(channel, context)


def _serve_first_to_answer(channel: Channel, context: "Context") -> None:
    from prism import BackendId, PrismError

    for name in (*READERS, *SERVICES):
        with suppress(PrismError, ValueError):
            back_end = context.create(BackendId[name])
            break
    else:
        return
    channel.send({"name": back_end.name, "echoes": name in READERS})
    for order, _ in channel:
        if order["text"]:
            back_end.output(order["text"], interrupt=order["stop"])
        else:
            back_end.stop()
        channel.send({})
