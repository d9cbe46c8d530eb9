"""A member's copy of their table's match: what arrives is checked, stored, and shown when it is due."""

import zlib
from collections.abc import Callable
from typing import Protocol

from ce_audio.storage.errors import StorageError
from ce_audio.storage.record import UNREADABLE, Record, Status, decode_intent, encode_intent
from ce_audio.table.interface import Table
from ce_audio.table.packing import Unreadable
from ce_audio.table.saved_matches import SavedMatches

from .protocol import Dealt, FromMember, Intend, Moves
from .remote import RemoteTable
from .state import MembershipState

MOST_MOVES = 100_000
KeepResult = Callable[[str, Record], None]
"""Is given a finished match, and what its table calls it."""


class Watcher(Protocol):
    def sit(self, table: Table, told: int | None, *, practice: bool, new_rules: bool) -> None:
        """`told` is how many of its moves need not be told, or None if it is newly dealt."""

    def stand(self) -> None:
        """The match that was shown is not in play any more."""

    def missed(self, table: Table) -> None:
        """This match ended while the member was away."""


class MatchCopy:
    watcher: Watcher

    def __init__(
        self,
        state: MembershipState,
        store: SavedMatches | None,
        *,
        save_state: Callable[[], None],
        send: Callable[[FromMember], None],
        send_move: Callable[[], None],
    ) -> None:
        self.table: RemoteTable | None = None
        self.on_finished: KeepResult = lambda match, record: None
        self._state = state
        self._store = store
        self._save_state = save_state
        self._send = send
        self._send_move = send_move
        self._shown = self._new_rules = False
        self._late: Dealt | None = None
        """It is shown only once the moves so far have come."""

    def resume(self) -> None:
        state, store = self._state, self._store
        try:
            record = store.stored(state.record) if store and state.record and state.in_progress else None
            self.table = RemoteTable(record, self._keep_intent, self._send_move) if record else None
        except StorageError:
            # The table will send the match again.
            return
        if self.table:
            self._show(self.table, len(self.table.record.moves))

    def take_deal(self, dealt: Dealt) -> None:
        """Raises `Unreadable`."""
        record = Record(dealt.terms.setup(dealt.seats), dealt.practice, friends=True)
        table = RemoteTable(record, self._keep_intent, self._send_move)
        table.add(dealt.opening)
        self.leave()
        self.table, self._state.match, self._late = table, dealt.match, dealt if dealt.told else None
        if not dealt.past:
            rules = zlib.crc32(repr(sorted(dealt.terms.rules.items())).encode())
            self._new_rules, self._state.rules = self._state.rules not in (0, rules), rules
        self._save(record, changed=True)
        if dealt.past:
            self.hide()
        elif not dealt.told:
            self._show(table, None, practice=dealt.practice)
        elif not dealt.more:
            self._show_late(table, dealt)

    def take_moves(self, moves: Moves) -> None:
        """Raises `Unreadable`."""
        if not (table := self.table) or not moves.first <= len(table.record.moves) <= MOST_MOVES:
            raise Unreadable
        if moves.past:
            self.hide()
        new = moves.moves[len(table.record.moves) - moves.first :]
        for text in new:
            table.add(text)
        if new and table.record.status is Status.FINISHED and table.setup.here:
            self.on_finished(self._state.match, table.record)
        self._save(table.record)
        if moves.past and new and table.record.status is Status.FINISHED:
            self.watcher.missed(table)
        elif self._late and not moves.more:
            self._show_late(table, self._late)

    def hide(self) -> None:
        if self._shown:
            self._shown = False
            self.watcher.stand()

    def leave(self) -> None:
        """It will never be finished."""
        if self.table and self._store:
            self._store.leave(self.table.record)

    def forget(self) -> None:
        self.leave()
        self.hide()
        self.table, self._state.match, self._state.in_progress = None, "", False

    def _show_late(self, table: RemoteTable, dealt: Dealt) -> None:
        try:
            table.intend_again(decode_intent(dealt.intent) if dealt.intent else None)
        except UNREADABLE:
            raise Unreadable from None
        self._show(table, dealt.told, practice=dealt.practice)

    def _show(self, table: RemoteTable, told: int | None, *, practice: bool = False) -> None:
        self._shown, self._late = True, None
        if self._store:
            self._store.attend(table.record)
        self.watcher.sit(table, told, practice=practice, new_rules=self._new_rules)

    def _keep_intent(self, record: Record) -> None:
        if self._store:
            self._store.save(record)
        else:
            self._send(Intend(encode_intent(record.intent)))

    def _save(self, record: Record, *, changed: bool = False) -> None:
        if self._store:
            self._store.save(record)
        state, now = self._state, (record.id, record.status is Status.OPEN)
        if changed or now != (state.record, state.in_progress):
            state.record, state.in_progress = now
            self._save_state()
