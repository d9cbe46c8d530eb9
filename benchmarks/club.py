"""Loads a real club server on loopback with tables of four, then kills it and times everyone's return.

Consoles are the game's own network code with no voice. Pages are sent all that a browser would be.
"""

import argparse
import asyncio
import gc
import os
import random
import resource
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import aiohttp
import msgspec
import psutil

from ce_audio.club.scheduling import LoopScheduler
from ce_audio.engine import NextRound, Phase, Rules
from ce_audio.network.club_messages import Answer, Make, Register, Sit
from ce_audio.network.connection import Connection
from ce_audio.network.membership import Membership
from ce_audio.network.protocol import Deal, Heartbeat, Terms, encode
from ce_audio.network.state import MembershipState
from ce_audio.options.setup import Setup

SEATS, SECONDS_A_MOVE = 4, 2.0
TERMS = Terms.of(Setup(Rules(), ("Alpha", "Bravo", "Charlie", "Delta")))


class Person:
    """Stays connected, as the game does, and counts the moves that it is told."""

    def __init__(self, http, url, number):
        self.http, self.url, self.number = http, url, number
        self.headers = {"Origin": url, "X-Forwarded-For": f"10.0.{number // 250}.{number % 250}"}
        self.moves, self.seated, self.changed, self.socket = 0, False, asyncio.Event(), None

    async def ask(self, request):
        async with self.http.post(f"{self.url}/club", data=encode(request), headers=self.headers) as response:
            answer = msgspec.json.decode(await response.read(), type=Answer)
        assert not answer.refusal, answer.refusal
        return answer

    async def knock(self, secret=""):
        async with self.http.post(
            f"{self.url}/door", json={"secret": secret}, headers=self.headers
        ) as response:
            self.headers["Cookie"] = response.headers["Set-Cookie"].partition(";")[0]

    async def stay(self, table):
        while True:
            with suppress(aiohttp.ClientError, OSError):
                await self.visit(table)
            self.seated = False
            await asyncio.sleep(1)

    async def until(self, condition):
        while not condition():
            self.changed.clear()
            await self.changed.wait()


class Console(Person, Connection):
    member = table = None

    async def visit(self, table):
        if not self.member:
            self.member = Membership(MembershipState("", ""), None, self.scheduler, time.time)
            self.member.start(self)
        async with self.http.ws_connect(f"{self.url}/table/{table}", headers=self.headers) as self.socket:
            self.member.connect(self)
            sent = time.monotonic()
            async for message in self.socket:
                self.on_message(message.data)
                self.seated = bool(self.table and self.member.connected and not self.member.busy)
                self.moves = len(self.table.record.moves) if self.table else 0
                self.changed.set()
                if time.monotonic() - sent > 10:
                    sent = time.monotonic()
                    self.send(encode(Heartbeat()))
        self.on_lost()

    def send(self, data):
        async def write(socket):
            with suppress(ConnectionError):
                await socket.send_bytes(data)

        self.sending = asyncio.create_task(write(self.socket))

    def close(self):
        raise AssertionError("a console left its table")

    def sit(self, table, *_, **__):
        self.table = table

    def tell(self, *_, **__):
        """Nobody is listening."""

    welcomed = stand = missed = tell

    async def move(self, first):
        view = self.table.updates(self.table.setup.here[0], self.moves - 1)[-1].view
        if view.phase is Phase.MATCH_OVER:
            return first and not self.member.send(Deal(TERMS))
        between = view.phase is Phase.ROUND_OVER
        if first if between else view.turn == view.seat:
            self.table.submit(view.seat, self.moves, NextRound() if between else view.legal_actions[0])
            return True
        return False


class Card(msgspec.Struct):
    wild: bool


class Item(msgspec.Struct):
    id: str
    move: bool = False
    enabled: bool = True
    card: Card | None = None


class Screen(msgspec.Struct):
    screen: str
    asks: str
    items: list[Item] = []


class Update(msgspec.Struct):
    screen: Screen
    moment: str
    busy: bool


class Page(Person):
    async def visit(self, table):
        await self.knock()
        async with self.http.ws_connect(f"{self.url}/play", headers=self.headers) as self.socket:
            async for message in self.socket:
                update = msgspec.json.decode(message.data, type=Update)
                self.screen, self.seated = update.screen, update.screen.screen == "match" and not update.busy
                self.moves = update.moment.split()[2]
                self.changed.set()

    async def move(self, first):
        if self.screen.asks == "nothing":
            return False
        item = next(each for each in self.screen.items if each.move and each.enabled)
        if self.screen.asks == "rematch" and not first:
            return False
        # A wild and its suit are one move.
        order = {"type": f"{item.id} hearts"} if item.card and item.card.wild else {"choose": item.id}
        await self.socket.send_json(order)
        return True


async def gather_table(people, tasks):
    for person in people:
        await person.knock()
        await person.ask(Register(f"Player {person.number}"))
    table = (await people[0].ask(Make(TERMS, guests=SEATS - 1, open=True))).table
    for person in people[1:]:
        await person.ask(Sit(table=table))
    for person in people:
        # As if from the lobby, so that a page then opens at this table.
        if isinstance(person, Page):
            async with person.http.ws_connect(f"{person.url}/table/{table}", headers=person.headers):
                pass
        tasks.append(asyncio.create_task(person.stay(table)))
        tasks[-1].add_done_callback(lambda task: task.cancelled() or task.result())
    await all_seated(people)


async def all_seated(people):
    for person in people:
        await person.until(lambda person=person: person.seated)


async def one_move(people):
    """Seconds until every seat has been told it."""
    before, began = [each.moves for each in people], time.perf_counter()
    for person in people:
        if await person.move(first=person is people[0]):
            break
    for person, moves in zip(people, before, strict=True):
        await person.until(lambda person=person, moves=moves: person.moves != moves and person.seated)
    return time.perf_counter() - began


async def play(people, seconds, times):
    end = time.monotonic() + seconds
    await asyncio.sleep(random.uniform(0, SECONDS_A_MOVE))
    while time.monotonic() < end:
        times.append(await one_move(people))
        await asyncio.sleep(max(0, SECONDS_A_MOVE - times[-1]))


async def in_batches(jobs):
    for start in range(0, len(jobs), 20):
        await asyncio.gather(*(job() for job in jobs[start : start + 20]))


def start_server(path, port, core):
    url = f"http://127.0.0.1:{port}"
    command = [sys.executable, "-m", "ce_audio", "serve", "--file", path, "--port", str(port), "--url", url]
    with path.with_suffix(".log").open("a") as log:
        server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log)
    os.sched_setaffinity(server.pid, {core})
    return server


async def measure(options, path, port):
    async def warm(people):
        for _ in range(options.moves):
            await one_move(people)

    cores, tasks, times = sorted(os.sched_getaffinity(0)), [], []
    server = start_server(path, port, cores[0])
    os.sched_setaffinity(0, {cores[-1]})
    Console.scheduler, kind = LoopScheduler(), Page if options.pages else Console
    connector = aiohttp.TCPConnector(limit=0, force_close=True)
    async with aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar()) as http:
        try:
            server.stdout.readline()
            people = [kind(http, f"http://127.0.0.1:{port}", number) for number in range(options.people)]
            tables = [people[start : start + SEATS] for start in range(0, len(people), SEATS)]
            await in_batches([lambda each=each: gather_table(each, tasks) for each in tables])
            await in_batches([lambda each=each: warm(each) for each in tables])
            process = psutil.Process(server.pid)
            # The load's own pauses would be counted against the server.
            gc.disable()
            used, own = sum(process.cpu_times()[:2]), time.process_time()
            await asyncio.gather(*(play(each, options.seconds, times) for each in tables))
            used = sum(process.cpu_times()[:2]) - used
            print(
                f"{len(people)} {kind.__name__.lower()}s, {len(times)} moves:",
                f"median {statistics.median(times) * 1000:.0f} ms,",
                f"95% within {statistics.quantiles(times, n=20)[-1] * 1000:.0f} ms.",
                f"The server used {used / len(times) * 1000:.1f} ms of a core for each,",
                f"and {process.memory_info().rss / 2**20:.0f} MB.",
                f"The load used {(time.process_time() - own) / len(times) * 1000:.1f} ms.",
                f"Load average {os.getloadavg()[0]:.1f}.",
                flush=True,
            )
            server.kill()
            server.wait()
            for person in people:
                person.seated = False
            began, server = time.monotonic(), start_server(path, port, cores[0])
            await all_seated(people)
            print(f"All were back {time.monotonic() - began:.1f} s after a kill.")
        finally:
            for task in tasks:
                task.cancel()
            server.kill()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=2000, help="a multiple of four")
    parser.add_argument("--pages", action="store_true", help="in place of consoles")
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--moves", type=int, default=0, help="to make at each table beforehand")
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with socket.create_server(("127.0.0.1", 0)) as trial:
        port = trial.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CE_AUDIO_HOME"] = folder
        asyncio.run(measure(parser.parse_args(), Path(folder) / "club.sqlite3", port))


if __name__ == "__main__":
    main()
