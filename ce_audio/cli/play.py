"""Wires up a match or the tutorial."""

import sys
from dataclasses import replace

from ce_audio.console.piped import play_piped
from ce_audio.console.terminal import play_on_terminal
from ce_audio.game.conversation import Conversation
from ce_audio.game.dealer import Dealer
from ce_audio.game.keeper import Keeper
from ce_audio.game.opening import Launch
from ce_audio.game.preferences import Preferences
from ce_audio.game.sitting import Sitting
from ce_audio.narration import replies
from ce_audio.options.deal_file import read_deal
from ce_audio.options.table import TableFlags
from ce_audio.options.values import BadInput

from .context import Context

TUTORIAL_SEED = 8


def play(context: Context, *, tutorial: bool) -> None:
    launch = _launch(context)
    talk = Conversation()
    preferences = Preferences(context.settings, context.settings_file, talk)
    keeper = Keeper(context.database)
    try:
        if tutorial:
            from ce_audio.game.tutorial import Tutorial, TutorialDealer

            lessons = Tutorial(TutorialDealer(talk, preferences, keeper, TUTORIAL_SEED), launch)
            _sit(context, lessons)
            if not lessons.play_on:
                return
            talk.forget()
            launch = replace(launch, first_run=False, faults=())
        _sit(context, Sitting(Dealer(talk, preferences, keeper, context.flags.get("seed")), launch))
    finally:
        keeper.close()


def _launch(context: Context) -> Launch:
    flags = context.flags
    if flags.get("listen", "off") != "off" and not context.terminal:
        raise BadInput("--listen needs a terminal, and cannot be used with piped input or output.")
    if flags.get("listen") == "open" and context.settings.output != "voice":
        raise BadInput(replies.OPEN_NEEDS_VOICE.normal)
    deal = read_deal(flags["deal"]) if "deal" in flags else None
    table = TableFlags(context.setting_flags, flags.get("humans"), flags.get("names", ()), deal)
    table.table(context.settings)  # An impossible table is refused before anything is said or saved.
    practice = "seed" in flags or "deal" in flags
    return Launch(table, "new" in flags, practice, context.terminal, context.first_run, tuple(context.faults))


def _sit(context: Context, sitting: Sitting) -> None:
    if context.terminal:
        play_on_terminal(sitting, context.writer)
    else:
        play_piped(sitting, sys.stdin, context.writer)
