"""The three ways to a table with friends: hosting, joining and coming back."""

from collections.abc import Callable

from ce_audio.client import tables
from ce_audio.client.dialogs.question import TextEntry
from ce_audio.client.equipment import Network
from ce_audio.client.game import Game
from ce_audio.narration import friends as words
from ce_audio.narration import refusals
from ce_audio.network.guest import Guest
from ce_audio.network.host import Host
from ce_audio.network.party import Hosting, Pact, Visiting, read_party
from ce_audio.network.seating import new_party
from ce_audio.options.happenings import Happening
from ce_audio.options.names import read_name
from ce_audio.options.settings import Settings
from ce_audio.options.setup import Setup, TableFlags
from ce_audio.storage.party_file import PartyFile

from .finding import friends_of
from .friends import Friends
from .room import WaitingRoom


def plan_for(flags: TableFlags, settings: Settings, guests: int, computers: int) -> Setup:
    """The table with every guest in a seat. Raises `BadInput`."""
    own = settings.names if settings.humans > 1 else settings.name
    table = settings.changed({"humans": settings.humans + guests, "opponents": computers, "names": own})
    return TableFlags({"opponents": computers}, flags.names, flags.deal).setup(table)


def host_from_here(game: Game, guests: int, computers: int, onlookers: int = 0) -> None:
    """By the rules of the match in play."""

    def plan() -> Setup:
        return plan_for(TableFlags(), tables.next_settings(game), guests, computers)

    host(game, plan, tables.next_settings(game).humans, onlookers=onlookers)


def host(game: Game, plan: Callable[[], Setup], own: int, *, onlookers: int = 0, hints: bool = True) -> None:
    """`own` people are at this keyboard. `plan` is asked for again once the host has given a name."""

    def begin() -> None:
        party = new_party(relay, plan(), own, onlookers=onlookers, hints=hints)
        _open_host(game, PartyFile.new(_network(game).folder), party)
        _wait(game)

    plan()
    relay = _network(game).relay(game.settings)
    _with_a_name(game, begin, needed=own == 1 and not game.launch.table.names)


def join(game: Game, code: str) -> None:
    def begin() -> None:
        party = Visiting(relay, Pact(b""), game.settings.name)
        _guest(game, PartyFile.new(_network(game).folder), party).join(code)
        _wait(game)

    relay = _network(game).relay(game.settings)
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
    if not game.tables:
        _wait(game)


def _network(game: Game) -> Network:
    if not game.equipment.network:
        raise game.refused(refusals.NOT_HERE)
    return game.equipment.network


def _open_host(game: Game, file: PartyFile, party: Hosting) -> None:
    friends = game.friends = Friends(game)
    friends.side = Host(
        game.equipment.scheduler, game.saved_matches, file, friends, party, game.preferences.saved_table
    )
    friends.side.open()


def _guest(game: Game, file: PartyFile, party: Visiting) -> Guest:
    friends = game.friends = Friends(game)
    friends.side = Guest(game.equipment.scheduler, game.saved_matches, file, friends, party)
    return friends.side


def _wait(game: Game) -> None:
    if friends := friends_of(game):
        WaitingRoom(game, friends.side).enter()


def _with_a_name(game: Game, then: Callable[[], None], *, needed: bool) -> None:
    def use(text: str) -> None:
        if text:
            game.preferences.change({"name": read_name(text)})
        then()

    if not needed or game.settings.name:
        then()
        return
    if not game.tables:
        WaitingRoom(game, None).enter(silently=True)
    game.open(TextEntry(game, "own-name", words.ENTER_NAME(), use, skip=words.NO_NAME()))
