"""Packets over a pair of pipes: a line of JSON, and then any number of bytes."""

import json
import threading
from collections.abc import Iterator, Mapping
from typing import IO, Any, NamedTuple


class Packet(NamedTuple):
    facts: dict[str, Any]
    payload: bytes = b""


def encode(facts: Mapping[str, object], payload: bytes = b"", kind: str = "packet") -> bytes:
    """The other kinds, `ready` and `crash`, are for the supervisor itself."""
    return json.dumps([kind, facts, len(payload)]).encode() + b"\n" + payload


def decode(stream: IO[bytes]) -> Iterator[tuple[str, Packet]]:
    """Until the stream ends. A packet that was cut short is dropped."""
    for line in stream:
        # Something may have printed before the worker took the pipe for itself.
        if line.startswith(b'["') and line.endswith(b"\n"):
            kind, facts, size = json.loads(line)
            payload = stream.read(size)
            if len(payload) == size:
                yield kind, Packet(facts, payload)


class Channel:
    """The worker's end. Any thread may send, and one may iterate, until the game has gone."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming = incoming
        self._outgoing = outgoing
        self._lock = threading.Lock()

    def __iter__(self) -> Iterator[Packet]:
        return (packet for _, packet in decode(self._incoming))

    def send(self, facts: Mapping[str, object], payload: bytes = b"") -> None:
        self._write(encode(facts, payload))

    def ready(self) -> None:
        """The slow loading is over, so the game's time-outs count from now."""
        self._write(encode({}, kind="ready"))

    def report_crash(self, traceback: str) -> None:
        self._write(encode({"traceback": traceback}, kind="crash"))

    def _write(self, data: bytes) -> None:
        with self._lock:
            self._outgoing.write(data)
            self._outgoing.flush()
