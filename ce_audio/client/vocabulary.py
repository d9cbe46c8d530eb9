"""Every command."""

from .handlers import COMMANDS, advice, help, language, matches, moves, questions, settings  # noqa: F401

__all__ = ["COMMANDS"]
