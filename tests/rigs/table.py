"""A sitting with no terminal and no audio: text in, text out."""

from ce_audio.engine import Card, Deal
from ce_audio.game.conversation import Conversation
from ce_audio.game.dealer import Dealer
from ce_audio.game.keeper import Keeper
from ce_audio.game.opening import Launch
from ce_audio.game.preferences import Preferences
from ce_audio.game.sitting import Sitting
from ce_audio.options.settings import Settings
from ce_audio.options.table import TableFlags
from ce_audio.storage.database import Database
from ce_audio.storage.folders import database_path, settings_path
from ce_audio.storage.settings_file import SettingsFile


def cards(codes):
    return tuple(map(Card.from_code, codes.split()))


def deal(*hands, starter="7c", stock=""):
    return Deal(tuple(map(cards, hands)), Card.from_code(starter), cards(stock))


class Seat:
    """Keyword arguments beyond those named are settings, given as flags would give them."""

    def __init__(
        self, fixed=None, *, seed=1, people=None, names=(), counted=False, new=False, terminal=True, **flags
    ):
        flags = {name.replace("_", "-"): value for name, value in flags.items()}
        talk = Conversation()
        preferences = Preferences(Settings().changed(flags), SettingsFile(settings_path()), talk)
        self.dealer = Dealer(talk, preferences, Keeper(Database(database_path())), seed)
        launch = Launch(
            TableFlags(flags, people, names, fixed), new=new, practice=not counted, terminal=terminal
        )
        self.sitting = Sitting(self.dealer, launch)
        self.messages = []
        """Those of the latest answer."""
        self.opening = self.told(self.sitting.start())

    def told(self, messages):
        while thought := self.sitting.talk.thought:
            messages += self.sitting.conclude(thought.work())
        self.messages = messages
        return [message.text for message in messages]

    def __call__(self, text):
        return self.told(self.sitting.handle(text))

    def some_move(self):
        """What to type for a legal move, or for the next round."""
        view = self.dealer.view
        if not self.dealer.in_play:
            return "next"
        if self.dealer.awaits_suit:
            return "hearts"
        if not view.playable:
            return "draw"
        card = min(view.playable, key=lambda card: card.rank == view.wild)
        return f"{card}{' hearts' * (card.rank == view.wild)}{' last' * view.call_needed}"

    def move(self):
        return self(self.some_move())

    def finish(self):
        """Play to the end of the match, and give all that was said."""
        said = []
        while not self.dealer.match.winners:
            said += self.move()
        return said

    def leave(self):
        self.dealer.keeper.close()
