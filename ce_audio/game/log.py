"""What has been said, for `repeat`, `log` and the review keys."""

from collections import deque
from dataclasses import dataclass, replace

from ce_audio.narration.message import Message

LONGEST = 500


@dataclass(frozen=True)
class _Entry:
    number: int
    message: Message
    news: bool
    owner: int | None


class Log:
    def __init__(self) -> None:
        self._entries: deque[_Entry] = deque(maxlen=LONGEST)
        self._count = 0
        self._moved: dict[int, int] = {}
        self._dealt = 0
        self._back = 0

    def add(self, message: Message, *, news: bool = False, owner: int | None = None) -> None:
        """`news` is retold by `repeat`. A message with an `owner` is retold to that seat alone."""
        self._count += 1
        self._entries.append(_Entry(self._count, replace(message, alert=False, aloud=False), news, owner))
        self._back = 0

    def mark(self, seat: int | None) -> None:
        """Note that `seat` is making a move. None is a deal, which everyone hears from the start."""
        if seat is None:
            self._dealt = self._count
        else:
            self._moved[seat] = self._count

    def news(self, seat: int | None) -> list[Message]:
        """Since the seat's last move; for nobody in particular, since the latest move by a person."""
        moved = max(self._moved.values(), default=0) if seat is None else self._moved.get(seat, 0)
        start = max(moved, self._dealt)
        return [entry.message for entry in self._visible(seat) if entry.news and entry.number > start]

    def result(self) -> list[Message]:
        """The winner and the scores of a round that has just ended."""
        return [replace(message, cues=()) for message in self.news(None) if message.stop]

    def last(self, count: int, seat: int | None) -> list[Message]:
        return [entry.message for entry in self._visible(seat)[-count:]]

    def review(self, step: int, seat: int | None) -> Message | None:
        """Go one message older (1) or newer (-1). None at either end."""
        entries = self._visible(seat)
        if not 1 <= self._back + step <= len(entries):
            return None
        self._back += step
        return Message(entries[-self._back].message.text)

    def _visible(self, seat: int | None) -> list[_Entry]:
        return [entry for entry in self._entries if entry.owner in (None, seat)]
