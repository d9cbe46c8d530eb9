"""This computer's way to tables with friends, for the console and the page alike."""

import time
from functools import cache, partial
from typing import TYPE_CHECKING

from ce_audio.client.equipment import Equipment, Network, Phones, Tables, club_network
from ce_audio.folders import clubs_folder, friends_folder
from ce_audio.scheduler import Scheduler
from ce_audio.storage.table_file import saved_tables
from ce_audio.table.saved_matches import SavedMatches

from .context import Context

if TYPE_CHECKING:
    from ce_audio.options.club import ClubLink


def own_network(context: Context, matches: SavedMatches, scheduler: Scheduler, phones: Phones) -> Network:
    @cache
    def tables() -> Tables:
        from ce_audio.network.home import HomeTables

        return HomeTables(friends_folder(), matches, scheduler, time.time, on_hosting=phones.follow)

    return Network(partial(saved_tables, friends_folder()), tables, context.relay)


def at_club(equipment: Equipment, link: "ClubLink") -> Equipment:
    """With the club's tables in place of this computer's."""
    from ce_audio.narration.club import REWORDING
    from ce_audio.network.club_remote import RemoteLine
    from ce_audio.network.club_tables import ClubTables

    line = RemoteLine(link.address, link.invitation, clubs_folder(), equipment.scheduler, time.time)
    club = ClubTables(line, equipment.matches, equipment.scheduler, time.time)
    return equipment._replace(
        network=club_network(club), club=club, phones=None, browser=None, rewording=REWORDING
    )
