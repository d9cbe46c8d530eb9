"""The main menu, and the small ones beneath it."""

from functools import partial

from ce_audio.client import tables
from ce_audio.client.game import Game
from ce_audio.client.handlers.help import Subject
from ce_audio.client.handlers.language import language_item
from ce_audio.client.handlers.matches import leave_for
from ce_audio.client.screens.menu import Menu
from ce_audio.client.screens.screen import Item
from ce_audio.client.screens.visit import Visit
from ce_audio.narration import help as manual
from ce_audio.narration import menus, statistics
from ce_audio.narration.friends import FRIENDS
from ce_audio.narration.phrase import Text

from .friends import friends_menu
from .history import past_matches
from .new_match import new_match_menu
from .settings import settings_menu


def main_menu(game: Game) -> None:
    game.open(
        Menu(game, menus.MAIN, partial(_visit_items if isinstance(game.match, Visit) else _items, game))
    )


def _items(game: Game) -> list[Item]:
    run = game.match.item
    return [
        Item(menus.REMATCH(), lambda: leave_for(game, tables.same_table(game))),
        Item(menus.NEW_MATCH(), partial(new_match_menu, game)),
        Item(menus.THIS_MATCH(), partial(_this_match, game)),
        Item(FRIENDS(), partial(friends_menu, game)),
        run(menus.TUTORIAL, "tutorial"),
        Item(menus.PAST_MATCHES(), partial(past_matches, game)),
        Item(statistics.TITLE(), partial(_statistics, game)),
        Item(menus.SETTINGS(), partial(settings_menu, game)),
        Item(menus.HELP(), partial(_help, game)),
        language_item(game),
        run(menus.DOCTOR, "doctor"),
        run(menus.QUIT, "quit"),
    ]


def _visit_items(game: Game) -> list[Item]:
    """A lesson or a replay has the questions, and the way out."""
    return [*_questions(game), Item(menus.HELP(), partial(_help, game)), *game.match.last_choices()]


def _questions(game: Game) -> list[Item]:
    def asking(label: Text, name: str) -> Item:
        def ask() -> None:
            # The answer is about the match, so the keys go back to it.
            game.close_all()
            if choose := game.match.item(label, name).choose:
                choose()

        return Item(label(), ask)

    return [
        asking(menus.HAND, "hand"),
        asking(menus.TOP, "top"),
        asking(menus.COUNTS, "counts"),
        asking(menus.SCORES, "scores"),
        asking(menus.POINTS, "points"),
        asking(menus.GONE, "gone"),
        asking(menus.REPEAT, "repeat"),
        asking(menus.HINT, "hint"),
        asking(menus.WHY, "why"),
        asking(menus.REVIEW, "review"),
        asking(menus.RULES_IN_FORCE, "rules"),
    ]


def _this_match(game: Game) -> None:
    game.open(Menu(game, menus.THIS_MATCH, partial(_questions, game)))


def _statistics(game: Game) -> None:
    def items() -> list[Item]:
        run = game.match.item
        return [
            run(menus.READ_STATISTICS, "stats"),
            run(menus.STATISTICS_DETAIL, "stats", True),
            run(menus.CLEAR_STATISTICS, "reset"),
        ]

    game.open(Menu(game, statistics.TITLE, items))


def _help(game: Game) -> None:
    def items() -> list[Item]:
        run = game.match.item
        topics = [run(topic.title, "help", Subject(topic=name)) for name, topic in manual.TOPICS.items()]
        return [*topics, run(menus.RULES_IN_FORCE, "rules"), run(menus.CUES, "sounds")]

    game.open(Menu(game, menus.HELP, items))
