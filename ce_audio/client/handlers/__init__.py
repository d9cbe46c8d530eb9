"""The commands, each declared on its handler. A handler that raises `Refused` has changed nothing."""

from ce_audio.commands.declaration import Commands

COMMANDS = Commands()
"""Whole only once every module here is imported, as `client.vocabulary` does."""
command = COMMANDS.declare
