"""Wires up the game: a client with all that this computer has, and a presenter for its terminal or pipe."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from threading import Event

from ce_audio.audio.readers import running_reader
from ce_audio.client.client import Client
from ce_audio.client.equipment import Equipment, Launch
from ce_audio.client.game import Game
from ce_audio.client.opening import sit_down
from ce_audio.console.console import Console, Input
from ce_audio.console.loop import Loop
from ce_audio.folders import rules_folder
from ce_audio.narration import replies
from ce_audio.options.problems import BadInput, Problem
from ce_audio.options.settings import SETTINGS, Settings
from ce_audio.options.setup import TableFlags
from ce_audio.presenters.presenter import Presenter
from ce_audio.table.saved_matches import SavedMatches

from .context import Context
from .network import with_network
from .phones import ConsolePhones


def play(context: Context) -> int:
    def begin(game: Game) -> None:
        if context.first_run:
            game.talk.say(game.words(replies.FIRST_HELP))
        if server := context.flags.get("server"):
            from ce_audio.client.friends.lobby import arrive_by_link

            arrive_by_link(game, server)
        else:
            sit_down(game)

    return run_game(context, begin)


def tutorial(context: Context) -> int:
    return run_game(context, lambda game: game.do("tutorial"))


def daily(context: Context) -> int:
    return run_game(context, lambda game: game.do(f"daily {context.flags.get('date', '')}"))


def run_game(
    context: Context,
    begin: Callable[[Game], None],
    first_table: Callable[[TableFlags, Settings], object] = TableFlags.setup,
) -> int:
    """`begin` opens the first screen. Gives the exit status."""
    launch, flags, loop = _launch(context), context.flags, Loop()
    # An impossible one is refused before anything is said or saved.
    first_table(launch.table, context.settings)
    console = Console(context.writer, loop, terminal=context.terminal)
    matches = SavedMatches(
        context.database, loop, flags.get("seed"), practice="seed" in flags or "deal" in flags
    )
    to_browser, phones = Event(), ConsolePhones(loop)
    equipment = Equipment(
        loop,
        matches,
        context.settings_file.save,
        SETTINGS,
        rules_folder(),
        sound=console,
        listen=(lambda: console.listen()) if context.terminal else None,
        doctor=_findings,
        browser=to_browser.set if context.terminal else None,
    )
    with closing(phones), closing(Client(launch, with_network(context, equipment, phones))) as client:
        client.start(begin)
        presenter, open_input = (_terminal if context.terminal else partial(_pipe, json=context.json))(
            client, console
        )
        console.run(presenter, open_input)
    if to_browser.is_set():
        from .web import take_over

        return take_over(context)
    return 2 if presenter.failed else 0


def _launch(context: Context) -> Launch:
    flags, settings = context.flags, context.settings
    if flags.get("listen", "off") != "off" and not context.terminal:
        raise BadInput(Problem.LISTEN_NEEDS_TERMINAL)
    if flags.get("listen") == "open" and settings.output != "voice":
        raise BadInput(Problem.OPEN_NEEDS_VOICE)
    return Launch(
        context.saved,
        context.for_this_run,
        context.table_flags(),
        "new" in flags,
        context.first_run,
        running_reader() if context.first_run else None,
        context.faults,
        context.auto_language,
    )


def _terminal(client: Client, console: Console) -> tuple[Presenter, Callable[[], Input]]:
    from ce_audio.presenters.keys import KeyPresenter

    def open_input() -> Input:
        from ce_audio.console.terminal import Terminal

        return Terminal(console, presenter)

    presenter = KeyPresenter(client)
    return presenter, open_input


def _pipe(client: Client, console: Console, *, json: bool) -> tuple[Presenter, Callable[[], Input]]:
    from ce_audio.console.pipe import Pipe
    from ce_audio.presenters.data import JsonPresenter
    from ce_audio.presenters.lines import LinePresenter

    presenter = (JsonPresenter if json else LinePresenter)(client)
    return presenter, partial(Pipe, console, presenter)


def _findings(settings: Settings) -> Sequence[str]:
    from .doctor import findings

    return findings(settings)
