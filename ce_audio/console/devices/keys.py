"""What keys are called, on every system."""

from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.keys import Keys

STOP = "<stop>"
"""Only stops speech: Control alone, or the first byte of a key that is not yet known."""
UNKNOWN = "<unknown>"
"""A chord or a key that is not plain. The letters in it are never delivered."""
PASTE_MARK = "<paste>"
"""Comes before the keys of a paste."""


class Characters:
    """Turns characters into keys. CR, LF and CR LF are each one Enter."""

    def __init__(self) -> None:
        self.after_return = False

    def keys(self, character: str) -> list[str]:
        repeated = self.after_return and character == "\n"
        self.after_return = character == "\r"
        if repeated:
            return []
        if character in "\r\n":
            return [Keys.Enter]
        if character.isprintable():
            return [character]
        if character.isascii():
            return [Keys(ANSI_SEQUENCES[character])]
        return [" " if character.isspace() else UNKNOWN]
