"""The back and forth with the player: what is to be said, an open question, and slow work."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from ce_audio.narration.message import Message

from .log import Log

Result = TypeVar("Result")


class Refused(Exception):
    """Carries the sentence that says why a command changed nothing."""


@dataclass(frozen=True)
class Question:
    message: Message
    yes: Callable[[], None]
    no: Callable[[], None] | None = None
    """Without one, no and every other command simply drop the question."""


@dataclass(frozen=True)
class Thought:
    """Slow work. `work` may run on another thread, and its result goes to `Sitting.conclude`."""

    work: Callable[[], Any]
    then: Callable[[Any], None]


class Conversation:
    def __init__(self) -> None:
        self.log = Log()
        self.question: Question | None = None
        self.thought: Thought | None = None
        self._unsaid: list[Message] = []

    def say(self, *messages: Message) -> None:
        """Say something that is not worth finding again."""
        self._unsaid += messages

    def announce(self, messages: Iterable[Message]) -> None:
        """Say something that `repeat` retells."""
        for message in messages:
            self.log.add(message, news=True)
            if not message.known:
                self.say(message)

    def answer(self, seat: int | None, *answers: Message | str) -> None:
        """Say something that only `seat` can find again."""
        for answer in answers:
            message = Message(answer) if isinstance(answer, str) else answer
            self.log.add(message, owner=seat)
            self.say(message)

    def ask(self, question: Question) -> None:
        self.question = question
        self.say(question.message)

    def think(self, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
        self.thought = Thought(work, then)

    def forget(self) -> None:
        self.log = Log()

    def take(self) -> list[Message]:
        messages, self._unsaid = self._unsaid, []
        return messages
