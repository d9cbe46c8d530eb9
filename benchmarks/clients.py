"""The memory that each of many clients takes in one process, as they play four-seat matches."""

import argparse
import gc
import tempfile
from pathlib import Path

import psutil

from ce_audio.client.client import Client
from ce_audio.client.equipment import Equipment, Launch
from ce_audio.client.opening import sit_down
from ce_audio.client.state import Asks
from ce_audio.options.languages import LANGUAGES
from ce_audio.storage.database import Database
from ce_audio.table.saved_matches import SavedMatches
from tests.rigs.table import Scheduler


def new_client(database, number):
    scheduler, language = Scheduler(), list(LANGUAGES)[number % len(LANGUAGES)]
    matches = SavedMatches(database, scheduler, number, practice=True)
    client = Client(Launch(flags={"language": language}), Equipment(scheduler, matches, lambda _: None))
    client.start(sit_down)
    client.take()
    return client


def play_until(client, *ends):
    while client.screen.asks not in ends:
        client.choose(next(item.id for item in client.screen.items if item.move and item.enabled))
        client.take()


def memory():
    gc.collect()
    return psutil.Process().memory_info().rss


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=1000)
    count = parser.parse_args().clients
    with tempfile.TemporaryDirectory() as folder:
        database = Database(Path(folder, "matches.sqlite3"))
        # What all share, such as the catalogues, is loaded first.
        for number in range(len(LANGUAGES)):
            play_until(new_client(database, number), Asks.REMATCH)
        before = memory()
        clients = [new_client(database, number) for number in range(count)]
        stages = {
            "dealt": Asks,
            "after a round": (Asks.NEXT_ROUND, Asks.REMATCH),
            "after a match": (Asks.REMATCH,),
        }
        for stage, ends in stages.items():
            for client in clients:
                play_until(client, *ends)
            print(f"{count} clients, {stage}: {(memory() - before) / count / 1000:.0f} KB each.", flush=True)


if __name__ == "__main__":
    main()
