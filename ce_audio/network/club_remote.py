"""A console's line to a club: requests over HTTP, and a table over a WebSocket, both on a thread of their own."""

import asyncio
import atexit
import hashlib
import ssl
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import closing, suppress
from functools import cache, partial
from pathlib import Path

import aiohttp
import certifi
import msgspec

from ce_audio.options import durable
from ce_audio.options.happenings import Happening
from ce_audio.scheduler import Scheduler
from ce_audio.storage.errors import Unavailable
from ce_audio.storage.table_file import TableFile

from .club_messages import LARGEST_ANSWER, Answer, Request
from .connection import Call
from .link import Link
from .membership import Membership
from .protocol import LARGEST_FROM_TABLE
from .state import MembershipState, read_state

ANSWER_SECONDS = 15.0
FAREWELL_SECONDS = 2.0
LONGEST_PAUSE = 5.0
_FAILURES = (aiohttp.ClientError, OSError, TimeoutError)
_closing: set[Future[None]] = set()


class _Call(Call):
    """One WebSocket. Nothing is reported after `close`."""

    def __init__(self, session: Callable[[], aiohttp.ClientSession], url: str, scheduler: Scheduler) -> None:
        super().__init__()
        self.reached = self._closed = False
        self._scheduler = scheduler
        self._unsent: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._ended = asyncio.run_coroutine_threadsafe(self._run(session, url), _loop())

    def send(self, data: bytes) -> None:
        _loop().call_soon_threadsafe(self._unsent.put_nowait, data)

    def close(self) -> None:
        self._closed = True
        _closing.update([self._ended] * self.reached)
        self._ended.add_done_callback(_closing.discard)
        _loop().call_soon_threadsafe(self._unsent.put_nowait, None)

    def _report(self, act: Callable[[], None]) -> None:
        self._scheduler.post(lambda: None if self._closed else act())

    async def _run(self, session: Callable[[], aiohttp.ClientSession], url: str) -> None:
        with suppress(*_FAILURES):
            async with session() as http, http.ws_connect(url, max_msg_size=LARGEST_FROM_TABLE) as socket:
                self.reached = True
                self._report(lambda: self.on_open())
                reading = asyncio.create_task(self._read(socket))
                while (data := await self._unsent.get()) is not None:
                    await socket.send_bytes(data)
                reading.cancel()
        self._report(lambda: self.on_lost())

    async def _read(self, socket: "aiohttp.ClientWebSocketResponse[bool]") -> None:
        with suppress(*_FAILURES):
            async for message in socket:
                if message.type is aiohttp.WSMsgType.BINARY:
                    self._report(partial(self._receive, message.data))
        self._unsent.put_nowait(None)

    def _receive(self, data: bytes) -> None:
        self.on_message(data)


class RemoteLine:
    def __init__(
        self, address: str, invitation: str, folder: Path, scheduler: Scheduler, clock: Callable[[], float]
    ) -> None:
        """Each club has a folder in `folder`, for this device's key and its places at tables."""
        self.address = address
        self._invitation = invitation
        self._folder = folder / hashlib.sha256(address.encode()).hexdigest()[:16]
        self._scheduler, self._clock = scheduler, clock
        self._cookie = ""
        self._admitted = False
        with suppress(OSError, ValueError):
            self._cookie = (self._folder / "key").read_text("ascii").strip()

    def ask(self, request: Request, then: Callable[[Answer], None]) -> None:
        asked = asyncio.run_coroutine_threadsafe(self._ask(request), _loop())
        asked.add_done_callback(lambda _: self._scheduler.post(lambda: then(asked.result())))

    def glance(self) -> None:
        """A console's lobby is read by place and chosen by number, so it must not change unasked."""

    def recall(self, table: str) -> MembershipState:
        with suppress(Unavailable):
            if isinstance(state := read_state(self._file(table).read()), MembershipState):
                return state
        return MembershipState("", "")

    def in_use(self, table: str) -> bool:
        with closing(self._file(table)) as file:
            return not file.lock()

    def connect(self, table: str, member: Membership) -> None:
        def save() -> None:
            # Without it, the club only has to send the match again.
            with suppress(Unavailable):
                file.write(msgspec.json.encode(member.state))

        def close(for_good: bool) -> None:
            link.stop()
            file.close(for_good=for_good)

        file = self._file(table)
        dial = partial(_Call, self._session, f"{self.address}/table/{table}", self._scheduler)
        link = Link(dial, self._scheduler, self._clock, LONGEST_PAUSE)
        link.on_open = partial(member.connect, link)
        member.id, member.save, member.on_closed = table, save, close

    def _file(self, table: str) -> TableFile:
        return TableFile(self._folder / f"{table}.json")

    def _session(self) -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(ssl=_trust() if self.address.startswith("https") else True),
            headers={"Origin": self.address, "Cookie": self._cookie},
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(total=ANSWER_SECONDS),
        )

    async def _ask(self, request: Request) -> Answer:
        try:
            if not (self._admitted or await self._knock()):
                return Answer(Happening.NOT_ADMITTED)
            data, url = msgspec.json.encode(request), f"{self.address}/club"
            async with self._session() as http, http.post(url, data=data, allow_redirects=False) as response:
                if response.status == 403:
                    self._admitted = False
                    return Answer(Happening.NOT_ADMITTED)
                if response.status == 400:
                    return Answer(Happening.CLUB_DIFFERS)
                response.raise_for_status()
                body = b""
                while len(body) <= LARGEST_ANSWER and (more := await response.content.readany()):
                    body += more
            return msgspec.json.decode(body, type=Answer)
        except aiohttp.ClientConnectorCertificateError:
            return Answer(Happening.CLUB_UNTRUSTED)
        except _FAILURES:
            return Answer(Happening.CLUB_UNREACHABLE)
        except (msgspec.MsgspecError, ValueError, RecursionError):
            return Answer(Happening.CLUB_DIFFERS)

    async def _knock(self) -> bool:
        """As a browser does."""
        knock, url = {"secret": self._invitation}, f"{self.address}/door"
        async with self._session() as http, http.post(url, json=knock, allow_redirects=False) as response:
            response.raise_for_status()
            cookie = next((f"{name}={each.value}" for name, each in response.cookies.items()), "")
        if cookie and cookie != self._cookie:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            durable.write(self._folder / "key", cookie.encode("ascii"), 0o600)
            self._cookie = cookie
        self._admitted = bool(cookie)
        return self._admitted


@cache
def _trust() -> ssl.SSLContext:
    """The system's authorities, and certifi's, since some Pythons find none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="club", daemon=True).start()
    # So that last words are sent.
    atexit.register(lambda: wait(_closing.copy(), FAREWELL_SECONDS))
    return loop
