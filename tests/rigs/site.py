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
from ce_audio.web.addresses import LOOPBACK, listen
from ce_audio.web.home import OWNER, HomeDoor
from ce_audio.web.seats import device_client, seated
from ce_audio.web.server import Server
from ce_audio.web.session import Sessions
from tests.rigs.terminal import GAME


def page_client(scheduler, fixed=None, *, names=(), phones=None, counted=False, **flags):
    """Keyword arguments beyond those named are settings, given as flags would give them."""
    flags = {name.replace("_", "-"): value for name, value in flags.items()}
    matches = SavedMatches(Database(database_path()), scheduler, 1, practice=not counted)
    equipment = Equipment(
        scheduler, matches, lambda _: None, PAGE_SETTINGS, rules_folder(), phones=phones, rewording=REWORDING
    )
    return seated(Client(Launch(flags=flags, table=TableFlags(flags, names, fixed)), equipment))


class Site:
    def __init__(self, port, share):
        self.address = f"{LOOPBACK}:{port}"
        self.origin = f"http://{self.address}"
        self.door = HomeDoor(web_folder() / "devices.json", self.address if share else "")
        self.link = f"{self.origin}/#{self.door.secret}"


@contextmanager
def site(*fixed, share=False, **table):
    """The owner's table is laid as by `page_client`."""

    def seat(arrival, scheduler):
        if arrival.visitor == OWNER:
            return page_client(scheduler, *fixed, phones=served.door, **table)
        return seated(device_client(web_folder() / arrival.visitor, arrival, scheduler))

    def run():
        with closing(sessions):
            loop.run(lambda: None)

    sockets, loop = listen([LOOPBACK], 0), Loop()
    served, sessions = Site(sockets[0].getsockname()[1], share), Sessions(loop, seat)
    served.door.on_admitted, served.door.on_forgotten = lambda: sessions.refresh(OWNER), sessions.end
    (thread := Thread(target=run, daemon=True)).start()
    try:
        with Server(served.door, sessions).beside(sockets):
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
