"""Serves the page's files to anyone, and a game only to those whom the door knows."""

import asyncio
import re
import socket
from collections.abc import AsyncIterator, Collection, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from threading import Thread
from typing import Protocol

import msgspec
from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from ce_audio.installation import DATA
from ce_audio.narration.catalogues import speaking
from ce_audio.options.languages import LANGUAGES
from ce_audio.presenters.page import labels

from .connection import Connection
from .door import Caller, Door, NotAdmitted
from .limits import LARGEST_MESSAGE
from .session import Arrival, Sessions

# Windows lets any program change what an extension means, so the system is not asked.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".wav": "audio/wav",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_BACKLOG = 1024  # After a restart, everyone comes back at once.
_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow. Each visit starts it again.


class _Droppable(Protocol):
    def drop(self) -> None: ...


class _Knock(msgspec.Struct):
    secret: str = ""


class Server:
    def __init__(self, door: Door, sessions: Sessions, names: Collection[str] = ("localhost",)) -> None:
        """It answers to its own addresses, and to these `names`."""
        self._door, self._sessions, self._names = door, sessions, names
        self._connections: set[_Droppable] = set()
        page, sounds = DATA / "web" / "page", DATA / "sounds"
        self._files = {
            "/": page / "index.html",
            **{f"/{path.name}": path for path in page.iterdir() if path.suffix in _TYPES},
            **{f"/sounds/{path.name}": path for path in sounds.glob("*.wav")},
        }

    @asynccontextmanager
    async def running(self, sockets: Sequence[socket.socket]) -> AsyncIterator[None]:
        """On the caller's own event loop."""
        app = web.Application(middlewares=[self._guard], client_max_size=LARGEST_MESSAGE)
        app.add_routes(self._routes())
        app.on_response_prepare.append(_add_headers)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            for each in sockets:
                await web.SockSite(runner, each, backlog=_BACKLOG).start()
            yield
        finally:
            for connection in self._connections:
                connection.drop()
            await runner.cleanup()

    @contextmanager
    def beside(self, sockets: Sequence[socket.socket]) -> Iterator[None]:
        """On a thread of its own, while the caller runs the sessions' scheduler."""

        async def serve() -> None:
            async with self.running(sockets):
                await stopping.wait()

        loop, stopping = asyncio.new_event_loop(), asyncio.Event()
        thread = Thread(target=loop.run_until_complete, args=[serve()], name="web", daemon=True)
        thread.start()
        try:
            yield
        finally:
            loop.call_soon_threadsafe(stopping.set)
            thread.join()
            loop.close()

    def _routes(self) -> list[web.RouteDef]:
        files = (web.get(path, self._file) for path in self._files)
        return [web.post("/door", self._knock), web.get("/play", self._play), *files]

    def _is_public(self, path: str) -> bool:
        return path in self._files

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Any site can aim a browser at this computer: by a name of its own, or from a page of its own."""
        host = request.headers.get(hdrs.HOST, "").lower()
        own_address, *_ = request.get_extra_info("sockname", [None])
        if re.sub(r":\d+$", "", host).strip("[]") not in (own_address, *self._names):
            raise web.HTTPMisdirectedRequest
        from_page = request.headers.get(hdrs.ORIGIN) in (f"http://{host}", f"https://{host}")
        if not (from_page or self._is_public(request.path)):
            raise web.HTTPForbidden
        return await handler(request)

    async def _file(self, request: web.Request) -> web.FileResponse:
        path = self._files[request.path]
        return web.FileResponse(path, headers={hdrs.CONTENT_TYPE: _TYPES[path.suffix]})

    async def _knock(self, request: web.Request) -> web.Response:
        """Says whether this browser may play, after trying any secret that it has brought."""
        try:
            secret = msgspec.json.decode(await request.read(), type=_Knock).secret
        except (ValueError, RecursionError):
            raise web.HTTPBadRequest from None
        caller, language, why = self._caller(request), _language(request), ""
        with speaking(language):
            try:
                caller = caller._replace(key=self._admit(caller, secret))
            except NotAdmitted as refusal:
                why = refusal.why()
            admitted = self._door.identify(caller) is not None
            answer = {"admitted": admitted, "codes": self._door.takes_codes, "why": why}
            response = web.json_response({**answer, "language": language, "words": labels()})
        if admitted:
            response.set_cookie(
                self._door.cookie,
                caller.key,
                max_age=_COOKIE_SECONDS,
                httponly=True,
                samesite="Strict",
                secure=request.headers[hdrs.ORIGIN].startswith("https:"),
            )
        return response

    async def _play(self, request: web.Request) -> web.StreamResponse:
        where = (self._caller(request).address, request.headers[hdrs.ORIGIN])
        arrival = Arrival(self._visitor(request), _language(request), request.query.get("heard", ""), *where)
        with self._holding(connection := Connection(request, self._sessions.care)):
            return await connection.serve(self._sessions, arrival)

    def _admit(self, caller: Caller, secret: str) -> str:
        return self._door.admit(caller, secret) if secret else caller.key

    def _visitor(self, request: web.Request) -> str:
        if (visitor := self._door.identify(self._caller(request))) is None:
            raise web.HTTPForbidden
        return visitor

    @contextmanager
    def _holding(self, connection: _Droppable) -> Iterator[None]:
        self._connections.add(connection)
        try:
            yield
        finally:
            self._connections.remove(connection)

    def _caller(self, request: web.Request) -> Caller:
        key = request.cookies.get(self._door.cookie, "")
        return Caller(request.remote or "0.0.0.0", key, request.headers.get(hdrs.USER_AGENT, ""))


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def _language(request: web.Request) -> str:
    """Browsers list them in order of preference."""
    tags = request.headers.get(hdrs.ACCEPT_LANGUAGE, "").lower().split(",")
    return next((code for tag in tags if (code := re.split("[-;]", tag.strip())[0]) in LANGUAGES), "en")
