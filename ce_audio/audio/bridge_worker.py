"""The process that talks to the screen reader or speech service, through prismatoid."""

from contextlib import suppress

from ce_audio.workers.channel import Channel

# By name, because create_best() also settles for a plain voice. A reader comes before a service.
READERS = ("NVDA", "JAWS", "ORCA")
SERVICES = ("SPEECH_DISPATCHER",)
# Freeing a context before its back end crashes with JAWS.
_never_freed: list[object] = []


def serve(channel: Channel) -> None:
    try:
        import prism
    except (ImportError, OSError) as error:
        channel.send({"no_library": str(error)})
        return
    channel.ready()
    context = prism.Context()
    _never_freed.append(context)
    for name in (*READERS, *SERVICES):
        with suppress(prism.PrismError, ValueError):
            back_end = context.create(prism.BackendId[name])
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
