"""The line being typed."""

import os
from collections.abc import Callable

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.keys import Keys

from ce_audio.commands.parse import LONGEST_LINE
from ce_audio.narration import replies
from ce_audio.narration.replies import character_name

from .writer import Writer


class Editor:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._buffer = buffer = Buffer()
        self._edits: dict[str, Callable[[], str]] = {
            Keys.Backspace: buffer.delete_before_cursor,
            Keys.Delete: buffer.delete,
            Keys.ControlU: lambda: buffer.delete_before_cursor(buffer.cursor_position),
            Keys.ControlK: lambda: buffer.delete(len(buffer.text)),
            Keys.ControlW: lambda: buffer.delete_before_cursor(
                -(buffer.document.find_start_of_previous_word() or 0)
            ),
        }
        self._motions: dict[str, Callable[[], int]] = {
            **dict.fromkeys((Keys.Left, Keys.ControlB), lambda: buffer.cursor_position - 1),
            **dict.fromkeys((Keys.Right, Keys.ControlF), lambda: buffer.cursor_position + 1),
            **dict.fromkeys((Keys.Home, Keys.ControlA), lambda: 0),
            **dict.fromkeys((Keys.End, Keys.ControlE), lambda: len(buffer.text)),
        }

    @property
    def text(self) -> str:
        return self._buffer.text

    def insert(self, text: str) -> None:
        # One character too many is kept, so that the line is refused rather than cut short.
        self._buffer.insert_text(text[: LONGEST_LINE + 1 - len(self.text)], fire_event=False)
        self._show()

    def edit(self, key: str) -> str | None:
        """Apply an editing key. Gives what a screen reader would say of it, or None if it is no such key."""
        buffer = self._buffer
        if key in self._edits:
            removed = self._edits[key]()
            said = replies.DELETED(text=character_name(removed)) if removed else character_name("")
        elif key in self._motions:
            buffer.cursor_position = self._motions[key]()
            said = character_name(buffer.document.current_char)
        else:
            return self.text if key in (Keys.Up, Keys.Down) else None
        self._show()
        return said

    def complete(self, candidates: list[str]) -> bool:
        """Fill in as much as all the candidates share. False if that adds nothing."""
        shared = os.path.commonprefix(candidates)  # noqa: RUF071
        typed = " ".join(self.text.split())
        if len(shared.rstrip()) <= len(typed):
            return False
        self._buffer.cursor_position = len(self.text)
        self.insert(shared[len(typed) + self.text.endswith(" ") :])
        return True

    def take(self) -> str:
        text = self.text
        self._buffer.reset()
        self._writer.end_line()
        return text

    def clear(self) -> None:
        self._buffer.reset()
        self._show()

    def _show(self) -> None:
        self._writer.echo(self.text, self._buffer.cursor_position)
