"""A lesson or a replay: a match that stands in front of the real one for a while."""

from ce_audio.client.game import Game
from ce_audio.client.log import Log
from ce_audio.client.place import Place
from ce_audio.narration import replies
from ce_audio.narration.rules import rules_name

from .match import MatchScreen


class Visit(MatchScreen):
    def __init__(self, game: Game, place: Place) -> None:
        super().__init__(game, place)
        self._log_beneath = game.talk.log

    def begin(self) -> None:
        self.game.close_all()
        self.game.matches.append(self)
        self.talk.log = Log()

    def end(self) -> None:
        self.game.close_all()
        self.game.matches.pop()
        self.talk.log = self._log_beneath

    def leave(self) -> None:
        """Back to the match, or out of the game if there is none."""
        if len(self.game.matches) == 1:
            self.game.quit()
            return
        self.end()
        match = self.game.match
        name = rules_name(match.place.setup)
        self.talk.say(self.game.words(replies.RESUMING, number=match.place.view.round, rules=name))
        match.retell()

    @property
    def next_is_usual(self) -> bool:
        return True

    @property
    def waiting(self) -> bool:
        return False

    @property
    def deals_unasked(self) -> bool:
        return False
