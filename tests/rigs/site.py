"""The page's real server on loopback: in this process, or as `ce-audio web`."""

import os
import re
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from threading import Thread
from urllib.parse import urlsplit

from ce_audio.client.client import Client
from ce_audio.client.equipment import Equipment, Launch
from ce_audio.console.loop import Loop
from ce_audio.folders import database_path, rules_folder, web_folder
from ce_audio.installation import DATA
from ce_audio.narration.touch import REWORDING
from ce_audio.options.setup import TableFlags
from ce_audio.presenters.page import PAGE_SETTINGS
from ce_audio.storage.database import Database
from ce_audio.table.saved_matches import SavedMatches
from ce_audio.web.addresses import LOOPBACK
from ce_audio.web.house import House
from ce_audio.web.seats import seated
from tests.rigs.terminal import GAME


def owners_client(scheduler, fixed=None, *, names=(), phones=None, counted=False, **flags):
    """Keyword arguments beyond those named are settings, given as flags would give them."""
    flags = {name.replace("_", "-"): value for name, value in flags.items()}
    matches = SavedMatches(Database(database_path()), scheduler, 1, practice=not counted)
    equipment = Equipment(
        scheduler, matches, lambda _: None, PAGE_SETTINGS, rules_folder(), phones=phones, rewording=REWORDING
    )
    return Client(Launch(flags=flags, table=TableFlags(flags, names, fixed)), equipment)


def page_client(*given, **table):
    return seated(owners_client(*given, **table))


class Site:
    def __init__(self, house):
        self.door, self.address = house.door, f"{LOOPBACK}:{house.port}"
        self.origin = f"http://{self.address}"
        self.link = f"{self.origin}/#{self.door.secret}"


@contextmanager
def site(*fixed, share=False, **table):
    """The owner's table is laid as by `page_client`. With `share`, loopback is the home network."""

    def run():
        with closing(house):
            loop.run(lambda: None)

    loop = Loop()
    house = House(web_folder(), loop, lambda _, own: owners_client(own, *fixed, phones=house, **table))
    house.port = 0
    house.serve([LOOPBACK])
    served = Site(house)
    house.door.address = served.address if share else ""
    (thread := Thread(target=run, daemon=True)).start()
    try:
        yield served
    finally:
        loop.stop()
        thread.join()


@contextmanager
def web_command(*flags, home=None, game=GAME, folder=None):
    """Gives the process and its link."""
    env = os.environ | ({"CE_AUDIO_HOME": str(home)} if home else {})
    command = [*game, "web", "--no-open", *map(str, ("--port", 0, *flags))]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=env, cwd=folder, encoding="utf-8", **pipes) as server:
        try:
            yield server, re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


def serves_the_page(link):
    """Whether an installed game gives each of the page's files just as this checkout has it."""

    def served(name):
        with closing(HTTPConnection(urlsplit(link).netloc, timeout=60)) as connection:
            connection.request("GET", f"/{name}")
            return connection.getresponse().read()

    files = [path for path in (DATA / "web" / "page").iterdir() if path.suffix != ".ts"]
    return all(served(path.name) == path.read_bytes() for path in files)
