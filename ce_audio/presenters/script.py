"""When a line from a pipe is run, at a table with friends.

A program that answers what it reads is treated as a person is, so its move out of turn is refused. One that
speaks before there is a table to speak to was written in advance, so each of its moves waits for its turn.
"""

from collections import deque

from ce_audio.client.client import Client
from ce_audio.client.state import Waiting
from ce_audio.commands.parse import Cards, Line, Request, SuitChoice, parse
from ce_audio.narration.catalogues import speaking

_ANY_TIME = (
    *("host", "join", "invite", "invite onlooker", "code", "start", "leave", "say", "chat", "who"),
    *("mute chat", "unmute chat", "stand in", "remove", "hints off", "hints on"),
    *("standings", "away", "here", "nudge", "alone", "tables", "move seat", "rename table", "close table"),
    *("lobby", "block", "mute guest"),
    *("quit", "help", "set", "rules", "repeat", "log", "menu", "yes", "no"),
)
_READY = (Waiting.YOU, Waiting.OTHERS)


class Script:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._lines: deque[str | None] = deque()
        self._in_advance = self._has_been_ready = False

    @property
    def waiting(self) -> bool:
        """A script is given no turn until its codes are out, or while a line of it waits."""
        return bool(self._lines) or self._client.screen.waiting is Waiting.CODES

    def add(self, text: str | None) -> None:
        """None is the end of the input."""
        self._lines.append(text)

    def run(self) -> bool:
        """Run the next line, if it is due."""
        client, waiting = self._client, self._client.screen.waiting
        self._has_been_ready = bool(waiting) and (self._has_been_ready or waiting in _READY)
        if not self._lines or client.busy or (waiting and not self._is_due(self._lines[0], waiting)):
            return False
        if (text := self._lines.popleft()) is None:
            client.quit(farewell=False)
        else:
            client.type(text)
        return True

    def _is_due(self, text: str | None, waiting: Waiting) -> bool:
        with speaking(self._client.settings.language):
            line = parse(text or "", self._client.commands)
        any_time = not isinstance(line.meaning, Cards | SuitChoice | Request) or line.asks(*_ANY_TIME)
        early = (
            not any_time and (_moves(line) or waiting is not Waiting.ABSENTEE) and not self._has_been_ready
        )
        self._in_advance = self._in_advance or early or waiting is Waiting.SEAT
        if text is not None and any_time:
            return waiting is not Waiting.SEAT
        nothing_more_to_hear = text is None and (
            waiting is Waiting.ABSENTEE or (self._has_been_ready and waiting not in _READY)
        )
        return not self._in_advance or waiting is Waiting.YOU or nothing_more_to_hear


def _moves(line: Line) -> bool:
    return line.meaning.command.moves if isinstance(line.meaning, Request) else True
