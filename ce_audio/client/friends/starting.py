"""The three ways to a table with friends: hosting, joining and coming back."""

from collections.abc import Callable

from ce_audio.client import tables
from ce_audio.client.dialogs.question import TextEntry
from ce_audio.client.equipment import Network
from ce_audio.client.game import Game
from ce_audio.narration import friends as words
from ce_audio.narration import refusals
from ce_audio.narration.message import notice
from ce_audio.narration.saving import fault_text
from ce_audio.network.membership import Membership
from ce_audio.network.seating import new_table
from ce_audio.network.state import MembershipState
from ce_audio.options.names import read_name
from ce_audio.options.settings import Settings
from ce_audio.options.setup import Setup, TableFlags
from ce_audio.storage.errors import StorageError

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
        _enter(
            game,
            _network(game).tables().host(new_table(relay, plan(), own, onlookers=onlookers, hints=hints)),
        )

    plan()
    relay = _network(game).relay(game.settings)
    _with_a_name(game, begin, needed=own == 1 and not game.launch.table.names)


def join(game: Game, code: str) -> None:
    def begin() -> None:
        _enter(game, _network(game).tables().join(code, MembershipState(relay, game.settings.name)))

    relay = _network(game).relay(game.settings)
    _with_a_name(game, begin, needed=True)


def come_back(game: Game, id: str) -> bool:
    """False if it cannot be opened, as when another window is at that table."""
    try:
        member = (
            _network(game).tables().open(id, game.settings.relay if "relay" in game.launch.flags else None)
        )
    except StorageError as error:
        game.talk.announce(notice(fault_text(error)))
        return False
    if member:
        game.talk.say(game.words(words.COMING_BACK))
        _enter(game, member)
    return bool(member)


def _network(game: Game) -> Network:
    if not game.equipment.network:
        raise game.refused(refusals.NOT_HERE)
    return game.equipment.network


def _enter(game: Game, member: Membership) -> None:
    friends = game.friends = Friends(game, member)
    member.start(friends)
    if not friends.match:
        WaitingRoom(game, member).enter()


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
