"""Every command."""

from .handlers import COMMANDS, advice, friends, help, language, matches, moves, questions, settings  # noqa: F401

__all__ = ["COMMANDS"]
