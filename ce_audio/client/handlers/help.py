"""Help: for where the player is, or on a topic, a command or a setting."""

from contextlib import suppress
from typing import NamedTuple

from ce_audio.client.dialogs.menu import present
from ce_audio.client.game import Game
from ce_audio.client.tables import same_table
from ce_audio.commands.declaration import Argument, Command
from ce_audio.commands.lexicon import lexicon
from ce_audio.narration import commands as about
from ce_audio.narration import help as manual
from ce_audio.narration import menus, rules, settings, typed
from ce_audio.narration.replies import character_name
from ce_audio.options.problems import BadInput
from ce_audio.options.settings import SETTINGS

from . import COMMANDS, command


class Subject(NamedTuple):
    """A word can be several of these at once, as `draw` is a command and a house rule."""

    topic: str | None = None
    command: Command | None = None
    setting: str | None = None


def _subject(text: str) -> Subject:
    words, known = typed.spelled(text) or text.strip(), lexicon(COMMANDS)
    topics = {word: name for name in manual.TOPICS for word in typed.argument(name)}
    if words in topics:
        return Subject(topic=topics[words])
    setting = None
    with suppress(BadInput):
        setting = settings.setting_heard_as(
            words.removeprefix("set ").removeprefix(f"{typed.spelled(known.set_word)} ")
        )
    named = known.words.get(words) or known.letters.get(words)
    if not (named or setting):
        raise ValueError(text)
    return Subject(command=named, setting=setting)


_SUBJECT = Argument(_subject, lambda: about.TAKES_TOPIC(topics=manual.topic_words()), tuple(manual.TOPICS))


@command("help", about.HELP, letter="?", argument=_SUBJECT)
def give_help(game: Game, subject: Subject | None = None) -> None:
    if subject is None:
        game.tables[-1].help()
    elif subject.topic:
        present(game, manual.TOPICS[subject.topic].title(), _topic(game, subject.topic), least=4)
    elif subject.setting == "rules":
        lines = [*rules.in_force(game.wording, same_table(game)), *settings.help_for("rules")]
        present(game, menus.RULES_IN_FORCE(), lines)
    else:
        lines = [describe(subject.command)] if subject.command else []
        game.talk.answer(
            *lines, *(settings.help_for(subject.setting) if subject.setting else ()), public=True
        )


def _topic(game: Game, name: str) -> list[str]:
    lines = [line() for line in manual.TOPICS[name].lines]
    if name == "commands":
        allowed = (each for each in COMMANDS if each.name not in game.barred)
        lines += map(describe, sorted(allowed, key=lambda each: typed.spelled(each.own_name)))
    elif name == "tips":
        lines += manual.tips(same_table(game).rules)
    elif name == "settings":
        lines += [
            line
            for setting in SETTINGS
            if setting in game.equipment.settings
            for line in settings.help_for(setting)
        ]
    return lines


def describe(command: Command) -> str:
    name, letter = command.own_name, command.own_letter
    key = character_name(letter)
    word = about.WITH_KEY(word=name, key=key.upper() if key == letter else key)
    return command.about(command=word if letter else name)
