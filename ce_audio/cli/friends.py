"""`ce-audio host`, `join` and `relay`."""

import socket
import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from ce_audio.client.conversation import Refused
from ce_audio.client.friends import starting
from ce_audio.client.friends.finding import tables_named
from ce_audio.client.friends.reaching import reach
from ce_audio.client.game import Game
from ce_audio.folders import relay_path
from ce_audio.narration import friends as words
from ce_audio.network.roster import invite_up_to
from ce_audio.network.seating import count_seats
from ce_audio.network.state import TableState
from ce_audio.options.friends import RELAY_PORT, is_table_name, read_code, read_table_name
from ce_audio.options.settings import TABLE_SETTINGS, Settings
from ce_audio.options.setup import Setup, TableFlags
from ce_audio.storage.record import decode_setup, encode_setup

from .context import Context
from .play import run_game

EVERY_ADDRESS = "0.0.0.0"


def host(context: Context) -> int:
    flags = context.flags
    guests, name = flags.get("guests", 1), read_table_name(flags["table"]) if "table" in flags else ""

    def plan(table: TableFlags, settings: Settings) -> Setup:
        return starting.plan_for(table, settings, guests, flags.get("opponents", 0))

    def begin(game: Game) -> None:
        starting.host(
            game,
            lambda: plan(game.launch.table, game.settings),
            game.settings.humans,
            onlookers=flags.get("onlookers", 0) or (0 if guests else 1),
            hints="no_hints" not in flags,
            name=name,
            amend=partial(_amend, game, flags),
        )

    _check_relay(context)
    return run_game(context, lambda game: _or_fail(partial(begin, game)), plan)


def _amend(game: Game, flags: Mapping[str, Any], state: TableState) -> None:
    """A saved table keeps whatever the flags do not speak of. Raises `BadInput`."""
    given, plan = game.launch.table, decode_setup(state.plan)
    guests = sum(not (each.host or each.onlooker) for each in state.members)
    if given.deal or given.settings.keys() & (TABLE_SETTINGS.keys() - {"name"}):
        settings = game.settings.changed({"humans": len(state.members[0].names)})
        new = starting.plan_for(
            given, settings, max(guests, flags.get("guests", 0)), flags.get("opponents", len(plan.levels))
        )
        if "rules" not in flags:
            rules = Settings().changed(given.settings).rules_in_force(plan.rules)
            new = replace(new, rules=rules, title=plan.title if rules == plan.rules else "")
        if not flags.keys() & {"opponents", "level", "levels"}:
            new = replace(new, levels=plan.levels)
        count_seats(new, new.people)
        plan, state.plan = new, encode_setup(new)
    invite_up_to(state, plan, flags.get("guests", 0), flags.get("onlookers", 0))
    state.hints = state.hints and "no_hints" not in flags


def join(context: Context) -> int:
    given = " ".join(context.flags["code"])

    def begin(game: Game) -> None:
        run = partial(game.commands.named("join").run, game, given)
        # The club may know a table of this name that this device has not been to.
        unknown = game.settings.server and not tables_named(game, given)
        _or_fail(partial(reach, game, game.settings.server, run) if unknown else run)

    if not is_table_name(given):
        read_code(given)
    _check_relay(context)
    return run_game(context, begin)


def _check_relay(context: Context) -> None:
    if not context.settings.server:
        context.relay(context.settings)


def _or_fail(begin: Callable[[], None]) -> None:
    """A refusal at launch ends the program, as a bad flag does."""
    try:
        begin()
    except Refused as error:
        print(error, file=sys.stderr)
        raise SystemExit(2) from None


def relay(context: Context) -> int:
    from ce_audio.network.relay import serve

    address = context.flags.get("address", EVERY_ADDRESS)

    def announce(port: int) -> None:
        computer = socket.gethostname() if address == EVERY_ADDRESS else address
        where = f"[{computer}]:{port}" if ":" in computer else f"{computer}:{port}"
        print(
            words.RELAY_RUNNING(port=port, second=port + 1),
            words.RELAY_HOW(address=where),
            sep="\n",
            flush=True,
        )

    serve(address, context.flags.get("port", RELAY_PORT), relay_path(), announce)
    return 0
