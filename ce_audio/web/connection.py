"""One tab's WebSocket."""

import asyncio
from contextlib import suppress
from functools import partial

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from ce_audio.presenters.page import Request

from .limits import LARGEST_MESSAGE, MESSAGES_A_SECOND, MESSAGES_AT_ONCE, MOST_UNSENT, Bucket
from .session import Arrival, Care, Closing, Sessions

HEARTBEAT_SECONDS = 30
_REQUESTS = msgspec.json.Decoder(Request)


class Connection:
    """A `Tab`, which any thread may send to."""

    def __init__(self, request: web.Request, care: Care) -> None:
        self._request, self._when_saved = request, care.when_saved
        self._loop = asyncio.get_running_loop()
        self._unsent: asyncio.Queue[str | Closing] = asyncio.Queue(MOST_UNSENT)
        # Compression would cost each tab more memory than its whole game.
        self._socket = web.WebSocketResponse(
            max_msg_size=LARGEST_MESSAGE, heartbeat=HEARTBEAT_SECONDS, compress=False, timeout=1
        )

    def send(self, text: str) -> None:
        self._post(text)

    def close(self, why: Closing) -> None:
        self._post(why)

    def drop(self) -> None:
        if self._request.transport:
            self._request.transport.abort()

    async def serve(self, sessions: Sessions, arrival: Arrival) -> web.WebSocketResponse:
        await self._socket.prepare(self._request)
        writing = asyncio.create_task(self._write())
        sessions.attach(arrival, self)
        try:
            await self._read(sessions, arrival)
        finally:
            sessions.detach(arrival.visitor, self)
            writing.cancel()
        return self._socket

    async def _read(self, sessions: Sessions, arrival: Arrival) -> None:
        allowance = Bucket(MESSAGES_AT_ONCE, MESSAGES_A_SECOND)
        async for message in self._socket:
            if message.type is not WSMsgType.TEXT or not allowance.take():
                await self._socket.close(code=WSCloseCode.POLICY_VIOLATION)
                return
            await sessions.care.effort.wait_turn(arrival.address)
            try:
                sessions.receive(arrival.visitor, self, _REQUESTS.decode(message.data))
            except (msgspec.DecodeError, RecursionError):
                await self._socket.close(code=WSCloseCode.UNSUPPORTED_DATA)

    async def _write(self) -> None:
        with suppress(ConnectionError):
            while isinstance(unsent := await self._unsent.get(), str):
                await self._socket.send_str(unsent)
            # The reader ends as soon as this begins, and must not cut it short.
            await asyncio.shield(self._socket.close(code=unsent))

    def _post(self, unsent: str | Closing) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self._when_saved, partial(self._queue, unsent))

    def _queue(self, unsent: str | Closing) -> None:
        try:
            self._unsent.put_nowait(unsent)
        except asyncio.QueueFull:
            self.drop()
