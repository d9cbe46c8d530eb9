"""The door of someone's own computer: its owner comes in by a link, and a phone by a code."""

import hashlib
import logging
import re
import secrets
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from ipaddress import ip_address
from pathlib import Path

import msgspec

from ce_audio.client.equipment import Invitation
from ce_audio.narration import web as words
from ce_audio.options import durable

from .door import Caller, NotAdmitted
from .limits import GUESSES_AT_ONCE, MOST_DEVICES, SECONDS_A_GUESS, Bucket

OWNER = "owner"
CODE_DIGITS = 6
_KINDS = re.compile("iPhone|iPad|Android|Windows|Mac|CrOS|Linux(?!; Android)")
log = logging.getLogger(__name__)


class _Device(msgspec.Struct):
    number: int
    digest: str
    kind: str = ""

    @property
    def visitor(self) -> str:
        """No later device can have this name, and so its matches."""
        return f"device-{self.digest[:16]}"


class _Known(msgspec.Struct):
    """Only digests are kept, so the file lets nobody in."""

    name: str = msgspec.field(default_factory=lambda: secrets.token_hex(4))
    owner: list[str] = []
    devices: list[_Device] = []


class HomeDoor:
    """A `Door`. Any thread may use it."""

    def __init__(self, path: Path) -> None:
        self.address = ""
        """Where the home network reaches this computer. Once there is one, phones may come in."""
        self.secret = secrets.token_urlsafe(16)
        """For the owner's link."""
        self.on_admitted: Callable[[], None] = lambda: None
        self.on_forgotten: Callable[[str], None] = lambda visitor: None
        self._path = path
        self._lock = threading.Lock()
        self._known = self._read() or _Known()
        self._saved = True
        self._code = _new_code()
        # One allowance for all, since a computer on the network can take any number of addresses.
        self._guesses = Bucket(GUESSES_AT_ONCE, 1 / SECONDS_A_GUESS)

    @property
    def cookie(self) -> str:
        return f"ce-audio-{self._known.name}"

    @property
    def takes_codes(self) -> bool:
        return bool(self.address)

    @property
    def invitation(self) -> Invitation | None:
        return Invitation(self.address, self._code) if self.address else None

    def identify(self, caller: Caller) -> str | None:
        digest = _digest(caller.key)
        if digest in self._known.owner and _is_here(caller):
            return OWNER
        devices = self._known.devices if self.address else []
        return next((device.visitor for device in devices if device.digest == digest), None)

    def admit(self, caller: Caller, secret: str) -> str:
        visitor, key = self.identify(caller), secrets.token_urlsafe(32)
        if visitor != OWNER and _is_here(caller) and _digest(secret) == _digest(self.secret):
            with self._changing() as known:
                known.owner = [*known.owner, _digest(key)][-MOST_DEVICES:]
            return key
        if visitor:
            return caller.key
        self._check(secret)
        with self._changing() as known:
            if len(known.devices) >= MOST_DEVICES:
                raise NotAdmitted(words.TOO_MANY_DEVICES)
            number = max((device.number for device in known.devices), default=0) + 1
            kind = _KINDS.search(caller.agent)
            known.devices = [*known.devices, _Device(number, _digest(key), kind[0] if kind else "")]
        self.on_admitted()
        return key

    def visitors(self) -> list[str]:
        return [device.visitor for device in self._known.devices]

    def known(self) -> Mapping[int, str]:
        return {device.number: device.kind for device in self._known.devices}

    def forget(self, number: int) -> None:
        with self._changing() as known:
            gone = [device for device in known.devices if device.number == number]
            known.devices = [device for device in known.devices if device not in gone]
            # The device could otherwise walk straight back in.
            self._code = _new_code()
        for device in gone:
            self.on_forgotten(device.visitor)

    def _check(self, code: str) -> None:
        if not self.address:
            raise NotAdmitted(words.LABELS["locked"])
        if self._guesses.empty:
            raise NotAdmitted(words.TOO_MANY_GUESSES)
        if _digest(re.sub(r"[\s-]", "", code)) != _digest(self._code):
            self._guesses.take()
            raise NotAdmitted(words.WRONG_CODE)

    def _read(self) -> _Known | None:
        try:
            known = msgspec.json.decode(self._path.read_bytes(), type=_Known)
        except (OSError, ValueError):
            return None
        return known if known.name.isascii() and known.name.isalnum() else None

    @contextmanager
    def _changing(self) -> Iterator[_Known]:
        with self._lock:
            # A second server may have let someone in meanwhile.
            self._known = (self._saved and self._read()) or self._known
            yield self._known
            try:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                durable.write(self._path, msgspec.json.encode(self._known), 0o600)
                self._saved = True
            except OSError as error:
                self._saved = False
                log.error("Browsers are remembered for this run only: %s", error)


def _new_code() -> str:
    return f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"


def _digest(secret: str) -> str:
    """Comparing these takes a time that tells nothing of the secret."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _is_here(caller: Caller) -> bool:
    return ip_address(caller.address).is_loopback
