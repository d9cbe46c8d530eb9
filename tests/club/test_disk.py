"""Nobody is told of a move that a power cut could still take back."""

import asyncio
import errno
import os
import socket
import threading
from contextlib import asynccontextmanager, closing

import aiohttp
import pytest

pytest.importorskip("resource", reason="The benchmark's players do not run on Windows")

from benchmarks.club import SEATS, Console, Page, gather_table, one_move
from ce_audio.club import disk
from ce_audio.club.scheduling import LoopScheduler
from ce_audio.club.server import running_club
from ce_audio.storage.club import ClubFile


@asynccontextmanager
async def table_of(kind, path):
    """At the real server, in this process."""
    tasks, Console.scheduler = [], LoopScheduler()
    with closing(ClubFile(path, 0)) as file, socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        async with (
            running_club(file, [listener]),
            aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as http,
        ):
            people = [kind(http, url, number) for number in range(SEATS)]
            try:
                await gather_table(people, tasks)
                yield people
            finally:
                for task in tasks:
                    task.cancel()


async def health(person):
    async with person.http.get(f"{person.url}/health") as response:
        return response.status


@pytest.mark.parametrize("kind", [Console, Page])
def test_a_move_is_told_only_once_the_log_is_synced(path, monkeypatch, kind):
    def slow_fsync(descriptor):
        synced.append(os.path.samestat(os.fstat(descriptor), os.stat(f"{path}-wal")))  # noqa: PTH116
        asked.set()
        done.wait()

    async def run():
        async with table_of(kind, path) as people:
            monkeypatch.setattr(os, "fsync", slow_fsync)
            before, move = [each.moves for each in people], asyncio.create_task(one_move(people))
            try:
                assert await asyncio.to_thread(asked.wait, 30)
                # The server goes on serving, so it has had every chance to tell.
                assert [await health(people[0]) for _ in range(5)] == [200] * 5
                assert [each.moves for each in people] == before
            finally:
                done.set()
            await move

    asked, done, synced = threading.Event(), threading.Event(), []
    asyncio.run(run())
    assert set(synced) == {True}


def test_after_a_failed_sync_the_move_is_written_again_before_it_is_told(path, monkeypatch):
    def fail(*_):
        raise OSError(errno.EIO, "failing")

    async def run():
        async with table_of(Console, path) as people:
            monkeypatch.setattr(os, "fsync", fail)
            monkeypatch.setattr(disk, "RETRY_SECONDS", 0.01)
            # While another program reads the log, it cannot be written again.
            with closing(ClubFile(path, 0)) as reader, reader.transaction("BEGIN") as connection:
                connection.execute("SELECT * FROM moves").fetchall()
                before, move = [each.moves for each in people], asyncio.create_task(one_move(people))
                while await health(people[0]) == 200:
                    pass
                assert [each.moves for each in people] == before
            await move

    asyncio.run(run())
