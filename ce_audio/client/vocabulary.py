"""Every command."""

from .handlers import COMMANDS, advice, friends, help, matches, moves, questions, screens, settings, tables  # noqa: F401

__all__ = ["COMMANDS"]
