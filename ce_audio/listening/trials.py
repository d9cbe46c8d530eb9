"""The worker behind `check`, since a faulty driver or model can hang or crash whatever tries it."""

from pathlib import Path

from ce_audio.workers.channel import Channel

from . import model_files
from .faults import CannotListen, Fault
from .microphone import Microphone
from .recogniser import Recogniser


def serve(channel: Channel, folder: str) -> None:
    channel.ready()
    for packet in channel:
        try:
            if packet.facts["trial"] == "model":
                _load_model(Path(folder) if folder else None)
                channel.send({})
            else:
                microphone = Microphone()
                channel.send({"name": microphone.name, "gives_sound": microphone.gives_sound()})
        except CannotListen as error:
            channel.send(error.as_facts())


def _load_model(folder: Path | None) -> None:
    if model_files.find(folder) is None:
        raise CannotListen(Fault.MODEL_NOT_DOWNLOADED, count=model_files.MEGABYTES)
    Recogniser.load(folder, lambda percent: None)
