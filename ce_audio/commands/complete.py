"""Tab completion."""

from collections.abc import Sequence

from ce_audio.engine import Suit
from ce_audio.options.cards import RANK_WORDS
from ce_audio.options.house_rules import GAMES
from ce_audio.options.rule_file import saved_rules
from ce_audio.options.settings import SETTINGS

from .declaration import Commands


def completions(text: str, commands: Commands, cards: Sequence[str]) -> list[str]:
    """Whole lines that begin with `text`. `cards` are the spellings of the cards worth offering."""
    typed = " ".join(text.lower().split()) + " " * text.endswith(" ")
    lines = [*cards, *(command.name for command in commands)]
    if " " in typed:
        lines += [f"play {card}" for card in cards]
        lines += [
            f"{word} {more}"
            for word, command in commands.by_word().items()
            for more in command.argument_words
        ]
        lines += [f"{rank} of {suit.name.lower()}" for rank in RANK_WORDS for suit in Suit]
        lines += [f"set {name}" for name in SETTINGS]
    if typed.count(" ") > 1:
        lines += [f"set {name} {word}" for name, kind in SETTINGS.items() for word in kind.words]
        lines += [f"set rules {name}" for name in (*GAMES, *saved_rules())]
    return [line for line in dict.fromkeys(lines) if line.startswith(typed)]
