"""What is to be said to the player."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from ce_audio.narration.message import Message, refusal
from ce_audio.narration.phrase import capital
from ce_audio.narration.problems import problem_text
from ce_audio.narration.saving import fault_text
from ce_audio.options.problems import BadInput
from ce_audio.storage.errors import StorageError

from .log import Log, Telling
from .screen import Screen


class Refused(Exception):
    """Carries the sentence that says why a command changed nothing."""


class Conversation:
    def __init__(self, table: Callable[[], Screen | None]) -> None:
        self.log = Log()
        self._table = table
        self._unsaid: list[Message] = []

    def say(self, *messages: Message | str) -> None:
        """Say something that is not worth finding again."""
        self._unsaid += map(_message, messages)

    def announce(self, *messages: Message | str) -> None:
        """Say something that `repeat` retells."""
        self.report(lambda: list(map(_message, messages)))

    def report(self, tell: Telling, *, unchosen: bool = False) -> None:
        """Announce something that is worded anew each time. `unchosen` is a move made for the player."""
        self.log.add(tell, news=True)
        due = (message for message in tell() if not message.known or (unchosen and message.card))
        self.say(*(replace(message, text="") if message.by_cues else message for message in due))

    def answer(self, *messages: Message | str, public: bool = False) -> None:
        """Say something that only the person whose turn it is can find again, unless it is `public`."""
        table = None if public else self._table()
        said = [replace(_message(each), private=bool(table and table.shared)) for each in messages]
        self.log.add(said.copy, owner=table.listener if table else None)
        self.say(*said)

    @contextmanager
    def refusing(self) -> Iterator[None]:
        try:
            yield
        except (Refused, BadInput, StorageError) as error:
            self.answer(refusal(reason(error)))

    def take(self) -> list[Message]:
        messages, self._unsaid = self._unsaid, []
        return messages


def reason(error: Exception) -> str:
    if isinstance(error, BadInput):
        return capital(problem_text(error))
    return fault_text(error) if isinstance(error, StorageError) else str(error)


def _message(said: Message | str) -> Message:
    return Message(said) if isinstance(said, str) else said
