"""What every part of listening shares. Needs nothing but the standard library."""

from dataclasses import dataclass
from importlib.util import find_spec

RATE = 16_000
"""Samples a second, as the model takes them."""


@dataclass(frozen=True)
class Heard:
    command: str | None
    """As it would be typed, or None if it was not understood."""
    sure: bool


NOT_UNDERSTOOD = Heard(None, sure=False)


class CannotListen(Exception):
    """Its text is one sentence for the player, with the remedy."""


def require_extra() -> None:
    if not all(find_spec(name) for name in ("onnxruntime", "huggingface_hub")):
        raise CannotListen(
            "Spoken commands are not installed: in the game's folder, run "
            'python3 play.py --listen tap, or pip install ".[listen]".'
        )
