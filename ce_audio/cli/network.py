"""This computer's way to tables with friends, for the console and the page alike."""

import time
from functools import cache, partial

from ce_audio.client.equipment import Network, Phones, Tables
from ce_audio.folders import friends_folder
from ce_audio.scheduler import Scheduler
from ce_audio.storage.table_file import saved_tables
from ce_audio.table.saved_matches import SavedMatches

from .context import Context


def own_network(context: Context, matches: SavedMatches, scheduler: Scheduler, phones: Phones) -> Network:
    @cache
    def tables() -> Tables:
        from ce_audio.network.home import HomeTables

        return HomeTables(friends_folder(), matches, scheduler, time.time, on_hosting=phones.follow)

    return Network(partial(saved_tables, friends_folder()), tables, context.relay)
