"""Every command."""

from .handlers import (  # noqa: F401
    COMMANDS,
    advice,
    club,
    friends,
    help,
    matches,
    moves,
    progress,
    questions,
    screens,
    settings,
    tables,
)

__all__ = ["COMMANDS"]
