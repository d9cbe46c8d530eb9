"""Every menu by its name: the main one, and the small ones beneath it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ce_audio.client import tables
from ce_audio.client.conversation import Refused
from ce_audio.client.dialogs.menu import Menu
from ce_audio.client.game import Game
from ce_audio.client.language import language_item
from ce_audio.client.match.screen import MatchScreen, match_in
from ce_audio.client.match.visit import Visit
from ce_audio.client.state import Item, command_item
from ce_audio.narration import club, commands, friends, menus, progress, statistics
from ce_audio.narration import help as manual
from ce_audio.narration.phrase import Text

from . import settings
from .friends import friends_menu, table_menu
from .history import past_matches
from .new_match import new_match_menu
from .phones import phones_items
from .rules import rules_menu

_QUESTIONS = {
    "hand": menus.HAND,
    "top": menus.TOP,
    "counts": menus.COUNTS,
    "scores": menus.SCORES,
    "points": menus.POINTS,
    "gone": menus.GONE,
    "repeat": menus.REPEAT,
    "hint": menus.HINT,
    "why": menus.WHY,
    "review": menus.REVIEW,
    "review match": menus.REVIEW_MATCH,
    "rules": menus.RULES_IN_FORCE,
}


def open_menu(game: Game, name: str) -> None:
    front = game.tables[-1]
    if name == "main" and not isinstance(front, MatchScreen):
        name = "friends"
    elif name == "new-match" and (game.friends or not isinstance(front, MatchScreen)):
        name = "host"
    if name not in _MENUS or (isinstance(front, Visit) and name not in _DURING_A_VISIT):
        raise Refused(commands.TAKES_MENU())
    game.open(_MENUS[name](game))


def _listed(id: str, title: Text, items: Callable[[Game], list[Item]]) -> Callable[[Game], Menu]:
    return lambda game: Menu(game, id, title, partial(items, game))


def _main(game: Game) -> list[Item]:
    help_ = command_item(menus.HELP(), "menu help")
    if isinstance(match := match_in(game), Visit):
        return [*_questions(game), help_, *match.last_choices()]
    return [
        command_item(club.LOBBY(), "lobby"),
        Item("rematch", menus.REMATCH(), lambda: tables.leave_for(game, tables.same_table(game))),
        command_item(menus.NEW_MATCH(), "menu new-match"),
        settings.own_setting(game, "pace"),
        command_item(menus.THIS_MATCH(), "menu this-match"),
        *(
            [command_item(friends.FRIENDS(), "menu friends")]
            if game.equipment.network or game.friends
            else []
        ),
        command_item(progress.LADDER_ITEM(), "ladder"),
        command_item(progress.DAILY_ITEM(), "daily"),
        command_item(menus.TUTORIAL(), "tutorial"),
        command_item(menus.PAST_MATCHES(), "menu past-matches"),
        command_item(statistics.TITLE(), "menu statistics"),
        command_item(menus.SETTINGS(), "menu settings"),
        help_,
        language_item(game),
        command_item(menus.DOCTOR(), "doctor"),
        command_item(menus.BROWSER(), "web"),
        *phones_items(game),
        command_item(menus.QUIT(), "quit"),
    ]


def _questions(game: Game) -> list[Item]:
    return [replace(command_item(label(), name), closes=True) for name, label in _QUESTIONS.items()]


def _statistics(game: Game) -> list[Item]:
    return [
        command_item(menus.READ_STATISTICS(), "stats"),
        command_item(menus.STATISTICS_DETAIL(), "stats detail"),
        command_item(progress.RATING_ITEM(), "rating"),
        command_item(menus.CLEAR_STATISTICS(), "reset"),
    ]


def _help(game: Game) -> list[Item]:
    return [
        *(command_item(topic.title(), f"help {name}") for name, topic in manual.TOPICS.items()),
        command_item(menus.RULES_IN_FORCE(), "rules"),
        command_item(menus.CUES(), "sounds"),
        command_item(menus.SWIFT_LESSON(), "sounds lesson"),
    ]


_DURING_A_VISIT = {
    "main": _listed("main", menus.MAIN, _main),
    "help": _listed("help", menus.HELP, _help),
    "settings": _listed("settings", menus.SETTINGS, settings.groups),
    "sound": _listed("sound", menus.SOUND_SETTINGS, settings.sound_items),
    "wording": _listed("wording", menus.PLAY_SETTINGS, settings.play_items),
}
_MENUS = _DURING_A_VISIT | {
    "this-match": _listed("this-match", menus.THIS_MATCH, _questions),
    "statistics": _listed("statistics", statistics.TITLE, _statistics),
    "new-match": new_match_menu,
    "rules": rules_menu,
    "past-matches": past_matches,
    "friends": friends_menu,
    "host": table_menu,
}
