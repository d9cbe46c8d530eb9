"""A client with no terminal, no audio and no clock: text and keys in, text out."""

import time
from functools import partial

from ce_audio.client.client import Client
from ce_audio.client.equipment import Equipment, Launch, Network
from ce_audio.client.match.screen import match_in
from ce_audio.client.opening import sit_down
from ce_audio.client.state import Key
from ce_audio.engine import PRESETS, Card, Deal
from ce_audio.folders import database_path, friends_folder, rules_folder, settings_path
from ce_audio.narration.catalogues import use_language
from ce_audio.network.home import HomeTables
from ce_audio.network.relay_client import Relay
from ce_audio.options.settings import SETTINGS, Settings, with_dropped
from ce_audio.options.setup import TableFlags
from ce_audio.presenters.keys import KeyPresenter
from ce_audio.presenters.lines import LinePresenter
from ce_audio.storage.database import Database
from ce_audio.storage.settings_file import SettingsFile
from ce_audio.storage.table_file import saved_tables
from ce_audio.table.saved_matches import SavedMatches


def cards(codes):
    return tuple(map(Card.from_code, codes.split()))


def deal(*hands, starter="7c", stock="", rules=PRESETS["classic"]):
    return Deal(tuple(map(cards, hands)), Card.from_code(starter), cards(stock), rules=rules)


class Scheduler:
    """Keeps slow work and timers until it is told to run them."""

    def __init__(self):
        self.slow = []
        self.timers = []

    def background(self, work, then):
        self.slow.append(lambda: then(work()))

    def post(self, act):
        self.slow.append(act)

    def later(self, seconds, act):
        self.timers.append(act)

    def pass_time(self):
        due, self.timers = self.timers, []
        for act in due:
            act()


class Computer:
    def __init__(self):
        self.asked = []

    def voices(self):
        return ["English", "English (Scotland)", "French"]

    def findings(self, settings):
        return ["All is well."]

    def try_again(self):
        self.asked.append("try again")

    def listen(self):
        self.asked.append("listen")


class Seat:
    """Keyword arguments beyond those named are settings, given as flags would give them."""

    new_scheduler, clock, relay_at = Scheduler, time.time, Relay

    def __init__(
        self,
        fixed=None,
        *,
        seed=1,
        names=(),
        counted=False,
        new=False,
        terminal=True,
        first_run=False,
        reader=None,
        stranger=False,
        presenter=None,
        relay="",
        browser=None,
        begin=sit_down,
        **flags,
    ):
        flags = {name.replace("_", "-"): value for name, value in flags.items()}
        file = SettingsFile(settings_path())
        saved, faults = file.load()
        table = TableFlags(flags, names, fixed)
        launch = Launch(Settings().changed(saved), with_dropped(flags), table, new, first_run, reader, faults)
        self.scheduler, self.computer = self.new_scheduler(), Computer()
        self.saved_matches = SavedMatches(
            Database(database_path()), self.scheduler, seed, practice=not counted
        )
        self.tables = HomeTables(
            friends_folder(), self.saved_matches, self.scheduler, self.clock, self.relay_at
        )
        equipment = Equipment(
            self.scheduler,
            self.saved_matches,
            file.save,
            SETTINGS,
            rules_folder(),
            sound=self.computer,
            listen=self.computer.listen if terminal else None,
            doctor=self.computer.findings,
            browser=browser,
            network=Network(
                partial(saved_tables, friends_folder()),
                lambda: self.tables,
                lambda settings: relay or settings.relay,
            ),
        )
        if stranger:
            equipment = Equipment(self.scheduler, self.saved_matches, file.save)
        self.client = Client(launch, equipment)
        self.game = self.client._game
        self.presenter = (presenter or (KeyPresenter if terminal else LinePresenter))(self.client)
        self.messages = []
        """Those of the latest answer."""
        self.client.start(begin)
        self.opening = self.told()

    @property
    def viewpoint(self):
        return match_in(self.game).viewpoint

    @property
    def view(self):
        return self.viewpoint.view

    @property
    def finished(self):
        return self.view.phase.name == "MATCH_OVER"

    def told(self):
        """All that is said once the slow work is done."""
        self.messages = self.presenter.take()
        while self.scheduler.slow:
            self.scheduler.slow.pop(0)()
            self.messages += self.presenter.take()
        use_language(self.presenter.settings.language, self.presenter.settings.verbosity)
        return [message.text for message in self.messages]

    def __call__(self, text):
        self.presenter.type(text)
        return self.told()

    def press(self, keys):
        """Such as `down down enter`. Anything else is a letter in a menu. Gives the last key's answer."""
        for name in keys.split():
            if name.upper() in Key.__members__:
                self.presenter.press(Key[name.upper()])
            else:
                self.presenter.letter(name)
            said = self.told()
        return said

    def choose(self, *labels):
        """With the arrows and Enter, the items that begin with these words, each in the menu now open."""
        for label in labels:
            heard = [self.press("home")[-1]]
            while not heard[-1].startswith(label):
                heard += self.press("down")
                assert not heard[-1].startswith("No more."), f"no {label!r} among {heard}"
            said = self.press("enter")
        return said

    def hear(self, text, sure=True):
        self.presenter.hear(text, sure)
        return self.told()

    def some_move(self):
        """What to type for a legal move, or for the next round."""
        view = self.view
        if not self.viewpoint.in_play or self.viewpoint.sits_out:
            return "next"
        if view.may_demand:
            return "demand none"
        if self.viewpoint.awaits_suit:
            return "hearts"
        if not view.playable:
            return "draw"
        card = min(view.playable, key=view.is_wild)
        return f"{card}{' hearts' * view.is_wild(card)}{' last' * view.call_needed}"

    def move(self):
        return self(self.some_move())

    def finish(self):
        """Play to the end of the match, and give all that was said."""
        said = []
        while not self.finished:
            said += self.move()
        return said

    def leave(self):
        self.client.close()
        self.tables.close()
