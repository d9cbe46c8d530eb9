"""Runs the subcommand that was asked for. Each imports its own parts, so that launch stays quick."""

import json
from contextlib import closing
from dataclasses import asdict

from ce_audio.engine import MAX_SEATS, MIN_SEATS
from ce_audio.options.problems import BadInput, Problem
from ce_audio.options.settings import Settings
from ce_audio.options.setup import TableFlags
from ce_audio.options.values import one_of

from .context import Context


def run(name: str, context: Context) -> int:
    subcommands = {
        "": _play,
        "host": _host,
        "join": _join,
        "relay": _relay,
        "tutorial": _tutorial,
        "stats": _stats,
        "replay": _replay,
        "doctor": _doctor,
        "simulate": _simulate,
        "hear": _hear,
    }
    with closing(context.database):
        return subcommands[name](context)


def _play(context: Context) -> int:
    from .play import play

    return play(context)


def _host(context: Context) -> int:
    from .friends import host

    return host(context)


def _join(context: Context) -> int:
    from .friends import join

    return join(context)


def _relay(context: Context) -> int:
    from .friends import relay

    return relay(context)


def _tutorial(context: Context) -> int:
    from ce_audio.client.handlers.matches import tutorial

    from .play import run_game

    run_game(context, tutorial)
    return 0


def _stats(context: Context) -> int:
    from ce_audio.narration.statistics import report
    from ce_audio.storage.statistics import statistics

    figures = statistics(context.database)
    if "json" in context.flags:
        print(json.dumps(asdict(figures)))
    else:
        context.recite(report(context.wording, figures, detail="detail" in context.flags, in_game=False))
    return 0


def _replay(context: Context) -> int:
    from .replay import replay

    replay(context)
    return 0


def _doctor(context: Context) -> int:
    from .doctor import examine

    return examine(context)


def _simulate(context: Context) -> int:
    from ce_audio.bots.levels import BOTS

    from . import simulate

    flags = context.flags
    kinds = one_of(*BOTS)
    players = [str(kinds.read("--players", name)) for name in flags.get("players", "hard,plain").split(",")]
    if not MIN_SEATS <= len(players) <= MAX_SEATS:
        raise BadInput(Problem.SIMULATED_PLAYERS, least=MIN_SEATS, most=MAX_SEATS, players=len(players))
    # Not the saved rules, so that a command gives the same figures for everyone.
    table = {**context.setting_flags, "opponents": len(players) - 1}
    rules = TableFlags(table).setup(Settings().changed(table)).rules
    matches, seed = flags.get("matches", 1000), flags.get("seed", 1)
    simulate.run(players, matches, seed, rules, as_json="json" in flags, jobs=flags.get("jobs"))
    return 0


def _hear(context: Context) -> int:
    from . import hear

    return hear.run(context.flags["files"], context.settings.model_folder)
