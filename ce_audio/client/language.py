"""Choosing the language, which can be done from any screen."""

from functools import partial

from ce_audio.narration import menus, replies
from ce_audio.narration import settings as words
from ce_audio.narration.message import Message
from ce_audio.narration.phrase import sentences
from ce_audio.options.languages import LANGUAGES

from .dialogs.menu import Menu
from .game import Game
from .state import Item


def language_item(game: Game) -> Item:
    return Item("language", menus.LANGUAGE(), "language", LANGUAGES[game.settings.language].own_name)


def list_languages(game: Game) -> None:
    if _is_listing(game):
        game.screen.retell()
        return
    items = [
        Item(code, names.own_name, partial(change_language, game, code), trial={"language": code})
        for code, names in LANGUAGES.items()
    ]
    game.open(
        Menu(game, "language", menus.LANGUAGE, lambda: items, list(LANGUAGES).index(game.settings.language))
    )


def change_language(game: Game, code: str) -> None:
    if _is_listing(game):
        game.dialogs.pop()
    before = game.settings.language
    way_back = Message(replies.LANGUAGE_KEY(), language=before, without_keys=replies.LANGUAGE_WORD())
    game.preferences.change({"language": code})
    after = game.settings.language
    if after != before:
        # First, and in the words that the player has understood so far.
        game.talk.say(way_back)
    listening = replies.SPEAK_ENGLISH() if game.settings.listen != "off" and after != "en" else ""
    game.talk.answer(sentences(words.state(game.wording, "language", after), listening), public=True)
    game.screen.retell()


def _is_listing(game: Game) -> bool:
    return game.screen.id == "language"
