"""A screen that takes every command: a match, a waiting room, a lesson or a replay."""

from abc import abstractmethod

from ce_audio.commands.parse import (
    BadArgument,
    Blank,
    Cards,
    Line,
    NotUnderstood,
    Request,
    SuitChoice,
    TooLong,
)
from ce_audio.narration import refusals

from .conversation import Refused
from .game import Game
from .screen import Screen

Order = Cards | SuitChoice | Request


class TableScreen(Screen):
    def __init__(self, game: Game) -> None:
        self.game = game
        self.talk = game.talk
        self.serial = game.serial()

    def run(self, line: Line) -> None:
        match line.meaning:
            case Cards() | SuitChoice() | Request():
                self.obey(line.meaning)
            case BadArgument(command, ValueError()) if command.argument:
                raise Refused(command.argument.takes())
            case BadArgument(_, error):
                raise error
            case NotUnderstood(other_script=True):
                raise self.game.refused(refusals.OTHER_LAYOUT)
            case NotUnderstood() if self.game.settings.input == "keys" and len(line.text) == 1:
                raise self.game.refused(refusals.NO_SUCH_LETTER)
            case NotUnderstood(nearest):
                phrase = refusals.DID_YOU_MEAN if nearest else refusals.NOT_UNDERSTOOD
                raise self.game.refused(phrase, nearest=nearest)
            case TooLong():
                raise self.game.refused(refusals.TOO_LONG)
            case Blank():
                self.retell()

    @abstractmethod
    def obey(self, order: Order) -> None:
        """Every command comes through here, whether it was typed, spoken or chosen."""
