"""Every command."""

from .handlers import COMMANDS, advice, help, matches, moves, questions, settings  # noqa: F401

__all__ = ["COMMANDS"]
