"""`ce-audio web`: wires the server to this computer's own player, and to the phones that it lets in."""

import os
import webbrowser
from collections.abc import Mapping
from contextlib import closing
from threading import Thread

from ce_audio.client.client import Client
from ce_audio.client.conversation import reason
from ce_audio.client.equipment import Equipment, Launch
from ce_audio.console.loop import Loop
from ce_audio.folders import database_path, rules_folder, web_folder
from ce_audio.installation import child_environment
from ce_audio.narration import phones
from ce_audio.narration import web as words
from ce_audio.narration.touch import REWORDING
from ce_audio.options.languages import AUTO
from ce_audio.options.problems import BadInput
from ce_audio.options.settings import TABLE_SETTINGS, Settings, with_dropped
from ce_audio.options.setup import TableFlags
from ce_audio.options.values import Value
from ce_audio.presenters.page import PAGE_SETTINGS
from ce_audio.scheduler import Scheduler
from ce_audio.storage.database import Database
from ce_audio.table.saved_matches import SavedMatches
from ce_audio.web.addresses import LOOPBACK
from ce_audio.web.house import House
from ce_audio.web.session import Arrival

from .context import Context
from .network import with_network

# So that the console's own ways of speaking and listening leave no mark on what the page is told.
_ON_A_PAGE: dict[str, Value] = {"output": "voice", "input": "line", "listen": "off"}
_WAYS_TO_FRIENDS = {"relay", "server"}


class _Owner:
    """Makes the owner's client: at the first visit, and again whenever the last has been let go."""

    def __init__(self, context: Context) -> None:
        """Raises `BadInput` if the flags ask for an impossible table."""
        self._context = context
        self._flags = with_dropped(context.setting_flags)
        self._table = context.table_flags()
        self._new = "new" in context.flags
        self._table.setup(context.settings)

    def client(self, arrival: Arrival, scheduler: Scheduler, house: House) -> Client:
        context, flags = self._context, self._context.flags
        stored, faults = context.settings_file.load()
        saved = Settings(language="en" if "output" in stored else AUTO).changed(stored)
        launch = Launch(
            saved,
            self._flags | _ON_A_PAGE,
            self._table,
            self._new,
            faults=faults,
            auto_language=arrival.language,
        )
        practice = "seed" in flags or "deal" in flags
        if not practice:
            # They have laid the first table, and must not displace whichever is in play by the next visit.
            self._table, self._new = TableFlags(), False
            self._flags = {name: value for name, value in self._flags.items() if name not in TABLE_SETTINGS}
        matches = SavedMatches(Database(database_path()), scheduler, flags.get("seed"), practice=practice)
        settings = PAGE_SETTINGS | _WAYS_TO_FRIENDS
        equipment = Equipment(scheduler, matches, self._save, settings, rules_folder(), rewording=REWORDING)
        return Client(launch, with_network(context, equipment, house))

    def _save(self, changes: Mapping[str, Value]) -> None:
        self._flags = {name: value for name, value in self._flags.items() if name not in changes}
        self._context.settings_file.save(changes)


def serve(context: Context) -> int:
    flags, owner = context.flags, _Owner(context)
    loop = Loop()
    house: House = House(
        web_folder(), loop, lambda arrival, scheduler: owner.client(arrival, scheduler, house)
    )
    house.port = flags.get("port", house.port)
    house.on_new_code = lambda: context.writer.lines(_invitation(house))
    with closing(house):
        house.serve([LOOPBACK])
        link = f"http://{LOOPBACK}:{house.port}/#{house.door.secret}"
        try:
            sharing = [phones.invitation(*house.share())] if "share" in flags else []
        except BadInput as error:
            sharing = [reason(error)]
        print(words.OPEN(link=link), *sharing, words.HOW_TO_STOP(), sep="\n", flush=True)
        if "no_open" not in flags:
            os.environ.update(child_environment())
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[link], name="browser", daemon=True).start()
        loop.run(lambda: None)
    return 0


def take_over(context: Context) -> int:
    """From the console, which has saved its match and ended."""
    context.use_flags({name: value for name, value in context.flags.items() if name in _WAYS_TO_FRIENDS})
    return serve(context)


def _invitation(house: House) -> list[str]:
    return [phones.invitation(*house.invitation)] if house.invitation else []
