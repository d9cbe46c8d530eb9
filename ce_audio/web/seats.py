"""The client of a browser that is not the owner's."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ce_audio.client.client import Client
from ce_audio.client.equipment import Equipment, Launch, Network
from ce_audio.client.opening import sit_down
from ce_audio.narration.touch import REWORDING
from ce_audio.network.match_copy import KeepResult
from ce_audio.options.languages import AUTO
from ce_audio.options.rule_file import using_rules_in
from ce_audio.options.settings import Settings
from ce_audio.presenters.page import PAGE_SETTINGS
from ce_audio.scheduler import Scheduler
from ce_audio.storage.database import Database
from ce_audio.storage.settings_file import SettingsFile
from ce_audio.storage.table_results import keep_result
from ce_audio.table.saved_matches import SavedMatches

from .session import Arrival


def device_client(
    folder: Path, arrival: Arrival, scheduler: Scheduler, network: Callable[[KeepResult], Network]
) -> Client:
    """It has settings and matches of its own in `folder`, and is handed nothing else of this computer."""
    file = SettingsFile(folder / "settings.toml")
    with using_rules_in(None):
        stored, faults = file.load()
    matches = SavedMatches(database := Database(folder / "matches.sqlite3"), scheduler)
    own_network = network(partial(keep_result, database, matches.save))
    return Client(
        Launch(Settings(language=AUTO).changed(stored), faults=faults, auto_language=arrival.language),
        Equipment(scheduler, matches, file.save, PAGE_SETTINGS, network=own_network, rewording=REWORDING),
    )


def seated(client: Client) -> Client:
    """At its unfinished match, or a new one."""
    try:
        client.start(sit_down)
    except BaseException:
        client.close()
        raise
    return client
