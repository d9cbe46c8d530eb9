"""Commands for going to a table with friends, and leaving it. Only these import the network."""

from functools import partial

from ce_audio.client import tables
from ce_audio.client.dialogs.menu import Menu
from ce_audio.client.dialogs.question import Question, TextEntry
from ce_audio.client.friends.finding import (
    own_tables,
    require_friends,
    require_no_friends,
    table_item,
    tables_named,
)
from ce_audio.client.game import Game
from ce_audio.commands.declaration import Argument
from ce_audio.engine import MAX_SEATS
from ce_audio.narration import friends as words
from ce_audio.narration.nouns import one_of
from ce_audio.options.friends import is_table_name, read_code, read_table_name

from . import command


def _guests_or_name(text: str) -> int | str:
    return read_table_name(text) if is_table_name(text) else range(1, MAX_SEATS).index(int(text)) + 1


@command(
    "host",
    words.ABOUT_HOST,
    argument=Argument(_guests_or_name, words.TAKES_GUESTS),
    spoken=("host a table",),
    needs="network",
    real=True,
)
def host(game: Game, wanted: int | str = 1, computers: int = 0, onlookers: int = 0) -> None:
    from ce_audio.client.friends import starting

    require_no_friends(game)
    if isinstance(wanted, int):
        starting.host_from_here(game, wanted, computers, onlookers)
    elif found := [each for each in tables_named(game, wanted) if each.hosted]:
        starting.go_to(game, found[0])
    else:
        starting.host_from_here(game, 1, computers, onlookers, wanted)


@command(
    "join",
    words.ABOUT_JOIN,
    argument=Argument(str.strip, words.TAKES_CODE),
    spoken=("join a table",),
    needs="network",
    real=True,
)
def join(game: Game, given: str = "") -> None:
    require_no_friends(game)
    if not given:
        game.open(TextEntry(game, "code", words.ENTER_CODE(), partial(join, game)))
        return
    found, names = tables_named(game, given), [each.name for each in own_tables(game) if each.name]
    if names and not found and not any(map(str.isdecimal, given)):
        raise game.refused(words.NO_SUCH_TABLE, names=one_of(names))
    code = "" if found else read_code(given)

    from ce_audio.client.friends import room, starting

    if code:
        starting.join(game, code)
    elif found[1:]:
        if not game.tables:
            room.WaitingRoom(game, None).enter(silently=True)
        game.open(Menu(game, "tables", words.TABLES, lambda: list(map(table_item, found))))
    else:
        starting.go_to(game, found[0])


@command("tables", words.ABOUT_TABLES, spoken=("my tables",), needs="network", real=True)
def list_tables(game: Game) -> None:
    if game.equipment.club:
        game.do("lobby")
        return
    require_no_friends(game)
    if not own_tables(game):
        raise game.refused(words.NO_FRIENDS)
    game.open(Menu(game, "tables", words.TABLES, lambda: list(map(table_item, own_tables(game)))))


@command(
    "rename table",
    words.ABOUT_RENAME,
    argument=Argument(read_table_name, words.TAKES_TABLE_NAME),
    real=True,
    typed_only=True,
)
def rename_table(game: Game, name: str = "") -> None:
    friends = require_friends(game)
    friends.table(as_host=True)
    if name:
        friends.order("rename table", name)
    else:
        game.open(
            TextEntry(
                game, "table-name", words.TABLE_NAME(), lambda text: rename_table(game, read_table_name(text))
            )
        )


@command("alone", words.ABOUT_ALONE, aliases=("play alone",), spoken=("play alone",), real=True)
def alone(game: Game) -> None:
    if game.tables[-1].id in ("no-table", "club"):
        tables.play_alone(game)
    else:
        require_friends(game).step_out()
    if game.equipment.club:
        from ce_audio.client.friends.lobby import note_alone

        note_alone(game)


@command("leave", words.ABOUT_LEAVE, spoken=("leave the table",), real=True, confirm_heard=True)
def leave(game: Game) -> None:
    if game.tables[-1].id == "no-table":
        tables.play_alone(game)
        return
    friends = require_friends(game)
    roster = friends.member.roster
    # A table that nobody has come to is no loss.
    if friends.member.joining or (roster and not roster.people[1:] and not friends.match):
        friends.leave()
    else:
        question = words.CONFIRM_CLOSE if friends.leaving_closes else words.CONFIRM_LEAVE
        game.open(Question(game, partial(game.words, question), friends.leave))


@command("close table", words.ABOUT_CLOSE, spoken=("close the table",), real=True, confirm_heard=True)
def close_table(game: Game) -> None:
    friends = require_friends(game)
    friends.table(as_host=True)
    game.open(Question(game, partial(game.words, words.CONFIRM_CLOSE), friends.close_table))
