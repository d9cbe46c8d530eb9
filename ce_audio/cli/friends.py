"""`ce-audio host`, `join` and `relay`."""

import socket
from functools import partial

from ce_audio.client.friends import starting
from ce_audio.client.game import Game
from ce_audio.folders import relay_path
from ce_audio.narration import friends as words
from ce_audio.options.friends import RELAY_PORT, read_code
from ce_audio.options.settings import Settings
from ce_audio.options.setup import Setup, TableFlags

from .context import Context
from .play import run_game

EVERY_ADDRESS = "0.0.0.0"


def host(context: Context) -> int:
    flags = context.flags
    guests = flags.get("guests", 1)

    def plan(table: TableFlags, settings: Settings) -> Setup:
        return starting.plan_for(table, settings, guests, flags.get("opponents", 0))

    def begin(game: Game) -> None:
        starting.host(
            game,
            lambda: plan(game.launch.table, game.settings),
            game.settings.humans,
            onlookers=flags.get("onlookers", 0) or (0 if guests else 1),
            hints="no_hints" not in flags,
        )

    context.relay(context.settings)
    return run_game(context, begin, plan)


def join(context: Context) -> int:
    code = read_code(" ".join(context.flags["code"]))
    context.relay(context.settings)
    return run_game(context, partial(starting.join, code=code))


def relay(context: Context) -> int:
    from ce_audio.network.relay import serve

    address = context.flags.get("address", EVERY_ADDRESS)

    def announce(port: int) -> None:
        computer = socket.gethostname() if address == EVERY_ADDRESS else address
        where = f"[{computer}]:{port}" if ":" in computer else f"{computer}:{port}"
        print(words.RELAY_RUNNING(port=port), words.RELAY_HOW(address=where), sep="\n", flush=True)

    serve(address, context.flags.get("port", RELAY_PORT), relay_path(), announce)
    return 0
