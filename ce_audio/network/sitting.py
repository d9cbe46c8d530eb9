"""A table's matches, one after another: dealing, stand-ins, results, and what an absent member has missed."""

import secrets
from collections.abc import Callable
from contextlib import suppress

from ce_audio.options.happenings import Happening
from ce_audio.options.problems import BadInput
from ce_audio.options.setup import Setup
from ce_audio.scheduler import Scheduler
from ce_audio.storage.errors import DamagedMatch, StorageError
from ce_audio.storage.record import Record, Status, decode_setup, encode_setup
from ce_audio.table.past import PastTable

from .attendance import Attendance
from .dealer import Dealer
from .feed import Feed
from .protocol import Dealt, Plan, Terms
from .roster import count_result
from .seating import seated
from .session import Session
from .state import Member, PastMatch, StandIn, TableState
from .store import Saving, Store

MOST_MISSED = 100


class Sitting:
    def __init__(
        self,
        state: TableState,
        store: Store,
        attendance: Attendance,
        scheduler: Scheduler,
        clock: Callable[[], float],
    ) -> None:
        self.dealer: Dealer | None = None
        self.on_saved: Callable[[], None] = lambda: None
        self.saving = Saving(state, store, scheduler, on_saved=self._publish, on_held=self._tell_held)
        self._state = state
        self._store = store
        self._attendance = attendance
        self._scheduler = scheduler
        self._clock = clock

    @property
    def plan(self) -> Setup:
        return decode_setup(self._state.plan)

    @property
    def in_play(self) -> bool:
        return bool(self.dealer and self.dealer.record.status is Status.OPEN)

    def resume(self) -> None:
        """With any match that is unfinished. Raises `Unavailable`."""
        state = self._state
        with suppress(DamagedMatch):
            if record := self._store.load_match(state.record) if state.record else None:
                self._lay(record)
        if self.in_play:
            self._attendance.came.update(member for member in state.members if member.seats)
        else:
            self.put_away()
            self.saving.table_changed = True
            for member in state.members:
                member.stand_in = StandIn.NONE

    def change_plan(self, plan: Setup) -> None:
        self._state.plan = encode_setup(plan)
        self.saving.save()
        for _, session in self._attendance.present():
            session.send(Plan(Terms.of(plan)))

    def deal_if_all_have_come(self) -> None:
        state, attendance = self._state, self._attendance
        here = all(member.onlooker or attendance.session_of(member) for member in state.members)
        awaited = any(each.for_new_player for each in state.invitations)
        if here and attendance.present()[1:] and not (awaited or self.dealer):
            self.deal(self.plan)

    def deal(self, plan: Setup) -> None:
        """For those who have come. If they are too few or too many, the host's own game has said so."""
        state = self._state
        players = [each for each in state.members if each in self._attendance.came and not each.onlooker]
        try:
            setup = seated(plan, players, state.matches_dealt)
        except BadInput:
            return
        self.put_away()
        seats = iter(range(setup.people))
        for member in players:
            member.seats = [next(seats) for _ in member.names]
        state.match = secrets.token_hex(8)
        state.matches_dealt, self.saving.table_changed = state.matches_dealt + 1, True
        self._attendance.send_rosters()
        self._lay(Record(setup, self._store.practice, friends=True))

    def put_away(self) -> None:
        """End the match in play, or keep its result for those who have not heard it."""
        state, dealer, self.dealer, self.saving.record = self._state, self.dealer, None, None
        record = dealer.record if dealer else None
        for member in state.members:
            unheard = member.seats and member.finished != state.match
            if unheard and record and record.id and record.status is Status.FINISHED:
                member.missed = [*member.missed, PastMatch(state.match, record.id, member.seats)][
                    -MOST_MISSED:
                ]
            member.seats = []
        state.match, state.vacant = "", set()
        if dealer:
            dealer.close()
        if record and record.status is Status.OPEN:
            record.status = Status.LEFT
            self.saving.save(record)

    def follow_stand_ins(self) -> None:
        if self.dealer:
            self.dealer.table.stand_in_for(self._stand_ins())

    def lacks_moves(self, member: Member, session: Session) -> bool:
        dealer = self.dealer
        return bool(dealer and session.lacks_moves(dealer.match, dealer.feed(member.seats)))

    def send_missed(self, member: Member, session: Session) -> None:
        for past in member.missed:
            # One that cannot be read now is kept, to be tried at their next coming.
            with suppress(StorageError):
                if record := self._store.load_match(past.record):
                    feed = Feed(PastTable(record), past.seats)
                    feed.catch_up()
                    terms = Terms.of(record.setup)
                    session.send_moves(feed, Dealt(past.match, terms, past.seats, record.practice, past=True))

    def send_match(self, member: Member, session: Session, *, late: bool = False) -> None:
        if dealer := self.dealer:
            feed = dealer.feed(member.seats)
            session.send_moves(feed, dealer.dealt(member.seats, late=late))

    def _stand_ins(self) -> set[int]:
        return self._state.vacant.union(*(member.seats for member in self._state.members if member.stand_in))

    def _lay(self, record: Record) -> None:
        state, keyboards = self._state, [member.seats for member in self._state.members]
        self.dealer = Dealer(
            state.match, record, keyboards, self._store.luck, self._scheduler, self._clock, self.saving.save
        )
        self.saving.record, self.dealer.on_pause_over = record, self._publish
        if record.id:
            # These moves are stored, so they count even if nothing more can be saved.
            self._publish()
        if record.status is Status.OPEN:
            state.plan = encode_setup(self.dealer.table.setup)
            self.dealer.table.start(self._stand_ins())

    def _publish(self) -> None:
        state, dealer = self._state, self.dealer
        if self.saving.failures or self.saving.stopped:
            return
        if dealer:
            dealer.publish()
            if dealer.winners and state.standings.latest_match != dealer.match:
                count_result(state, dealer.match, dealer.winners, self._clock())
                # The standings go first, so that they can be told with the result.
                self._attendance.send_rosters()
                self.saving.save()
            for member, session in self._attendance.present():
                self.send_match(member, session)
        self.on_saved()

    def _tell_held(self, what: Happening) -> None:
        self._attendance.held = self.saving.held or ""
        self._attendance.announce(what)
