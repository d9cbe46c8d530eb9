"""Fits a message to a braille display."""

import re
import textwrap

NO_BREAK = "\xa0"
"""Joins the words of one item, such as a wild card or a player's count."""
# NVDA can drop a shorter line.
SHORTEST_LINE = 3
_BREAKS = (r"(?<=[.?!]) ", r"(?<=[,:;]) ", " ", NO_BREAK)


def fit(text: str, width: int) -> list[str]:
    """Lines of at most `width` cells, broken between sentences, or else between whole items."""
    lines: list[list[str]] = []
    for piece in _pieces(text, width, _BREAKS):
        if lines and len(" ".join([*lines[-1], piece])) <= width:
            lines[-1].append(piece)
        else:
            lines.append([piece])
    for before, line in zip(lines, lines[1:], strict=False):  # noqa: RUF007
        longer = " ".join([before[-1], *line])
        if len(" ".join(line)) < SHORTEST_LINE and len(before) > 1 and len(longer) <= width:
            line.insert(0, before.pop())
    return [" ".join(line).replace(NO_BREAK, " ").ljust(SHORTEST_LINE) for line in lines]


def _pieces(text: str, width: int, breaks: tuple[str, ...]) -> list[str]:
    if len(text) <= width:
        return [text]
    if not breaks:
        return textwrap.wrap(text, width)
    return [piece for part in re.split(breaks[0], text) for piece in _pieces(part, width, breaks[1:])]
