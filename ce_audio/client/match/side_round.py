"""A round against the computer that is played in front of the real match, and ends no match."""

from abc import abstractmethod
from dataclasses import replace

from ce_audio.client.conversation import Refused
from ce_audio.client.state import Item, command_item
from ce_audio.client.table_screen import Order
from ce_audio.commands.parse import Request
from ce_audio.engine import MatchEnded
from ce_audio.narration.phrase import Text
from ce_audio.table.interface import Update

from .visit import Visit


class SideRound(Visit):
    way_out: Text
    """The label of the choice that leaves it."""

    @abstractmethod
    def leave_first(self) -> Refused:
        """The answer to a command that needs the real match."""

    @property
    def busy(self) -> bool:
        return self.viewpoint.computers_turn

    def tell(self, update: Update) -> None:
        events = (event for event in update.events if not isinstance(event, MatchEnded))
        super().tell(replace(update, events=tuple(events)))

    def obey(self, order: Order) -> None:
        if isinstance(order, Request) and order.command.real:
            raise self.leave_first()
        super().obey(order)

    def last_choices(self) -> list[Item]:
        return [command_item(self.way_out(), "quit"), *super().last_choices()]
