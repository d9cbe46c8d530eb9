"""The default microphone, as blocks of samples."""

from collections.abc import Callable, Generator
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

import miniaudio
import numpy as np
from miniaudio import ffi, lib

from .faults import CannotListen, Fault
from .samples import RATE, Floats

# A muted input is all zeros, or flickers in its last bit or two. A live one hisses even in a quiet room.
_SILENT_RANGE = 4 / 32768
# A wireless headset gives zeros for its first second or so.
_SILENT_SECONDS = 2
_STALL_SECONDS = 3

# The null back end always opens, and records silence.
_BACKENDS = [backend for backend in miniaudio.Backend if backend is not miniaudio.Backend.NULL]


class _Device(NamedTuple):
    name: str
    id: Any
    default: bool

    @property
    def address(self) -> bytes:
        """PulseAudio's own name for it."""
        return bytes(ffi.buffer(self.id)).partition(b"\0")[0]


class Microphone:
    """Keeps to the device that was the default at first.

    Left to choose, PulseAudio replaces an unplugged microphone with a copy of what the speakers play.
    """

    def __init__(self) -> None:
        self._capture: Any = None
        speakers, microphones = _devices()
        echoes = [device.address + b".monitor" for device in speakers if device.default]
        usable = [device for device in microphones if device.default and device.address not in echoes]
        if not usable and any(device.default for device in microphones):
            usable = [device for device in microphones if not device.address.endswith(b".monitor")]
            if not usable:
                raise CannotListen(Fault.NO_MICROPHONE)
        # Some back ends mark no default, and can only be asked to open it.
        self._device = usable[0] if usable else None
        self.name = self._device.name if self._device else None
        self._open(lambda block: None, Fault.NO_MICROPHONE)
        self.close()

    @property
    def is_open(self) -> bool:
        return self._capture is not None

    def open(self, deliver: Callable[[Floats], None]) -> None:
        """`deliver` is called on the sound card's thread."""
        self.confirm()
        self._open(deliver, Fault.MICROPHONE_GONE)

    def confirm(self) -> None:
        """Raise unless the microphone is still connected."""
        if self._device and self._device.name not in (device.name for device in _devices()[1]):
            raise CannotListen(Fault.MICROPHONE_GONE)

    def gives_sound(self) -> bool:
        """Listen until anything but silence arrives, or long enough to know that nothing will."""
        blocks: SimpleQueue[Floats] = SimpleQueue()
        self.open(blocks.put)
        try:
            silent = 0
            while silent < _SILENT_SECONDS * RATE:
                block = blocks.get(timeout=_STALL_SECONDS)
                if len(block) and np.ptp(block) > _SILENT_RANGE:
                    return True
                silent += len(block)
            return False
        except Empty:
            raise CannotListen(Fault.MICROPHONE_STUCK) from None
        finally:
            self.close()

    def close(self) -> None:
        if self._capture is not None:
            self._capture.close()
            self._capture = None

    def _open(self, deliver: Callable[[Floats], None], fault: Fault) -> None:
        def receive() -> Generator[None, Any, None]:
            while True:
                deliver(np.frombuffer((yield), np.float32))

        receiver = receive()
        next(receiver)
        try:
            self._capture = miniaudio.CaptureDevice(
                miniaudio.SampleFormat.FLOAT32,
                nchannels=1,
                sample_rate=RATE,
                buffersize_msec=40,
                device_id=self._device.id if self._device else None,
                backends=_BACKENDS,
                app_name="ce-audio",
            )
            self._capture.start(receiver)
        except miniaudio.MiniaudioError as error:
            raise CannotListen(fault, error) from error


def _devices() -> tuple[list[_Device], list[_Device]]:
    """The speakers and the microphones. miniaudio's own list does not say which are the defaults."""
    context = ffi.new("ma_context*")
    backends = ffi.new("ma_backend[]", [backend.value for backend in _BACKENDS])
    if lib.ma_context_init(backends, len(backends), ffi.NULL, context) != lib.MA_SUCCESS:
        return [], []
    try:
        outputs, inputs = ((ffi.new("ma_device_info**"), ffi.new("ma_uint32*")) for _ in range(2))
        lib.ma_context_get_devices(context, *outputs, *inputs)
        return _copied(*outputs), _copied(*inputs)
    finally:
        lib.ma_context_uninit(context)


def _copied(found: Any, count: Any) -> list[_Device]:
    return [
        _Device(
            ffi.string(info.name).decode(errors="replace"), ffi.new("ma_device_id*", info.id), info.isDefault
        )
        for info in (found[0][index] for index in range(count[0]))
    ]
