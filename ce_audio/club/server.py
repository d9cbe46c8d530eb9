"""The page's server, with a way in for consoles, a health address, and limits for each address."""

import asyncio
import socket
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import msgspec
from aiohttp import web

from ce_audio.client.client import Client
from ce_audio.narration import club as words
from ce_audio.narration.phrase import reworded
from ce_audio.narration.web import LABELS
from ce_audio.network.club_messages import Answer, read_request
from ce_audio.scheduler import Scheduler
from ce_audio.storage.club import ClubFile
from ce_audio.table.packing import Unreadable
from ce_audio.web.door import Caller
from ce_audio.web.server import Server
from ce_audio.web.session import Arrival, Care, Sessions

from .club import Club
from .console_socket import ConsoleSocket
from .disk import Disk
from .door import ClubDoor
from .limits import MOST_CONNECTIONS, MOST_FROM_AN_ADDRESS, LimitedEffort, household
from .scheduling import LoopScheduler
from .seats import club_client

PAGE_SECONDS = 20
"""For so long after its last tab has gone, a page keeps its menus, and counts as being at its table."""


class ClubServer(Server):
    def __init__(self, club: Club, door: ClubDoor, sessions: Sessions, disk: Disk, url: str = "") -> None:
        """With the `url` at which a proxy on this computer offers the club, that proxy is believed."""
        super().__init__(door, sessions, ("localhost", urlsplit(url).hostname or "localhost"))
        self._club, self._proxied, self._effort = club, bool(url), sessions.care.effort
        self._disk = disk
        self._open = Counter[str]()
        self._total = 0

    def _routes(self) -> list[web.RouteDef]:
        own = [
            web.post("/club", self._ask),
            web.get("/table/{id}", self._table),
            web.get("/health", self._health),
        ]
        return [*super()._routes(), *own]

    def _is_public(self, path: str) -> bool:
        return path == "/health" or super()._is_public(path)

    def _caller(self, request: web.Request) -> Caller:
        caller = super()._caller(request)
        if self._proxied and ip_address(caller.address).is_loopback:
            # Only the last is the proxy's own word. The visitor may have written the rest.
            forwarded = ",".join(request.headers.getall("X-Forwarded-For", [])).rpartition(",")[2]
            with suppress(ValueError):
                return caller._replace(address=household(forwarded.strip()))
        return caller._replace(address=household(caller.address))

    def _admit(self, caller: Caller, secret: str) -> str:
        return self._door.admit(caller, secret)

    async def _knock(self, request: web.Request) -> web.Response:
        if not self._club.allowances.requests[self._caller(request).address].take():
            raise web.HTTPTooManyRequests
        with reworded({LABELS["code"]: words.ENTER_INVITATION}):
            return await super()._knock(request)

    async def _play(self, request: web.Request) -> web.StreamResponse:
        with self._counted(request):
            await self._effort.wait_turn(self._caller(request).address)
            return await super()._play(request)

    async def _ask(self, request: web.Request) -> web.Response:
        try:
            asked = read_request(await request.read())
        except Unreadable:
            raise web.HTTPBadRequest from None
        answer = asyncio.Queue[Answer]()
        address, visitor = self._caller(request).address, self._visitor(request)
        await self._effort.wait_turn(address)
        with self._effort.counting(address):
            self._club.answer(visitor, address, asked, answer.put_nowait)
        body, saved = msgspec.json.encode(await answer.get()), asyncio.Event()
        self._disk.when_saved(saved.set)
        await saved.wait()
        return web.Response(body=body, content_type="application/json")

    async def _table(self, request: web.Request) -> web.StreamResponse:
        address, visitor = self._caller(request).address, self._visitor(request)
        console = ConsoleSocket(request, self._sessions.care, address)
        with self._counted(request), self._holding(console):
            await console.prepare()
            await self._effort.wait_turn(address)
            with self._effort.counting(address):
                self._club.connect(visitor, request.match_info["id"], console)
            return await console.serve()

    async def _health(self, _: web.Request) -> web.Response:
        tables = self._club.tables
        saving = not (tables.held or self._disk.failing)
        health = {"saving": saving, "connections": self._total, "tables": len(tables.entries)}
        return web.json_response(health, status=200 if saving else 503)

    @contextmanager
    def _counted(self, request: web.Request) -> Iterator[None]:
        address = self._caller(request).address
        if self._total >= MOST_CONNECTIONS:
            raise web.HTTPServiceUnavailable
        if self._open[address] >= MOST_FROM_AN_ADDRESS or not self._club.allowances.requests[address].take():
            raise web.HTTPTooManyRequests
        self._open[address] += 1
        self._total += 1
        try:
            yield
        finally:
            self._total -= 1
            self._open[address] -= 1
            if not self._open[address]:
                del self._open[address]


@asynccontextmanager
async def running_club(
    file: ClubFile, sockets: Sequence[socket.socket], *, url: str = "", closed: bool = False
) -> AsyncIterator[Club]:
    def seat(arrival: Arrival, own: Scheduler) -> Client:
        return club_client(club, arrival, own, door.take_link(arrival.visitor))

    with closing(LoopScheduler()) as scheduler, closing(Disk(file)) as disk:
        club = Club(file, scheduler, time.time)
        door, sessions = (
            ClubDoor(club, closed=closed),
            Sessions(scheduler, seat, Care(PAGE_SECONDS, LimitedEffort(), disk.when_saved)),
        )
        club.on_changed = door.on_link = sessions.end
        try:
            async with ClubServer(club, door, sessions, disk, url).running(sockets):
                yield club
        finally:
            sessions.close()
            club.tables.stop()
