"""The ways to a table with friends: hosting a new one, joining with a code, and going back to a saved one."""

from collections.abc import Callable
from functools import partial
from itertools import count

from ce_audio.client import tables
from ce_audio.client.dialogs.question import Question
from ce_audio.client.equipment import Network
from ce_audio.client.game import Game
from ce_audio.narration import friends as words
from ce_audio.narration import refusals
from ce_audio.narration.club import ONE_AT_A_KEYBOARD
from ce_audio.narration.message import notice
from ce_audio.narration.phones import JOIN
from ce_audio.narration.saving import fault_text
from ce_audio.network.membership import Membership
from ce_audio.network.seating import new_table
from ce_audio.network.state import MembershipState, TableState
from ce_audio.options.friends import TURN_MINUTES, plain_name
from ce_audio.options.names import LONGEST_NAME
from ce_audio.options.settings import Settings
from ce_audio.options.setup import Setup, TableFlags
from ce_audio.storage.errors import StorageError
from ce_audio.storage.table_file import SavedTable

from .finding import answer_for_closed_tables, is_wanted, tables_named
from .friends import Friends
from .reaching import ask_name, reach
from .room import WaitingRoom
from .venue import equipment_at


def plan_for(flags: TableFlags, settings: Settings, guests: int, computers: int) -> Setup:
    """The table with every guest in a seat. Raises `BadInput`."""
    own = settings.names if settings.humans > 1 else settings.name
    table = settings.changed({"humans": settings.humans + guests, "opponents": computers, "names": own})
    return TableFlags({"opponents": computers}, flags.names, flags.deal).setup(table)


def host_from_here(
    game: Game,
    guests: int,
    computers: int,
    onlookers: int = 0,
    name: str = "",
    *,
    phone: bool = False,
    open: bool = False,
    turn_minutes: int = 0,
) -> None:
    """By the rules of the match in play."""

    def plan() -> Setup:
        return plan_for(TableFlags(), tables.next_settings(game), guests, computers)

    host(
        game,
        plan,
        tables.next_settings(game).humans,
        onlookers=onlookers,
        name=name,
        phone=phone,
        open=open,
        turn_minutes=turn_minutes,
    )


def host(
    game: Game,
    plan: Callable[[], Setup],
    own: int,
    *,
    onlookers: int = 0,
    hints: bool = True,
    name: str = "",
    phone: bool = False,
    open: bool = False,
    turn_minutes: int = 0,
    amend: Callable[[TableState], None] | None = None,
) -> None:
    """`own` people are at this keyboard. `plan` is asked for again once the host has given a name.

    If the host has a table of this `name` already, they go there instead, and it is amended.
    """

    def go_back() -> bool:
        found = [each for each in tables_named(game, name) if each.hosted]
        if found:
            go_to(game, found[0], amend)
        return bool(found)

    def begin() -> None:
        if not go_back():
            relay = _network(game).relay(game.settings)
            _with_a_name(game, partial(make, relay), needed=own == 1 and not game.launch.table.names)

    def make(relay: str) -> None:
        state, club = new_table(relay, plan(), own, onlookers=onlookers, hints=hints), game.equipment.club
        stem = name or (club.lobby.name if club else state.members[0].name)
        numbered = (f"{stem[: LONGEST_NAME - 4]} {number}" if number > 1 else stem for number in count(1))
        state.name = next(each for each in map(plain_name, numbered) if not tables_named(game, each))
        state.open, state.timed, state.turn_minutes = open, bool(turn_minutes), turn_minutes or TURN_MINUTES
        for invitation in state.invitations:
            invitation.local = phone
        enter(game, _network(game).tables().host(state))

    if go_back():
        return
    plan()
    server = "" if phone else game.settings.server
    if own > 1 and equipment_at(game, server).club:
        raise game.refused(ONE_AT_A_KEYBOARD)
    reach(game, server, begin)


def answer_invitation(game: Game, table: SavedTable) -> None:
    """At launch."""
    WaitingRoom(game, None).enter(silently=True)
    asked = partial(JOIN, host=table.host)
    game.open(Question(game, asked, partial(go_to, game, table), partial(tables.play_alone, game)))


def join(game: Game, code: str) -> None:
    def begin() -> None:
        _with_a_name(game, partial(sit, _network(game).relay(game.settings)), needed=True)

    def sit(relay: str) -> None:
        enter(game, _network(game).tables().join(code, MembershipState(relay, game.settings.name)))

    reach(game, game.settings.server, begin)


def go_to(game: Game, table: SavedTable, amend: Callable[[TableState], None] | None = None) -> None:
    """Raises `Refused` or `StorageError`."""

    def begin() -> None:
        if not _open(game, table, amend):
            raise game.refused(words.OPEN_ELSEWHERE)

    reach(game, table.server, partial(_with_a_name, game, begin, needed=table.invited), patient=not amend)


def come_back(game: Game, table: SavedTable) -> bool:
    """At launch. False if it cannot be opened, as when another window is at that table."""

    def begin() -> None:
        _open(game, table, None)

    if not is_wanted(game, table):
        return False
    if table.server:
        reach(game, table.server, begin, partial(tables.resume_or_deal, game), patient=True)
        return True
    try:
        return _open(game, table, None)
    except StorageError as error:
        game.talk.announce(notice(fault_text(error)))
        return False


def enter(game: Game, member: Membership) -> None:
    answer_for_closed_tables(game)
    game.preferences.changed_since_deal.clear()
    friends = game.friends = Friends(game, member)
    member.start(friends)
    if not friends.match:
        WaitingRoom(game, member, friends).enter()


def _open(game: Game, table: SavedTable, amend: Callable[[TableState], None] | None) -> bool:
    relay = game.settings.relay if "relay" in game.launch.flags else None
    if member := _network(game).tables().open(table.id, relay, amend):
        game.talk.say(game.words(words.GOING_TO if table.name else words.COMING_BACK, name=table.name))
        enter(game, member)
    return bool(member)


def _network(game: Game) -> Network:
    if not game.equipment.network:
        raise game.refused(refusals.NOT_HERE)
    return game.equipment.network


def _with_a_name(game: Game, then: Callable[[], None], *, needed: bool) -> None:
    if needed and not (game.settings.name or game.equipment.club):
        ask_name(game, lambda _: then())
    else:
        then()
