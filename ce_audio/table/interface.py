"""All that a client knows of a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from ce_audio.engine import Action, Event, IllegalAction, View
from ce_audio.options.setup import Setup
from ce_audio.storage.record import Intent

__all__ = ["Intent", "OutOfTurn", "Table", "Update"]


class OutOfTurn(IllegalAction):
    """It is not that seat's move, or the move has already been made."""


@dataclass(frozen=True, slots=True)
class Update:
    """One move, as one seat may know it. The first deal is move 0."""

    number: int
    """Rising, with a gap where several moves are told as one."""
    mover: int | None
    """None for a deal."""
    action: Action | None
    """Only for a move that was made at this keyboard."""
    events: tuple[Event, ...]
    view: View
    """The position afterwards."""


class Table(Protocol):
    @property
    def setup(self) -> Setup:
        """The rules and the players, without any fixed deal."""

    def submit(self, seat: int, move_number: int, action: Action) -> None:
        """Raises `IllegalAction` unless it is that seat's turn and that move is next, so a repeat does no harm."""

    def updates(self, seat: int | None, since: int) -> Sequence[Update]:
        """The moves from number `since` on, or as many of the latest as are kept. None is an onlooker."""

    def intent(self, seat: int) -> Intent:
        """The seat's half-made move."""

    def intend(self, seat: int, intent: Intent) -> None:
        """Keep a half-made move, so that it is still there on resuming."""
