"""Choosing the language, which can be done from any screen."""

from functools import partial

from ce_audio.client.game import Game
from ce_audio.client.screens.menu import Menu
from ce_audio.client.screens.screen import Item
from ce_audio.commands.declaration import Argument
from ce_audio.narration import commands as about
from ce_audio.narration import menus, replies
from ce_audio.narration import settings as words
from ce_audio.narration.message import Message
from ce_audio.narration.phrase import sentences
from ce_audio.options.languages import LANGUAGES

from . import command


class _LanguageList(Menu):
    pass


def _code(text: str) -> str:
    return str(words.read_value("language", text))


@command(
    "language",
    about.LANGUAGE,
    aliases=("languages",),
    argument=Argument(_code, about.TAKES_LANGUAGE),
    changes=True,
    typed_only=True,
)
def language(game: Game, code: str = "") -> None:
    if code:
        _change(game, code)
    elif isinstance(game.screen, _LanguageList):
        game.screen.retell()
    else:
        items = [
            Item(names.own_name, partial(_change, game, each), trial={"language": each})
            for each, names in LANGUAGES.items()
        ]
        focus = list(LANGUAGES).index(game.preferences.chosen.language)
        game.open(_LanguageList(game, menus.LANGUAGE, lambda: items, focus))


def language_item(game: Game) -> Item:
    return Item(menus.LANGUAGE(), partial(language, game), LANGUAGES[game.settings.language].own_name)


def _change(game: Game, code: str) -> None:
    if isinstance(game.screen, _LanguageList):
        game.close()
    before = game.settings.language
    way_back = Message(replies.LANGUAGE_KEY() if game.terminal else replies.LANGUAGE_WORD(), language=before)
    game.preferences.change({"language": code})
    after = game.settings.language
    if after != before:
        # First, and in the words that the player has understood so far.
        game.talk.say(way_back)
    listening = replies.SPEAK_ENGLISH() if game.settings.listen != "off" and after != "en" else ""
    game.talk.answer(sentences(words.state(game.wording, "language", after), listening), public=True)
    game.screen.retell()
