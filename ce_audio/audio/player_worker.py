"""The process that plays sound, and reports several times a second how the device is doing."""

import sys
import threading
import time
from contextlib import suppress
from enum import StrEnum, auto
from queue import Empty, SimpleQueue

from ce_audio.workers.channel import Channel, Packet

from .players import NoDevice, Player, load_player
from .samples import seconds

# An open device costs about 4% of a core, and keeps the computer from sleeping.
# Reopening is known to be quick only on Linux, so elsewhere it stays open through a pause for thought.
REST_SECONDS = 2 if sys.platform == "linux" else 30
RETRY_SECONDS = 1.5
_TICK = 0.25
# Headphones can take a second to wake. A device that stays stalled is left to a fresh process.
_STALLED_SECONDS, _ABANDON_SECONDS = 2, 12


class Report(StrEnum):
    WORKING = auto()
    WAITING = auto()
    STARTED = auto()
    STALLED = auto()
    NO_DEVICE = auto()
    NOT_INSTALLED = auto()


def serve(channel: Channel, name: str) -> None:
    try:
        player = load_player(name)
    except ImportError as error:
        channel.send({"report": Report.NOT_INSTALLED, "detail": str(error)})
        return
    channel.ready()
    _Playing(channel, player).run()


class _Playing:
    def __init__(self, channel: Channel, player: Player) -> None:
        self._channel = channel
        self._player = player
        self._orders: SimpleQueue[Packet] = SimpleQueue()
        self._keep_awake = False
        self._quiet_from = 0.0
        threading.Thread(target=self._listen, daemon=True).start()

    def run(self) -> None:
        while True:
            try:
                self._player.open()
                self._quiet_from = time.monotonic()
                self._watch()
                return
            except NoDevice as error:
                self._channel.send({"report": Report.NO_DEVICE, "detail": str(error)})
                self._player.close()
                time.sleep(RETRY_SECONDS)

    def _listen(self) -> None:
        for order in self._channel:
            self._orders.put(order)

    def _watch(self) -> None:
        # Added up from ticks, so that the time a computer sleeps is not held against its device.
        behind = 0.0
        tick = 0.005
        while behind < _ABANDON_SECONDS:
            self._obey_for(tick)
            if self._player.keeps_up():
                behind, tick = 0, _TICK
                self._channel.send({"report": Report.WORKING})
                if not self._keep_awake and time.monotonic() - self._quiet_from > REST_SECONDS:
                    self._player.rest()
            elif (behind := behind + tick) < _STALLED_SECONDS:
                self._channel.send({"report": Report.WAITING})
            else:
                tick = _TICK
                self._player.stop()
                self._channel.send({"report": Report.STALLED})

    def _obey_for(self, duration: float) -> None:
        end = time.monotonic() + duration
        with suppress(Empty):
            while (left := end - time.monotonic()) > 0:
                self._obey(self._orders.get(timeout=left))

    def _obey(self, order: Packet) -> None:
        match order.facts:
            case {"play": number}:
                self._player.play(order.payload)
                self._quiet_from = time.monotonic() + seconds(order.payload)
                self._channel.send({"report": Report.STARTED, "number": number})
            case {"under": True}:
                self._player.play(order.payload, under=True)
            case {"keep_awake": wanted}:
                self._keep_awake = wanted
            case {"stop": True}:
                self._player.stop()
                self._quiet_from = time.monotonic()
