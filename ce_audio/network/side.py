"""What a host and a guest have in common."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

import msgspec

from ce_audio.options.happenings import Happening
from ce_audio.options.setup import Setup
from ce_audio.scheduler import Scheduler
from ce_audio.storage.party_file import PartyFile
from ce_audio.storage.record import Record, Status
from ce_audio.table.saved_matches import SavedMatches

from .news import Listener, News
from .party import Hosting, Visiting
from .protocol import Roster

Party = TypeVar("Party", Hosting, Visiting)


class Side(ABC, Generic[Party]):
    def __init__(
        self, scheduler: Scheduler, lobby: SavedMatches, file: PartyFile, listener: Listener, party: Party
    ) -> None:
        self.party: Party = party
        self._scheduler = scheduler
        self._lobby = lobby
        self._file = file
        self._listener = listener
        self._record: Record | None = None
        self._closed = False
        self._relay_answers = True
        self._told: set[Happening] = set()

    @property
    @abstractmethod
    def roster(self) -> Roster | None:
        """None until a guest has been answered."""

    @property
    @abstractmethod
    def plan(self) -> Setup | None:
        """The table, as far as it is known before the deal."""

    @property
    @abstractmethod
    def starting(self) -> bool:
        """The first answer of the relay or the host is awaited, which takes seconds at most."""

    @abstractmethod
    def say(self, text: str) -> None: ...

    @abstractmethod
    def _part(self, *, for_good: bool) -> None: ...

    def close(self, *, for_good: bool = False) -> None:
        """An unfinished match is kept to come back to, unless it is left `for_good`."""
        if self._closed:
            return
        self._closed = True
        for_good = for_good or bool(self._record and self._record.status is Status.FINISHED)
        self._part(for_good=for_good)
        if for_good:
            self._file.discard()
        else:
            self._file.release()

    def _end(self, why: Happening) -> None:
        if not self._closed:
            self.close(for_good=True)
            self._listener.ended(why)

    def _save(self) -> None:
        if self._record:
            self.party.record = self._record.id
        if not self._closed and not self._file.write(msgspec.json.encode(self.party)):
            self._tell_once(Happening.NOT_SAVED)

    def _follow_record(self) -> None:
        """A match that could not be saved at first gets its number late."""
        if self._record and self._record.id != self.party.record:
            self._save()

    def _tell(self, what: Happening, name: str = "", text: str = "") -> None:
        self._listener.tell(News(what, name, text))

    def _tell_once(self, what: Happening) -> None:
        if what not in self._told:
            self._told.add(what)
            self._tell(what)

    def _note_relay(self, answers: bool) -> None:
        if answers != self._relay_answers:
            self._relay_answers = answers
            self._tell(Happening.RELAY_BACK if answers else Happening.RELAY_LOST)
