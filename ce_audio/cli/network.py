"""This computer's ways to tables with friends, for the console and the page alike."""

import time
from functools import cache, partial

from ce_audio.client.equipment import Equipment, Network, Phones, Tables, club_network
from ce_audio.client.friends.venue import OwnNetwork
from ce_audio.folders import clubs_folder, friends_folder
from ce_audio.options.club import read_club_link
from ce_audio.storage.table_file import saved_tables

from .context import Context


def with_network(context: Context, equipment: Equipment, phones: Phones) -> Equipment:
    matches, scheduler = equipment.matches, equipment.scheduler

    @cache
    def tables() -> Tables:
        from ce_audio.network.home import HomeTables

        return HomeTables(friends_folder(), matches, scheduler, time.time, on_hosting=phones.follow)

    @cache
    def at_club(server: str) -> Equipment:
        from ce_audio.narration.club import REWORDING
        from ce_audio.network.club_remote import RemoteLine
        from ce_audio.network.club_tables import ClubTables

        link = read_club_link(server)
        line = RemoteLine(link.address, link.invitation, clubs_folder(), scheduler, time.time)
        club = ClubTables(line, matches, scheduler, time.time, seed=context.flags.get("seed"))
        rewording = {**equipment.rewording, **REWORDING}
        return equipment._replace(
            network=own(club_network(club)), club=club, browser=None, rewording=rewording
        )

    def own(network: Network) -> OwnNetwork:
        network = OwnNetwork(*network)
        network.equipment_at = lambda server: at_club(server) if server else at_home
        return network

    saved = partial(saved_tables, friends_folder(), clubs_folder())
    at_home: Equipment = equipment._replace(network=own(Network(saved, tables, context.relay)), phones=phones)
    return at_home
