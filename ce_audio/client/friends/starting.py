"""The three ways to a table with friends: hosting, joining and coming back."""

import os
from collections.abc import Callable

from ce_audio.client import tables
from ce_audio.client.game import Game
from ce_audio.client.screens.question import TextEntry
from ce_audio.folders import friends_folder
from ce_audio.narration import friends as words
from ce_audio.network.guest import Guest
from ce_audio.network.host import Host
from ce_audio.network.party import Hosting, Pact, Visiting, read_party
from ce_audio.network.seating import new_party
from ce_audio.options.friends import RELAY_VARIABLE, UNREADABLE_RELAY, read_relay
from ce_audio.options.happenings import Happening
from ce_audio.options.names import read_name
from ce_audio.options.problems import BadInput, Problem
from ce_audio.options.settings import Settings
from ce_audio.options.setup import Setup, TableFlags
from ce_audio.storage.party_file import PartyFile

from .company import Company
from .room import WaitingRoom


def plan_for(flags: TableFlags, settings: Settings, guests: int, computers: int) -> Setup:
    """The table with every guest in a seat. Raises `BadInput`."""
    own = settings.names if settings.humans > 1 else settings.name
    table = settings.changed({"humans": settings.humans + guests, "opponents": computers, "names": own})
    return TableFlags({"opponents": computers}, flags.names, flags.deal).setup(table)


def relay_for(settings: Settings, *, by_flag: bool) -> str:
    """Empty for the public one. Raises `BadInput`."""
    variable = os.environ.get(RELAY_VARIABLE, "").strip()
    if variable and not by_flag:
        return read_relay(variable)
    if settings.relay == UNREADABLE_RELAY:
        raise BadInput(Problem.RELAY_UNREADABLE)
    return settings.relay


def host(game: Game, plan: Callable[[], Setup], own: int, *, onlookers: int = 0, hints: bool = True) -> None:
    """`own` people are at this keyboard. `plan` is asked for again once the host has given a name."""

    def begin() -> None:
        party = new_party(relay, plan(), own, onlookers=onlookers, hints=hints)
        _open_host(game, PartyFile.new(friends_folder()), party)
        _wait(game)

    plan()
    relay = _relay(game)
    _with_a_name(game, begin, needed=own == 1 and not game.launch.table.names)


def join(game: Game, code: str) -> None:
    def begin() -> None:
        party = Visiting(relay, Pact(b""), game.settings.name)
        _guest(game, PartyFile.new(friends_folder()), party).join(code)
        _wait(game)

    relay = _relay(game)
    _with_a_name(game, begin, needed=True)


def come_back(game: Game, file: PartyFile) -> None:
    if (party := read_party(file)) is None:
        file.discard()
        game.talk.announce(words.news(game.wording, Happening.DAMAGED))
        tables.play_alone(game)
        return
    if "relay" in game.launch.flags:
        party.relay = game.settings.relay
    game.talk.say(game.words(words.COMING_BACK))
    if isinstance(party, Hosting):
        _open_host(game, file, party)
    else:
        _guest(game, file, party).come_back()
    if not game.matches:
        _wait(game)


def _relay(game: Game) -> str:
    return relay_for(game.settings, by_flag="relay" in game.launch.flags)


def _open_host(game: Game, file: PartyFile, party: Hosting) -> None:
    company = game.friends = Company(game)
    company.side = Host(game.scheduler, game.lobby, file, company, party, game.preferences.saved_table)
    company.side.open()


def _guest(game: Game, file: PartyFile, party: Visiting) -> Guest:
    company = game.friends = Company(game)
    company.side = Guest(game.scheduler, game.lobby, file, company, party)
    return company.side


def _wait(game: Game) -> None:
    game.close_all()
    game.open(WaitingRoom(game))


def _with_a_name(game: Game, then: Callable[[], None], *, needed: bool) -> None:
    """A script is not asked, and gets a stock name."""

    def use(text: str) -> None:
        game.preferences.change({"name": read_name(text)})
        then()

    if not needed or game.settings.name or not game.terminal:
        then()
        return
    if not (game.matches or game.overlays):
        game.overlays.append(WaitingRoom(game))
    game.open(TextEntry(game, words.ENTER_NAME(), use))
