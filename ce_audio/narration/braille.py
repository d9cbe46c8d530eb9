"""Fits a message to a braille display."""

import re
import textwrap

# NVDA can drop a shorter line.
SHORTEST_LINE = 3


def fit(text: str, width: int) -> list[str]:
    """Lines of at most `width` cells, broken between sentences where that is possible."""
    lines: list[str] = []
    for sentence in re.split(r"(?<=[.?]) ", text):
        if lines and len(lines[-1]) + 1 + len(sentence) <= width:
            lines[-1] += " " + sentence
            continue
        # A wild stays on the line of the card it describes.
        wrapped = textwrap.wrap(sentence.replace("wild ", "wild\0"), width, break_on_hyphens=False)
        lines += [line.replace("\0", " ") for line in wrapped]
    return [line.ljust(SHORTEST_LINE, ".") for line in lines]
