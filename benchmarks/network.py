"""Play with friends through the real relay on loopback: delays, kills, and many tables at once."""

import argparse
import os
import re
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from statistics import median, quantiles

import psutil

from ce_audio.engine import Draw, NameSuit, Play
from ce_audio.narration.nouns import card_name
from ce_audio.network.feed import Feed
from ce_audio.storage.database import Database
from ce_audio.storage.matches import Matches
from ce_audio.table.past import PastTable
from tests.rigs.friends import Circle, Scheduler
from tests.rigs.relay import ASKED, Homes, StockServer, answer, free_ports, running_relay
from tests.rigs.terminal import piped

NAMES = ("Sam", "Ana", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana", "Ivo")
ENDLESS = ("--target", 10_000)
MOVE = re.compile(r"^\w+ (plays?|draws?|pass|passes|names?)\b")
VICTIMS = ("host", "guest", "mailbox", "transit")
KILLS_A_TABLE = 25
STALLED_SECONDS = 90


@contextmanager
def homes():
    with (
        tempfile.TemporaryDirectory() as folder,
        running_relay(Path(folder, "relay")) as relay,
        closing(Homes(Path(folder), relay)) as started,
    ):
        yield started, relay


@contextmanager
def homes_with_separate_servers():
    port = free_ports()
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(StockServer("mailbox", port, folder)) as mailbox,
        closing(StockServer("transit", port + 1, folder)) as transit,
        closing(Homes(Path(folder), mailbox)) as started,
    ):
        yield started, {"mailbox": mailbox, "transit": transit}


def spread(seconds, unit="s"):
    scale, places = (1000, 0) if unit == "ms" else (1, 2)
    middle, worst = (f"{value * scale:.{places}f} {unit}" for value in (median(seconds), max(seconds)))
    high = (
        f", 95th percentile {quantiles(seconds, n=20)[-1] * scale:.{places}f} {unit}" if seconds[20:] else ""
    )
    return f"median {middle}{high}, worst {worst}, of {len(seconds)}"


def processor_seconds(*games):
    return sum(sum(psutil.Process(game.process.pid).cpu_times()[:2]) for game in games)


def seating(flags):
    """In a game that is playing alone, so the time includes loading the network's libraries."""
    times, work = [], []
    with homes() as (started, _):
        host = started.start("Sam", "host", "--guests", flags.tries)
        for number, code in enumerate([host.code() for _ in range(flags.tries)]):
            guest = started.start(f"guest {number}")
            guest.expect(ASKED)
            began, worked = time.perf_counter(), processor_seconds(guest)
            guest.type(f"join {code}")
            guest.expect("^You have joined")
            times.append(guest.heard_at - began)
            work.append(processor_seconds(guest) - worked)
    print(f"From a code to being seated: {spread(times)}. The guest's processor time: {spread(work)}.")


def moves(flags):
    """From a move being typed to the last of the nine other games printing it."""
    times = []
    with homes() as (started, relay):
        games = started.table(*NAMES, flags=ENDLESS)
        worked = processor_seconds(relay.program, *games)
        mover = 0
        while len(times) < flags.moves:
            asked = games[mover].expect(ASKED).string
            began = time.perf_counter()
            games[mover].type(answer(asked))
            others = [game for game in games if game is not games[mover]]
            for game in others:
                game.expect(rf"^{NAMES[mover]} (plays|draws|passes|names)")
            times.append(max(game.heard_at for game in others) - began)
            turn = games[mover].expect(r"^(\w+)'s turn\.|^Your turn\.|^Name a suit", keep=True)
            mover = NAMES.index(turn[1]) if turn[1] else mover
        work = (processor_seconds(relay.program, *games) - worked) / len(times)
    print(f"A move reaching nine other seats: {spread(times, 'ms')}.")
    print(f"Processor time for each, in all ten games and the relay: {work * 1000:.0f} ms.")


def restarts(flags):
    """From starting the program, after it was killed, to its saying that the other is there."""
    times = {"Sam": [], "Ana": []}
    after_relay = []
    with homes() as (started, relay):
        games = dict(zip(times, started.table(*times), strict=True))
        for person in [*times] * flags.tries:
            games[person].kill()
            began = time.perf_counter()
            games[person] = started.start(person)
            games["Sam"].expect("^Ana is back")
            games["Ana"].expect("^You are back")
            times[person].append(games[person].heard_at - began)
        for _ in range(flags.tries):
            relay.kill()
            began = time.perf_counter()
            relay.start()
            games["Ana"].expect("^You are back")
            after_relay.append(games["Ana"].heard_at - began)
    print(f"Back at the table, after the relay: {spread(after_relay)}.")
    print(f"Back at the table, for the host: {spread(times['Sam'])}.")
    print(f"Back at the table, for a guest: {spread(times['Ana'])}.")


def kills(flags):
    lengths = [min(KILLS_A_TABLE, left) for left in range(flags.kills, 0, -KILLS_A_TABLE)]
    with ThreadPoolExecutor(flags.jobs) as pool:
        found = sum(pool.map(troubled_table, range(len(lengths)), lengths), Counter())
    killed = ", ".join(f"{victim} {found[victim]}" for victim in VICTIMS)
    print(f"Kills: {killed}, of which {found['hasty']} came before the last was mended.")
    print(f"Moves: {found['moves']}. Saved but not yet printed at a kill: {found['unheard']} lines.")
    faults = ("lost", "doubled", "copies that differ", "stalls", "tracebacks")
    print(f"Found: {', '.join(f'{fault} {found[fault]}' for fault in faults)}.")
    return any(found[fault] for fault in faults)


def troubled_table(seed, count):
    luck, people, found = Random(seed), NAMES[:3], Counter()
    with homes_with_separate_servers() as (started, servers):
        runs = {
            person: [game] for person, game in zip(people, started.table(*people, flags=ENDLESS), strict=True)
        }
        for person in people:
            runs[person][-1].play()
        for number in range(count):
            time.sleep(luck.uniform(0, 0.5))
            victim = luck.choice(VICTIMS)
            found[victim] += 1
            if victim in servers:
                servers[victim].kill()
                servers[victim].start()
            else:
                person = people[0] if victim == "host" else luck.choice(people[1:])
                runs[person][-1].kill()
                runs[person].append(started.start(person))
                runs[person][-1].plays = True
            if number + 1 < count and luck.random() < 0.2:
                found["hasty"] += 1
                time.sleep(luck.uniform(0, 3))
            elif not goes_on([games[-1] for games in runs.values()]):
                found["stalls"] += 1
                print(f"Table {seed} stalled:", *(games[-1].lines[-6:] for games in runs.values()), sep="\n")
                break
        started.close()
        return found + audit(started, runs)


def goes_on(games):
    """Whether each is heard to make a move of its own."""
    marks, deadline = [len(game.lines) for game in games], time.monotonic() + STALLED_SECONDS
    while time.monotonic() < deadline:
        new = (game.lines[mark:] for game, mark in zip(games, marks, strict=True))
        if all(any(MOVE.match(line) and line.startswith("You") for line in lines) for lines in new):
            return True
        time.sleep(0.05)
    return False


def audit(started, runs):
    """Holds what everyone typed, heard and stored against the host's stored match."""
    records = {person: stored(started, person) for person in runs}
    hosted = records[NAMES[0]]
    table, found = PastTable(hosted), Counter(moves=len(hosted.moves))
    for person, games in runs.items():
        seat = hosted.setup.names.index(person)
        if seat:
            copy, feed = [move.seen for move in records[person].moves], Feed(table, [seat])
            feed.catch_up()
            found["copies that differ"] += copy != feed.moves[: len(copy)]
        # Each move in the match must use up a line that was typed for it.
        typed = iter([line for game in games for line in game.typed])
        made = [as_typed(update.action) for update in table.updates(seat, 0) if update.mover == seat]
        found["doubled"] += not all(move in typed for move in made)
        # Each run must have told one unbroken stretch of the match, later than that of the run before.
        told = piped("replay", "last", env=started.environment(person)).stdout.splitlines()
        story = "".join(f"{line}\n" for line in told if MOVE.match(line))
        for game in games:
            stretch = "".join(f"{line}\n" for line in game.lines if MOVE.match(line))
            before, there, after = story.partition(stretch) if stretch else ("", "nothing", story)
            found["lost"] += not there
            found["unheard"] += before.count("\n") if there else 0
            story = after if there else story
            found["tracebacks"] += any("Traceback" in line for line in game.lines)
    return found


def stored(started, person):
    with closing(Database(Path(started.environment(person)["CE_AUDIO_HOME"], "matches.sqlite3"))) as database:
        matches = Matches(database)
        (listing,), _ = matches.latest(None)
        return matches.load(listing.id)


def as_typed(action):
    match action:
        case Play(card, suit):
            return card_name(card) if suit is None else f"{card_name(card)} hearts"
        case NameSuit():
            return "hearts"
        case Draw():
            return "draw"


def tables(flags):
    """Tables of two, all in this process, each with a move every two seconds."""
    luck, delays = Random(1), []
    with homes() as (started, relay), tempfile.TemporaryDirectory() as folder:
        server = psutil.Process(relay.program.process.pid)
        empty = server.memory_info().rss
        with closing(Circle(Path(folder), relay.url)) as circle:
            pairs = [circle.table(f"Host {n}", f"Guest {n}", target=10_000) for n in range(flags.tables)]
            began, worked = time.perf_counter(), processor_seconds(relay.program)
            due = {number: began + luck.uniform(0, 2) for number in range(len(pairs))}
            sent = {}
            while (now := time.perf_counter()) < began + flags.seconds:
                circle.run_what_is_due()
                for number, (at, other, told) in list(sent.items()):
                    if other.game.moves_told > told:
                        delays.append(time.perf_counter() - at)
                        del sent[number]
                for number in [number for number, at in due.items() if at < now and number not in sent]:
                    if mover := next((person for person in pairs[number] if person.to_move), None):
                        other = next(person for person in pairs[number] if person is not mover)
                        sent[number], due[number] = (
                            (time.perf_counter(), other, other.game.moves_told),
                            now + 2,
                        )
                        mover.move()
                        break
                else:
                    Scheduler.posted.wait(0.002)
            share = (processor_seconds(relay.program) - worked) / flags.seconds
            full = server.memory_info().rss
        started.close()
    print(f"{flags.tables} tables, a move reaching the other seat: {spread(delays, 'ms')}.")
    print(f"The relay: {empty / 1e6:.0f} MB empty, {full / 1e6:.0f} MB at the end, {share:.0%} of a core.")


def main():
    parts = {part.__name__: part for part in (seating, moves, restarts, kills, tables)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--tries", type=int, default=5, help="of seating and of each restart, up to 9")
    parser.add_argument("--moves", type=int, default=200)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--jobs", type=int, default=2, help="tables that suffer kills at once")
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=30, help="for which those tables play")
    flags = parser.parse_args()
    failed = False
    for name in flags.only or parts:
        failed |= bool(parts[name](flags))
        print(f"The load average was {psutil.getloadavg()[0]:.1f}, on {os.cpu_count()} cores.", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
