"""A lesson or a replay: a match that stands in front of the real one for a while."""

from ce_audio.client.game import Game
from ce_audio.client.log import Log
from ce_audio.client.state import Asks
from ce_audio.client.table_screen import Order
from ce_audio.commands.parse import Request
from ce_audio.narration import replies
from ce_audio.narration.rules import rules_name

from .screen import MatchScreen
from .viewpoint import Viewpoint


class Visit(MatchScreen):
    def __init__(self, game: Game, viewpoint: Viewpoint) -> None:
        super().__init__(game, viewpoint)
        self._log_beneath = game.talk.log

    @property
    def next_is_usual(self) -> bool:
        return True

    @property
    def busy(self) -> bool:
        return False

    def begin(self) -> None:
        self.game.dialogs.clear()
        self.game.tables.append(self)
        self.talk.log = Log()

    def end(self) -> None:
        self.game.dialogs.clear()
        self.game.tables.pop()
        self.talk.log = self._log_beneath

    def obey(self, order: Order) -> None:
        if isinstance(order, Request) and order.command.name == "quit":
            self.leave()
        else:
            super().obey(order)

    def leave(self) -> None:
        """Back to the match, or out of the game if there is none."""
        if len(self.game.tables) == 1:
            self.game.quit()
            return
        self.end()
        if isinstance(match := self.game.screen, MatchScreen) and match.asks is not Asks.REMATCH:
            name = rules_name(match.viewpoint.setup)
            self.talk.say(self.game.words(replies.RESUMING, number=match.viewpoint.view.round, rules=name))
        match.retell()
