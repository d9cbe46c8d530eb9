"""The client of a browser at a club. It runs in the server, and is handed only its player's own things."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from ce_audio.client.client import Client
from ce_audio.client.equipment import Equipment, Launch, club_network
from ce_audio.client.friends.lobby import arrive
from ce_audio.narration import club as words
from ce_audio.narration import touch
from ce_audio.narration.phrase import UNSAID
from ce_audio.network.club_messages import Answer, Carry, Request, Results
from ce_audio.network.club_tables import ClubTables
from ce_audio.network.connection import in_memory
from ce_audio.network.match_copy import KeepResult
from ce_audio.network.membership import Membership
from ce_audio.network.state import MembershipState
from ce_audio.options.languages import AUTO
from ce_audio.options.settings import Settings
from ce_audio.options.values import Value
from ce_audio.presenters.page import PAGE_SETTINGS
from ce_audio.scheduler import Scheduler
from ce_audio.storage.club import OwnMatches
from ce_audio.storage.errors import Unavailable
from ce_audio.storage.table_results import keep_result
from ce_audio.table.saved_matches import SavedMatches
from ce_audio.web.session import Arrival

from .club import Club
from .scheduling import Share

_REWORDING = {**touch.REWORDING, **words.REWORDING, words.HOW_TO_LOBBY: UNSAID}


class LocalLine:
    def __init__(self, club: Club, arrival: Arrival, keep: KeepResult, scheduler: Scheduler) -> None:
        self.address, self._keep = arrival.origin, keep
        self._club, self._arrival, self._scheduler = club, arrival, scheduler

    def ask(self, request: Request, then: Callable[[Answer], None]) -> None:
        def answered(answer: Answer) -> None:
            match request:
                case Carry(code) if code and not answer.refusal:
                    pass  # This client is about to give way to that player's.
                case Results():
                    self._scheduler.post(partial(then, answer))
                case _:
                    then(answer)

        self._club.answer(self._arrival.visitor, self._arrival.address, request, answered)

    def glance(self) -> Answer | None:
        with suppress(Unavailable):
            if player := self._club.file.player(self._arrival.visitor):
                return self._club.lobby(player)
        return None

    def recall(self, table: str) -> MembershipState:
        return MembershipState("", "")

    def in_use(self, table: str) -> bool:
        return False

    def connect(self, table: str, member: Membership) -> None:
        tables_end, members_end = in_memory(self._scheduler)
        self._club.connect(self._arrival.visitor, table, tables_end)
        member.id = table
        member.keep_results(self._keep)
        member.connect(members_end)


def club_client(club: Club, arrival: Arrival, scheduler: Scheduler, code: str = "") -> Client:
    """Started. `code` is that of a table to go to."""

    def save(changes: Mapping[str, Value]) -> None:
        stored.update(changes)
        # The next change saves these too.
        with suppress(Unavailable):
            club.file.save_settings(arrival.visitor, json.dumps(stored))

    player, scheduler = club.file.player(arrival.visitor), Share(scheduler)
    stored: dict[str, Value] = json.loads(player.settings) if player else {}
    matches = SavedMatches(database := OwnMatches(club.file, arrival.visitor), scheduler)
    line = LocalLine(club, arrival, partial(keep_result, database, matches.save), scheduler)
    tables = ClubTables(line, None, scheduler, club.clock)
    network = club_network(tables)
    client = Client(
        Launch(Settings(language=AUTO).changed(stored), auto_language=arrival.language),
        Equipment(
            scheduler, matches, save, PAGE_SETTINGS, network=network, club=tables, rewording=_REWORDING
        ),
    )
    client.start(partial(arrive, code=code))
    return client
