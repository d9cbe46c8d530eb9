"""When a line from a pipe is run, at a table with friends.

A program that answers what it reads is treated as a person is, so its move out of turn is refused. One that
speaks before there is a table to speak to was written in advance, so each of its moves waits for its turn.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ce_audio.client.handlers.friends import TABLE_TALK
from ce_audio.commands.parse import Cards, Line, Request, SuitChoice
from ce_audio.engine import Phase
from ce_audio.network.guest import Guest

if TYPE_CHECKING:
    from .company import Company

_ANY_TIME = (*TABLE_TALK, "quit", "help", "set", "rules", "repeat", "log", "menu", "yes", "no")


class Script:
    def __init__(self, company: "Company") -> None:
        self._company = company
        self._in_advance = self._has_been_ready = False
        self._due: Callable[[], bool] | None = None

    @property
    def waiting(self) -> bool:
        self._has_been_ready = self._has_been_ready or self._ready
        if self._due and self._due():
            self._due = None
        return self._due is not None

    def holds(self, line: Line | None) -> bool:
        """Whether this line, or else the end of the input, must wait. If so, it is due when `waiting` ends."""
        company, game = self._company, self._company.game
        if game.terminal or len(game.overlays) > (0 if company.match else 1) or len(game.matches) > 1:
            return False
        any_time = not (line and _needs_a_match(line))
        early = not any_time and (_moves(line) or not company.match) and not self._has_been_ready
        self._in_advance = self._in_advance or early or self._joining
        if line is None:
            self._due = self._nothing_more_to_hear if self._in_advance else None
        elif any_time:
            self._due = lambda: not self._joining
        else:
            self._due = self._own_turn if self._in_advance else None
        return self.waiting

    @property
    def _joining(self) -> bool:
        return isinstance(self._company.side, Guest) and self._company.side.starting

    @property
    def _ready(self) -> bool:
        company = self._company
        return bool(company.match and company.reaches_table and not company.match.absentee)

    def _own_turn(self) -> bool:
        match = self._company.match
        if not (match and self._ready) or match.waiting or match.place.untold():
            return False
        return match.place.own_turn or match.place.phase is Phase.MATCH_OVER

    def _nothing_more_to_hear(self) -> bool:
        return self._own_turn() or (self._has_been_ready and not self._ready)


def _needs_a_match(line: Line) -> bool:
    return isinstance(line.meaning, Cards | SuitChoice | Request) and not line.asks(*_ANY_TIME)


def _moves(line: Line | None) -> bool:
    meaning = line.meaning if line else None
    return isinstance(meaning, Cards | SuitChoice) or (isinstance(meaning, Request) and meaning.command.moves)
