"""What listening makes of an utterance."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Heard:
    command: str | None
    """As it would be typed, or None if it was not understood."""
    sure: bool


NOT_UNDERSTOOD = Heard(None, sure=False)
