"""Tells a turn again to someone who may be in another window."""

from dataclasses import replace
from functools import partial

from ce_audio.narration.message import About, Cue

from .game import Game
from .match.screen import MatchScreen

WITH_FRIENDS_SECONDS = 30


class Reminder:
    """It waits twice as long each time, and any key begins the wait again."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._turn: object = None

    def restart(self) -> None:
        self._turn, self._game.calling = None, False

    def follow(self) -> None:
        game, seconds = self._game, self._game.settings.remind
        if seconds == "auto":
            seconds = WITH_FRIENDS_SECONDS if game.friends else "off"
        match = game.tables[-1] if game.tables and not game.over else None
        if not (isinstance(match, MatchScreen) and match.id == "match" and match.awaits_move):
            if self._turn:
                self.restart()
        elif (turn := (match.serial, game.moves_told, seconds)) != self._turn:
            self._turn = turn
            if isinstance(seconds, int):
                game.equipment.scheduler.later(seconds, partial(self._remind, match, turn, seconds))

    def _remind(self, match: MatchScreen, turn: object, seconds: int) -> None:
        game = self._game
        if turn is self._turn:
            game.calling = True
            with game.acting():
                game.talk.say(replace(match.prompt(), cues=(Cue.TURN,), event=About.REMINDER))
            game.equipment.scheduler.later(2 * seconds, partial(self._remind, match, turn, 2 * seconds))
