"""Which match is played: the unfinished one, a rematch, or one by the table settings."""

from collections.abc import Callable
from dataclasses import replace

from ce_audio.narration import hand, replies, results, rules
from ce_audio.narration.message import About, Message
from ce_audio.options.house_rules import preset_name
from ce_audio.options.levels import LADDER
from ce_audio.options.problems import BadInput
from ce_audio.options.rule_file import locate_rules, rules_named
from ce_audio.options.settings import RULE_SETTINGS, Settings, with_dropped
from ce_audio.options.setup import Setup, TableFlags, settings_for
from ce_audio.options.values import Value
from ce_audio.table.interface import Table
from ce_audio.table.saved_matches import NotResumed, Resumed

from .dialogs.question import Question
from .game import Game
from .log import Log
from .match.screen import MatchScreen
from .match.viewpoint import Viewpoint
from .state import Asks

NewScreen = Callable[[Game, Viewpoint], MatchScreen]
_WHY_NEW = {
    NotResumed.OTHER_TABLE_WANTED: replies.DISPLACED,
    NotResumed.OPEN_ELSEWHERE: replies.OPEN_ELSEWHERE,
}


def resume_or_deal(game: Game) -> None:
    """At launch."""
    launch = game.launch
    found = game.saved_matches.resume_latest(lambda setup: not launch.new and launch.table.agree_with(setup))
    if isinstance(found, Resumed):
        take_up(game, found.table, found.next_move)
        return
    if found in _WHY_NEW and not launch.new:
        game.talk.say(game.words(_WHY_NEW[found]))
    deal(game, launch.table.setup(game.settings))


def play_alone(game: Game) -> None:
    """After a table with friends: the match that was in play before it, or a new one."""
    game.dialogs.clear()
    game.tables = [table for table in game.tables if isinstance(table, MatchScreen)]
    if game.tables:
        game.screen.retell()
    elif isinstance(found := game.saved_matches.resume_latest(lambda _: True), Resumed):
        take_up(game, found.table, found.next_move)
    else:
        deal(game, TableFlags().setup(game.preferences.saved))


def leave_for(game: Game, setup: Setup) -> None:
    """Deal at this table, after asking if that leaves a match unfinished."""
    decides = not game.friends or game.friends.is_host
    if decides and isinstance(match := game.tables[-1], MatchScreen) and match.asks is not Asks.REMATCH:
        game.open(Question(game, lambda: game.words(replies.CONFIRM_NEW), lambda: deal(game, setup)))
    else:
        deal(game, setup)


def deal(game: Game, setup: Setup, *, introduced: bool = False) -> None:
    if game.friends:
        game.friends.deal(setup)
    else:
        begin(game, game.saved_matches.deal(setup, game.preferences.saved_table))
        for seat, level in enumerate(setup.levels, setup.people):
            if level in LADDER and not introduced and level not in setup.levels[: seat - setup.people]:
                from ce_audio.narration.progress import introduction

                game.talk.say(introduction(level))


def begin(game: Game, table: Table, screen: NewScreen = MatchScreen, *, name_rules: bool = True) -> None:
    """At a table that has just been dealt."""
    setup = table.setup
    game.preferences.changed_since_deal.clear()
    _sit_at(game, table, screen, keep_log=setup.people == 1)
    if name_rules:
        game.talk.say(Message(rules.NAME(rules=rules.rules_name(setup))))
    # Whoever has put rules together, flag by flag, knows them.
    named = setup.title or preset_name(setup.rules) not in ("classic", "custom")
    if name_rules and named and not game.saved_matches.has_played(setup.rules):
        game.talk.say(*(Message(line, event=About.RULES) for line in rules.introduction(game.wording, setup)))


def take_up(game: Game, table: Table, next_move: int, screen: NewScreen = MatchScreen) -> None:
    """The moves before `next_move` were heard in an earlier run."""
    match = _sit_at(game, table, screen, keep_log=False)
    match.skip_to(next_move)
    viewpoint, wording = match.viewpoint, match.wording
    view = viewpoint.view
    game.talk.say(game.words(replies.RESUMING, number=view.round, rules=rules.rules_name(viewpoint.setup)))
    if not viewpoint.in_play:
        game.talk.say(*(message.text for message in game.talk.log.result()))
    elif any(view.scores):
        game.talk.say(results.score_line(wording, view))
    if viewpoint.in_play and viewpoint.you is not None:
        game.talk.say(hand.whole(wording, view))
    if wild := viewpoint.intent.wild:
        game.talk.say(wording.about(view.seat, replies.WILD_CHOSEN, card=wording.card(wild, True)))


def same_table(game: Game) -> Setup:
    if game.friends and game.friends.plan:
        return game.friends.plan
    if game.tables and isinstance(match := game.tables[0], MatchScreen):
        return replace(match.viewpoint.setup, deal=None)
    return TableFlags().setup(game.settings)


def next_table(game: Game) -> Setup:
    changed = game.friends or _changed_since_deal(game)
    return TableFlags().setup(next_settings(game)) if changed else same_table(game)


def next_settings(game: Game) -> Settings:
    """The table settings that would lay the present table again, with any changed since it was dealt."""
    setup = same_table(game)
    present = settings_for(setup) | _rule_file_in_use(setup)
    if game.friends:
        # Its players are not for the settings to remember.
        present = {name: value for name, value in present.items() if name in RULE_SETTINGS}
    return game.settings.changed(present | _changed_since_deal(game))


def _changed_since_deal(game: Game) -> dict[str, Value]:
    saved, then = game.preferences.saved_table, game.saved_matches.settings_at_deal
    asked = game.preferences.changed_since_deal
    changed = {
        name: value for name, value in saved.items() if name in asked or then.get(name, value) != value
    }
    if "rules" not in asked and changed.get("rules") == Settings().rules and _is_lost(then["rules"]):
        # Nobody chose the default: it stands in for a rule file that can no longer be read.
        del changed["rules"]
    return {name: saved[name] for name in with_dropped(changed)}


def _is_lost(rules: Value) -> bool:
    try:
        rules_named(str(rules))
    except BadInput:
        return True
    return False


def _rule_file_in_use(setup: Setup) -> dict[str, Value]:
    """Its name in place of the rules spelled out, unless the file has changed or gone."""
    try:
        name = locate_rules(setup.title) if setup.title else ""
        return with_dropped({"rules": name}) if name and rules_named(name) == setup.rules else {}
    except BadInput:
        return {}


def _sit_at(game: Game, table: Table, screen: NewScreen, *, keep_log: bool) -> MatchScreen:
    game.dialogs.clear()
    # The seats may belong to other people now.
    if not keep_log:
        game.talk.log = Log()
    match = screen(game, Viewpoint(table, table.setup.here))
    game.tables = [match]
    game.tell_saving_news()
    return match
