"""Wires up the game: a match, the tutorial, or a replay to move through."""

from collections.abc import Callable, Sequence
from contextlib import closing

from ce_audio.client import tables
from ce_audio.client.client import Client
from ce_audio.client.game import Game, Launch
from ce_audio.console.console import Console, Input
from ce_audio.console.loop import Loop
from ce_audio.narration import replies
from ce_audio.options.deal_file import read_deal
from ce_audio.options.problems import BadInput, Problem
from ce_audio.options.settings import Settings
from ce_audio.options.setup import TableFlags
from ce_audio.table.lobby import Lobby

from .context import Context


def play(context: Context) -> int:
    def begin(game: Game) -> None:
        if context.first_run:
            game.talk.say(game.words(replies.FIRST_HELP))
        if context.terminal and "regional" in context.flags:
            game.talk.say(game.words(replies.OTHER_GAME[context.flags["regional"]]))
        tables.sit_down(game)

    return run_game(context, begin)


def run_game(
    context: Context,
    begin: Callable[[Game], None],
    first_table: Callable[[TableFlags, Settings], object] = TableFlags.setup,
) -> int:
    """`begin` opens the first screen. Gives the exit status."""
    launch, flags, loop = _launch(context), context.flags, Loop()
    first_table(
        launch.table, context.settings
    )  # An impossible one is refused before anything is said or saved.
    practice = "seed" in flags or "deal" in flags
    with closing(Lobby(context.database, loop, flags.get("seed"), practice=practice)) as lobby:
        console = Console(context.writer, loop, _findings, terminal=context.terminal)
        game = Game(launch, lobby, context.settings_file, console, loop)
        client = Client(game)
        try:
            client.start(begin)
            console.run(client, _terminal if context.terminal else _pipe)
        finally:
            if game.friends:
                game.friends.close()
    return 2 if game.failed else 0


def _launch(context: Context) -> Launch:
    flags, settings = context.flags, context.settings
    if flags.get("listen", "off") != "off" and not context.terminal:
        raise BadInput(Problem.LISTEN_NEEDS_TERMINAL)
    if flags.get("listen") == "open" and settings.output != "voice":
        raise BadInput(Problem.OPEN_NEEDS_VOICE)
    deal = read_deal(flags["deal"], settings.rules_in_force()) if "deal" in flags else None
    table = TableFlags(context.setting_flags, flags.get("seat-names", ()), deal)
    return Launch(
        context.saved,
        context.for_this_run,
        table,
        "new" in flags,
        context.terminal,
        context.first_run,
        context.faults,
        context.auto_language,
    )


def _terminal(console: Console) -> Input:
    from ce_audio.console.terminal import Terminal

    return Terminal(console)


def _pipe(console: Console) -> Input:
    from ce_audio.console.pipe import Pipe

    return Pipe(console)


def _findings(settings: Settings) -> Sequence[str]:
    from .doctor import findings

    return findings(settings)
