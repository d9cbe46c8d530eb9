"""The questions of a first run."""

from collections.abc import Callable

from ce_audio.narration import replies
from ce_audio.narration.message import Message
from ce_audio.narration.phrase import sentences

from .dialogs.question import Question
from .game import Game
from .language import language_item

# JAWS can miss what is printed in Windows Terminal, so it is spoken to directly.
_OUTPUT_FOR = {"JAWS": "bridge"}


def welcome(game: Game, then: Callable[[], None]) -> None:
    reader = game.launch.screen_reader

    def choose(output: str) -> None:
        game.preferences.change({"output": output})
        # A yes given by mistake would otherwise leave silence, with the way back only printed.
        chosen = game.words(replies.VOICE_CHOSEN if output == "voice" else replies.READER_CHOSEN)
        game.talk.say(Message(chosen, aloud=not reader))
        if output == "voice":
            then()
        else:
            game.open(Question(game, lambda: game.words(replies.BRAILLE_QUESTION), use_braille, then))

    def use_braille() -> None:
        game.preferences.change({"braille-display": True})
        game.talk.say(game.words(replies.BRAILLE_CHOSEN))
        then()

    def question() -> str:
        asked = game.words(replies.READER_FOUND if reader else replies.READER_QUESTION, reader=reader)
        return sentences(asked, replies.LANGUAGE_OFFER())

    output = _OUTPUT_FOR.get(reader or "", "reader")
    if reader:
        # The reader has the question already, and two voices at once would drown it.
        game.preferences.settings = game.settings.changed({"output": output})
    game.open(
        Question(
            game, question, lambda: choose(output), lambda: choose("voice"), lambda: [language_item(game)]
        )
    )
