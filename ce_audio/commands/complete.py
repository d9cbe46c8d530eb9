"""Tab completion."""

from collections.abc import Mapping, Sequence

from .cards import RANK_WORDS
from .table import BY_NAME, BY_WORD


def completions(text: str, cards: Sequence[str], settings: Mapping[str, Sequence[str]]) -> list[str]:
    """Whole lines that begin with `text`. `cards` are the spellings of the cards worth offering."""
    typed = " ".join(text.lower().split()) + " " * text.endswith(" ")
    lines = [*cards, *BY_NAME]
    if " " in typed:
        lines += [f"play {card}" for card in cards]
        lines += [
            f"{word} {argument}" for word, entry in BY_WORD.items() for argument in entry.arguments or ()
        ]
        lines += [f"{rank} of {suit}" for rank in RANK_WORDS for suit in BY_NAME["hand"].arguments or ()]
        lines += [f"set {name}" for name in settings]
    if typed.count(" ") > 1:
        lines += [f"set {name} {value}" for name, values in settings.items() for value in values]
    return [line for line in dict.fromkeys(lines) if line.startswith(typed)]
