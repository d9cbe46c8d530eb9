"""Every command."""

from .handlers import COMMANDS, advice, friends, help, matches, moves, progress, questions, screens, settings  # noqa: F401

__all__ = ["COMMANDS"]
