"""Catches the rest of a word whose first letter has already acted."""

import time

# After this long the player has been listening, and a key more likely starts something new.
AFTERTHOUGHT = 3.0


class Tail:
    """Someone who types `hearts` at the suit question has named hearts with the h."""

    def __init__(self, word: str) -> None:
        self.held = ""
        self._rest = word[1:]
        self._since = time.monotonic()

    @property
    def late(self) -> bool:
        return time.monotonic() - self._since > AFTERTHOUGHT

    @property
    def unfinished(self) -> str:
        """The letters held, if they may yet turn out to begin a command."""
        return "" if len(self.held) > 2 else self.held

    def takes(self, char: str) -> bool:
        if not self._rest.startswith((self.held + char).lower()):
            return False
        self.held += char
        return True
