"""A console's WebSocket to one table."""

import asyncio
from contextlib import suppress
from functools import partial

from aiohttp import WSCloseCode, WSMsgType, web

from ce_audio.network.connection import Connection
from ce_audio.network.link import HEARTBEAT_SECONDS, SILENCE_SECONDS
from ce_audio.network.protocol import LARGEST_FROM_MEMBER, Heartbeat, encode
from ce_audio.web.limits import MESSAGES_A_SECOND, Bucket
from ce_audio.web.session import Care

from .limits import MOST_UNSENT_BYTES

MESSAGES_AT_ONCE = 400
"""A console that comes back sends its latest chat again."""
_HEARTBEAT = encode(Heartbeat())


class ConsoleSocket(Connection):
    def __init__(self, request: web.Request, care: Care, address: str) -> None:
        super().__init__()
        self._request, self._effort, self._address = request, care.effort, address
        self._when_saved = care.when_saved
        self._socket = web.WebSocketResponse(max_msg_size=LARGEST_FROM_MEMBER, compress=False, timeout=1)
        self._unsent: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._unsent_bytes = 0
        self._loop = asyncio.get_running_loop()
        self._heard = self._sent = self._loop.time()
        self._closed = False

    def send(self, data: bytes) -> None:
        self._unsent_bytes += len(data)
        if self._unsent_bytes > MOST_UNSENT_BYTES:
            self.drop()
        elif not self._closed:
            self._sent = self._loop.time()
            self._when_saved(partial(self._unsent.put_nowait, data))

    def close(self) -> None:
        self._closed = True
        self._when_saved(partial(self._unsent.put_nowait, None))

    def drop(self) -> None:
        if self._request.transport:
            self._request.transport.abort()

    async def prepare(self) -> None:
        await self._socket.prepare(self._request)

    async def serve(self) -> web.WebSocketResponse:
        tasks = [asyncio.create_task(self._write()), asyncio.create_task(self._watch())]
        try:
            await self._read()
        finally:
            for task in tasks:
                task.cancel()
            if not self._closed:
                self._closed = True
                self.on_lost()
        return self._socket

    async def _read(self) -> None:
        allowance = Bucket(MESSAGES_AT_ONCE, MESSAGES_A_SECOND)
        async for message in self._socket:
            await self._effort.wait_turn(self._address)
            if message.type is not WSMsgType.BINARY or not allowance.take():
                await self._socket.close(code=WSCloseCode.POLICY_VIOLATION)
            elif not self._closed:
                self._heard = self._loop.time()
                with self._effort.counting(self._address):
                    self.on_message(message.data)

    async def _write(self) -> None:
        with suppress(ConnectionError):
            while (data := await self._unsent.get()) is not None:
                await self._socket.send_bytes(data)
                self._unsent_bytes -= len(data)
            await asyncio.shield(self._socket.close())

    async def _watch(self) -> None:
        while self._loop.time() - self._heard < SILENCE_SECONDS:
            if self._loop.time() - self._sent >= HEARTBEAT_SECONDS / 2:
                self.send(_HEARTBEAT)
            await asyncio.sleep(HEARTBEAT_SECONDS / 2)
        self.drop()
