"""Tab completion."""

from collections.abc import Sequence

from ce_audio.engine import DECK
from ce_audio.narration import nouns, typed
from ce_audio.narration.phrase import language
from ce_audio.narration.settings import heard_word, label
from ce_audio.narration.typed import spelled
from ce_audio.options.house_rules import GAMES
from ce_audio.options.rule_file import saved_rules
from ce_audio.options.settings import SETTINGS
from ce_audio.options.values import plain

from .declaration import Commands
from .lexicon import lexicon


def completions(text: str, commands: Commands, cards: Sequence[str]) -> list[str]:
    """Whole lines that begin with `text`. `cards` are the spellings of the cards worth offering."""
    begun = " ".join(plain(text).split()) + " " * text.endswith(" ")
    lines = [*cards, *(command.own_name for command in commands)]
    setting = commands.named("set").spellings
    names = {name: name if language() == "en" else label(name) for name in SETTINGS}
    if " " in begun:
        lines += [f"{word} {card}" for word in commands.named("play").spellings for card in cards]
        lines += [
            f"{word} {typed.argument(more)[0]}"
            for word, command in lexicon(commands).words.items()
            for more in command.argument_words
        ]
        lines += [
            nouns.CARD(rank=typed.listed(typed.RANKS[card.rank])[0], suit=nouns.suit_name(card.suit))
            for card in DECK
        ]
        lines += [f"{word} {name}" for word in setting for name in names.values()]
    if begun.count(" ") > 1:
        values = [(name, value) for name, kind in SETTINGS.items() for value in kind.words]
        values += [("rules", name) for name in (*GAMES, *saved_rules())]
        lines += [f"{word} {names[name]} {heard_word(value)}" for word in setting for name, value in values]
    found = [line for line in dict.fromkeys(lines) if plain(line).startswith(begun)]
    english = [command.name for command in commands if spelled(command.name).startswith(begun)]
    return found or english
